// An instructor operates Granny.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { button, lines, middleOf, openStudio, pause, scratch, setSpeed } from "./support.js";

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

test("the search works from every tab, by what she says or is asked, and leaves no text behind", async (t) => {
  const { page } = await openStudio(t, "granny", "--director", "none");
  const box = page.getByRole("searchbox");
  const searches = { Plot: "medicine", Cast: "tablets", Variables: "headaches", Operator: "surrender" };
  for (const [index, [tab, word]] of Object.entries(searches).entries()) {
    await page.getByRole("tab", { name: tab }).click();
    await page.getByRole("tab", { name: tab, selected: true }).waitFor();
    await page.keyboard.type(`/${word}\n`);
    await lines(page, /^[\d:]+operator/)
      .nth(index)
      .waitFor();
  }
  assert.deepEqual(await pressed(page), [...Array(3).fill("That is medicine"), "Surrender"]);

  const leavings = [
    () => page.keyboard.press("Escape"),
    () => button(page, "36 The radio").click(),
    async () => {
      await page.getByRole("button", { name: "Restart…" }).click();
      await button(page, "Restart").click();
    },
  ];
  for (const leave of leavings) {
    await page.keyboard.type("/radio");
    await button(page, "1 Yes").waitFor({ state: "detached" });
    await leave();
    await button(page, "1 Yes").waitFor();
    assert.equal(await box.inputValue(), "");
  }
});

test("she is not killed by a slip, and the map and the transcript show it when she is", async (t) => {
  const { page } = await openStudio(t, "granny", "--director", "none", "--record", join(scratch(t), "play.jsonl"));
  await page.getByRole("banner").getByText("Recording").waitFor();
  const [granny, dialog] = [page.locator(".figure[data-id=granny]"), page.getByRole("dialog")];
  await page.keyboard.type("dice");
  await dialog.getByText("cannot be undone").waitFor();
  await page.keyboard.press("Enter");
  await dialog.waitFor({ state: "detached" });
  await page.getByRole("tab", { name: "Variables" }).click();
  await button(page, "Raise granny_hit").click();
  await button(page, "Cancel").click();
  await page.getByLabel("RantLevel").fill("9");
  await page.getByLabel("RantLevel").press("Enter");
  await page.getByRole("alert").getByText("it accepts only 0 to 3").waitFor();
  assert.equal(await lines(page, "hit").count(), 0);
  assert.match(await granny.textContent(), /civilian, health 100%/);
  assert.match(await button(page, "Sergeant").textContent(), /friendly, health 100%/);

  await page.keyboard.press("Escape");
  await page.keyboard.press("d");
  await button(page, "Confirm").click();
  await granny.filter({ hasText: "civilian, dead" }).waitFor();
  await page.keyboard.press("r");
  await lines(page, "Rant: this changed nothing.").waitFor();
});

test("every control is in view at 1280 by 600", async (t) => {
  const { page } = await openStudio(t, "granny", "--director", "none");
  await page.setViewportSize({ width: 1280, height: 600 });
  const hidden = await page.locator("button.control").evaluateAll((controls) => {
    const isInView = (control) => {
      const { x, bottom } = control.getBoundingClientRect();
      return control.contains(control.ownerDocument.elementFromPoint(x + 10, bottom - 3));
    };
    return controls.filter((control) => !isInView(control)).map((control) => control.title);
  });
  assert.deepEqual(hidden, []);
});
