// An instructor runs the drill for two trainees, each in a tab of their own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, lines, openStudio, openTab, pause, type } from "./support.js";

/** Opens the link that the instructor's page gives for each name. */
async function handOutSeats(t, instructor, names) {
  await button(instructor, "Seats…").click();
  const seats = [];
  for (const name of names) {
    seats.push(await openTab(t, await instructor.getByLabel(`Link for ${name}`, { exact: true }).inputValue()));
    await instructor.getByRole("listitem").filter({ hasText: name }).getByText("Seated").waitFor();
  }
  await button(instructor, "Close").click();
  return seats;
}

function replyIs(page, text) {
  return page.locator(".reply").getByText(text).waitFor();
}

test("a trainee sees and does only what their character can, and a screen only watches", async (t) => {
  const { page: instructor } = await openStudio(t, "drill", "--director", "none");
  const [sam, screen] = await handOutSeats(t, instructor, ["Sam", "Screen"]);
  await type(sam, "go to the porch");
  await replyIs(sam, "The exercise is paused");
  await button(instructor, "Play").click();
  await lines(sam, "You are Sam").waitFor();

  await type(sam, "Alex, call an ambulance");
  await replyIs(sam, "Someone else is playing Alex");
  await type(sam, "undo");
  await replyIs(sam, "You cannot do that from a trainee's seat");
  await button(sam, "Walk to the porch").focus();
  await sam.keyboard.press("Enter");
  await lines(instructor, "Sam enters the porch").waitFor();
  await pause(instructor);

  assert.equal(await lines(sam, "You are Alex").count(), 0);
  assert.deepEqual([await button(sam, "Cook").count(), await button(screen, "Cook").count()], [0, 1]);
  for (const page of [sam, screen]) {
    assert.equal(await page.getByRole("tab").or(page.getByLabel("Story time")).count(), 0);
  }
  assert.equal(await screen.getByLabel("Command").count(), 0);
});

test("the instructor's own tab keeps its player through a reload", async (t) => {
  const { page } = await openStudio(t, "drill", "--director", "none");
  await page.getByLabel("Player", { exact: true }).selectOption("sam");
  await page.reload();
  assert.equal(await page.getByLabel("Player", { exact: true }).inputValue(), "sam");
});
