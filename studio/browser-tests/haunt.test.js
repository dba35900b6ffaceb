// A writer plays Haunt, and watches the director.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, lines, middleOf, openStudio, openTab, pause, setSpeed, timeIs, type } from "./support.js";

const point = (page, id) => page.getByRole("group", { name: "Plot graph" }).locator(`[data-id=${id}]`);
const figure = (page, id) => page.locator(`.figure[data-id=${id}]`);

test("a plot point is played, rewound, and played on differently", async (t) => {
  const { page, address } = await openStudio(t, "haunt");
  const other = await openTab(t, address);
  await point(page, "small_talk").getByText("2:00 left").waitFor();

  await setSpeed(page, 2);
  await type(page, "go to the lobby");
  await point(page, "small_talk").getByText("playing").waitFor();
  await page.locator(".bubble").first().waitFor();
  await lines(page, /Sally.*Mr Budge/)
    .first()
    .waitFor();
  await timeIs(other, await pause(page));
  await lines(other, "small_talk happens").waitFor();

  await button(page, "Rewind to the start").click();
  for (const tab of [page, other]) {
    await point(tab, "small_talk").getByText("2:00 left").waitFor();
    assert.equal(await lines(tab, "small_talk happens").count(), 0);
  }
  await page.getByRole("button", { name: /Plot point small_talk$/ }).click();
  await lines(page, "small_talk happens").waitFor();

  await page.getByLabel("Story time").press("Home");
  await timeIs(page, "0:00.0");
  await type(page, "go to the rose room");
  await lines(page, "The ghost enters the rose room").waitFor();
  assert.equal(await lines(page, "go to the lobby").count(), 0);
});

test("a decision shows the futures foreseen, the plans weighed and the one chosen", async (t) => {
  const { page } = await openStudio(t, "haunt");
  await point(page, "small_talk").click();
  await setSpeed(page, 16);
  await button(page, "Play").click();
  const decision = page.getByRole("region", { name: "Decision" });
  await decision.waitFor();
  await pause(page);

  const [, missed, all] = /missed in (\d+) of (\d+) futures/.exec(await decision.textContent());
  assert.equal(await decision.locator(".happens circle").count(), all - missed);
  assert.equal(await decision.getByRole("row").filter({ hasText: "chosen" }).count(), 1);
  await decision.getByRole("rowheader", { name: "Leave it to the timer" }).waitFor();
  await page.getByRole("list", { name: "Preconditions" }).getByText("at(player, lobby)").waitFor();
});

test("a click on the floor walks the player there, and their view hides what they cannot see", async (t) => {
  const { page } = await openStudio(t, "haunt-scene", "--director", "none");
  await button(page, "Player's view").click();
  await figure(page, "innkeeper").waitFor({ state: "detached" });
  assert.equal(await lines(page, "opens, due at").count(), 0);

  await setSpeed(page, 8);
  await page.mouse.click(...(await middleOf(button(page, "Walk to the kitchen"))));
  await lines(page, "You come into the kitchen").waitFor();
  await button(page, "Everything").click();
  await figure(page, "innkeeper").waitFor();
});

test("a character shows their mind, and takes an order", async (t) => {
  const { page } = await openStudio(t, "haunt", "--director", "none");
  await button(page, "Step a second").click();
  await page.getByRole("button", { name: /^Storey 1/ }).click();
  await figure(page, "sally").press("Enter");
  await page.getByRole("region", { name: "Drives" }).getByText("Warmth").waitFor();
  await page
    .getByRole("region", { name: "Options" })
    .getByRole("row", { name: /running$/ })
    .first()
    .waitFor();

  await page.getByLabel("Direct Sally").fill("visit(nowhere)");
  await button(page, "Give").click();
  await page.getByText("is called `nowhere`").waitFor();
  await page.getByLabel("Direct Sally").fill("visit(kitchen)");
  await page.getByLabel("Urgent").check();
  await button(page, "Give").click();
  await page.getByText("Orders in hand: visit").waitFor();
  await setSpeed(page, 8);
  await button(page, "Play").click();
  await lines(page, "Sally enters the kitchen").first().waitFor();
});

test("no room's name covers its furniture", async (t) => {
  const { page } = await openStudio(t, "haunt", "--director", "none");
  await page.getByRole("button", { name: /^Storey 1/ }).click();
  await button(page, "Walk to the library").waitFor();
  const boxes = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  // A name's box takes in its outline and the space above its letters.
  const covers = (name, thing) =>
    Math.min(name.right - thing.left, thing.right - name.left, name.bottom - thing.top, thing.bottom - name.top) > 3;
  const things = await boxes(".thing");
  assert.deepEqual(
    (await boxes(".room-name")).filter((name) => things.some((thing) => covers(name, thing))),
    [],
  );
});

test("under the external director, the user gives the directions", async (t) => {
  const { page } = await openStudio(t, "haunt");
  await page.getByRole("button", { name: /Restart/ }).click();
  await page.getByRole("dialog").getByLabel("Director").selectOption("external");
  await button(page, "Restart").click();
  await point(page, "small_talk").click();
  await page
    .getByRole("button", { name: /^Give / })
    .first()
    .click();
  await page.getByRole("region", { name: "Directions given" }).getByText("it was asked for").waitFor();
});
