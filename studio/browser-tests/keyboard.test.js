// Someone uses the studio with no pointer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, lines, openStudio, timeIs } from "./support.js";

/** Presses Tab until something has the focus. */
async function tabTo(page, target) {
  await target.waitFor();
  for (let presses = 0; (await target.and(page.locator(":focus")).count()) === 0; presses++) {
    assert.ok(presses < 60, `Tab does not reach ${target}`);
    await page.keyboard.press("Tab");
  }
}

test("Tab reaches the map, the command box, the plot and the timeline", async (t) => {
  const { page } = await openStudio(t, "drill", "--director", "none");
  await page.keyboard.press("?");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });

  await tabTo(page, button(page, "Walk to the porch"));
  await page.keyboard.press("Enter");
  await lines(page, "Alex enters the porch").waitFor();

  await tabTo(page, page.getByLabel("Command"));
  await page.keyboard.type("frobnicate\n");
  await page.locator(".reply").getByText("frobnicate").waitFor();

  await tabTo(page, page.locator(".point[aria-current=true]"));
  const next = await page.locator(".point:focus + .point").getAttribute("data-id");
  await page.keyboard.press("ArrowDown");
  await page.getByRole("region", { name: "Plot point" }).getByRole("heading", { name: next }).waitFor();

  await tabTo(page, page.getByLabel("Story time"));
  await page.keyboard.press("Home");
  await timeIs(page, "0:00.0");
  for (const [key, time] of Object.entries({ ".": "0:01.0", ">": "0:01.1", ",": "0:00.1" })) {
    await page.keyboard.press(key);
    await timeIs(page, time);
  }
});
