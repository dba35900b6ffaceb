// An instructor runs the drill for two trainees, each in a tab of their own.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, lines, openStudio, openTab, pause, setSpeed, timeIs, type } from "./support.js";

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

test("the drill is run from three tabs, through a reload, to a review with each trainee's own marks", async (t) => {
  const { page: instructor } = await openStudio(t, "drill", "--director", "none", "--classroom", "127.0.0.1");
  const [alex, sam] = await handOutSeats(t, instructor, ["Alex", "Sam"]);
  const give = async (page, command) => {
    const echoes = lines(page, /^[\d:]+\w+>/);
    const before = await echoes.count();
    await type(page, command);
    await echoes.nth(before).waitFor();
  };
  // Commands are given at the slowest speed, and time is then stepped, so that a slow machine misses no deadline.
  const turn = async (seconds, ...commands) => {
    await button(instructor, "Play").click();
    await button(instructor, "Pause").waitFor();
    for (const [page, command] of commands) await give(page, command);
    await pause(instructor);
    await instructor.evaluate(async (seconds) => {
      const { call } = await import("/core/socket.js");
      await call("step", { seconds });
    }, seconds);
  };
  await setSpeed(instructor, 0.25);

  await turn(6, [sam, "check the caretaker"]);
  await lines(sam, "Stop, Sam!").waitFor();
  await instructor.keyboard.type("nWent straight to the casualty <b>first</b>.");
  await instructor.getByLabel("About").selectOption("sam");
  await button(instructor, "Keep").click();
  await instructor.getByRole("button", { name: "Note Went straight" }).waitFor();

  await sam.reload();
  await sam.getByRole("banner").getByText("You are Sam").waitFor();
  await lines(sam, "Stop, Sam!").waitFor();

  await turn(30, [alex, "switch off the power then check the caretaker"], [sam, "press on the wound"]);
  await button(instructor, "Bookmark").click();
  await turn(10, [alex, "put the caretaker in the recovery position"], [sam, "bandage the cook"]);
  await turn(36, [alex, "call an ambulance"]);
  await lines(sam, "I feel so cold").waitFor();
  await turn(35, [sam, "lay the cook down"]);
  await lines(alex, "has turned grey").waitFor();
  await turn(90, [alex, "start CPR"], [sam, "use the defibrillator"]);
  await sam.getByText("The exercise is over.").waitFor();

  const [review] = await Promise.all([instructor.context().waitForEvent("page"), button(instructor, "Review").click()]);
  await review.getByText("After-action review").waitFor();
  // Sam's wrong step costs the team 5 and Sam 10. Alex, who then made the hall safe, loses nothing by it.
  const totals = await review.locator(".totals dd:not(.share)").allTextContents();
  assert.deepEqual(totals, ["95 of 100", "60 of 60", "40 of 50"]);
  assert.deepEqual(await review.locator(".totals dt").allTextContents(), ["The team", "Alex", "Sam"]);
  const danger = review.locator(".marks tr").filter({ hasText: "Danger removed" }).locator("[data-who]");
  assert.deepEqual(await danger.allTextContents(), ["10 of 10 in time", "0 of 10 a wrong step"]);
  assert.match(
    await review.locator(".notes").textContent(),
    /Sam: Went straight to the casualty <b>first<\/b>.*Bookmark/,
  );

  const [download] = await Promise.all([
    instructor.waitForEvent("download"),
    instructor.getByRole("link", { name: "CSV" }).click(),
  ]);
  assert.match(readFileSync(await download.path(), "utf8"), /total,.*,sam,.*,40,50/);
});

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

test("looking back over an exercise, nothing plays on until the instructor agrees to erase the rest", async (t) => {
  const { page } = await openStudio(t, "granny", "--director", "none");
  await page.keyboard.type("...");
  await timeIs(page, "0:03.0");
  await button(page, "Rewind to the start").click();
  await timeIs(page, "0:00.0");
  const question = page.getByRole("dialog").filter({ hasText: "erases what happened from 0:00 to 0:03" });
  const asks = [
    () => page.keyboard.press(" "),
    () => page.keyboard.press("k"),
    () => button(page, "Play").click(),
    () => button(page, "Sergeant").press("ArrowUp"),
    async () => {
      await page.getByRole("tab", { name: "Variables" }).click();
      await button(page, "Raise shots_fired").click();
    },
    async () => {
      await page.getByLabel("RantLevel").fill("1");
      await page.getByLabel("RantLevel").press("Tab");
    },
  ];
  for (const ask of asks) {
    await ask();
    await button(question, "Cancel").click();
    await question.waitFor({ state: "hidden" });
  }
  assert.equal(await page.getByLabel("Story time").getAttribute("max"), "3");
  assert.equal(await page.getByRole("timer").textContent(), "0:00.0");

  await page.getByRole("tab", { name: "Operator" }).click();
  await page.keyboard.press("d");
  await button(question, "Confirm").click();
  await button(page.getByRole("dialog", { name: "Granny is hit" }), "Confirm").click();
  await lines(page, /^0:00Granny falls/).waitFor();
});

test("the instructor's own tab keeps its player through a reload", async (t) => {
  const { page } = await openStudio(t, "drill", "--director", "none");
  await page.getByLabel("Player", { exact: true }).selectOption("sam");
  await page.reload();
  assert.equal(await page.getByLabel("Player", { exact: true }).inputValue(), "sam");
});
