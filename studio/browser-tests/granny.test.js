// An instructor operates Granny.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, lines, middleOf, openStudio, pause, setSpeed } from "./support.js";

const delivery = (page) => page.getByRole("region", { name: "Granny's delivery" });
const pressed = (page) =>
  lines(page, /^[\d:]+operator/).evaluateAll((all) => all.map((it) => it.lastChild.lastChild.data));

test("her moods, responses and lines answer to buttons, hot keys and the search", async (t) => {
  const { page } = await openStudio(t, "granny");
  const found = page.getByRole("form", { name: "Lines" }).getByRole("button");
  assert.equal(await found.count(), 41);

  await button(page, "r Rant").click();
  await delivery(page).getByText("ranting").waitFor();
  await delivery(page).locator("[data-channel=Gesture]").filter({ hasNotText: "–" }).waitFor();
  await delivery(page).locator("[data-channel=Pacing]").getByText("step").waitFor();

  await page.keyboard.press("x");
  await delivery(page).locator("[data-channel=Emotion]").getByText("terrified").waitFor();
  await page.keyboard.type("34");
  await lines(page, /Granny: .*wolves/i).waitFor();

  await page.keyboard.press("/");
  await page.keyboard.type("medic");
  await found.nth(1).waitFor({ state: "detached" });
  await page.keyboard.press("Enter");
  await page.keyboard.press("s");
  await delivery(page).getByText("kneeling").waitFor();
  assert.deepEqual(await pressed(page), [
    "Rant",
    "Marines threaten",
    "The cartridges are for wolves",
    "That is medicine",
    "Surrender",
  ]);
});

test("a Marine who is dragged through her door sets off her rant", async (t) => {
  const { page } = await openStudio(t, "granny");
  await page.mouse.move(...(await middleOf(button(page, "Sergeant"))));
  await page.mouse.down();
  await page.mouse.move(...(await middleOf(page.locator("[data-id=entrance_zone]"))), { steps: 5 });
  await page.mouse.up();
  await lines(page, "The sergeant enters her room").waitFor();

  await page.keyboard.press("Space");
  await page.locator(".occupied[data-id=entrance_zone]").waitFor();
  await delivery(page).getByText("ranting").waitFor();
  await pause(page);

  await button(page, "Sergeant").focus();
  for (let nudge = 0; nudge < 12 && (await lines(page, "The sergeant enters the alley").count()) < 1; nudge++) {
    const before = await button(page, "Sergeant").getAttribute("style");
    await page.keyboard.press("ArrowLeft");
    await page.locator(`.figure[data-id=sergeant]:not([style="${before}"])`).waitFor();
  }
  await lines(page, "The sergeant enters the alley").first().waitFor();
});

test("a simulated squad plays the exercise by itself", async (t) => {
  const { page } = await openStudio(t, "granny", "--director", "none");
  await button(page, "Simulated").click();
  await page.getByRole("button", { name: "Simulated", pressed: true }).waitFor();
  await setSpeed(page, 8);
  await button(page, "Play").click();
  await lines(page, "The sergeant knocks").first().waitFor();
});
