import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { lodge, triangle } from "./stories.js";
import {
  CHECKOUT,
  PHONE,
  button,
  callboard,
  download,
  finish,
  open,
  publish,
  reload,
  runExport,
  scratch,
  told,
  transcript,
  type,
  walkthrough,
} from "./support.js";

/** The name that floats over someone or something. */
function label(page, id) {
  return page.locator(`.label[data-id="${id}"]:visible`);
}

function player(page) {
  return page.evaluate(() => globalThis.callboard.stage.cast.visible[0].now);
}

/** Where a point of the story's world is on the page, once the camera has come to rest. */
function pixelOf(page, point) {
  return page.evaluate(async ([x, y, z]) => {
    const { lens } = globalThis.callboard.stage.camera;
    const was = lens.position.clone();
    do {
      was.copy(lens.position);
      // The camera moves only as a picture is drawn, which is once a second.
      await new Promise((resolve) => setTimeout(resolve, 1000));
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    } while (was.distanceTo(lens.position) > 0.005);
    const { x: across, y: up } = lens.position.clone().set(x, z, y).project(lens);
    const { left, top, width, height } = document.querySelector("canvas").getBoundingClientRect();
    return [left + ((across + 1) / 2) * width, top + ((1 - up) / 2) * height];
  }, point);
}

async function publishLodge(t, ...how) {
  return publish(t, "story.ron", scratch(t, { "story.ron": lodge(...how) }));
}

test("haunt is played through a reload, and the command reads its save and its recording", async (t) => {
  const page = await open(t, await publish(t, "haunt"), "seed=1&turns");
  await finish(page);
  assert.deepEqual(await page.evaluate(() => globalThis.callboard.stage.cast.visible.map(({ id }) => id)), ["ghost"]);
  await type(page, "go to the lobby");
  await reload(page);
  assert.equal(await page.locator(".place").textContent(), "The lobby");
  const before = await transcript(page);
  await button(page, "Hint").click();
  await finish(page);
  assert.ok((await transcript(page)).length >= before.length + 2);

  await type(page, "follow Sally");
  await button(page, "Nearby").click();
  await button(page, "Sally").click();
  await button(page, "Possess Sally").click();
  await finish(page);
  await page.getByRole("heading", { name: "Inside Sally" }).waitFor();
  await page.locator(".mind button").first().click();
  await told(page, /^1$/);
  await finish(page);

  const folder = scratch(t);
  const [save, recording] = [
    await download(page, "Download a save", folder),
    await download(page, "Download a recording", folder),
  ];
  assert.match(callboard(["play", "haunt", "--plain"], `restore ${save}\n`), /Restored/);
  const events = callboard(["replay", recording, "--json"])
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const verbs = events.filter(({ type }) => type === "command").map(({ verb }) => verb);
  assert.deepEqual(verbs.slice(0, 3), ["go", "follow", "possess"]);
});

test("the dialogue story is played to its curtain call, with a choice clicked after a reload", async (t) => {
  const page = await open(t, await publish(t, "marrow"), "seed=1&turns");
  const choices = page.getByRole("group", { name: "Choices" }).getByRole("button");
  await finish(page);
  for (const command of walkthrough("stories/marrow/story.walk")) {
    if (command !== "what would it take") {
      await type(page, command);
      continue;
    }
    const offered = await choices.allTextContents();
    await reload(page);
    assert.deepEqual(await choices.allTextContents(), offered);
    await choices.filter({ hasText: command }).click();
    await finish(page);
  }
  await page.getByRole("heading", { name: "Curtain call" }).waitFor();
  await button(page, "Undo").click();
  await page.getByRole("heading", { name: "Curtain call" }).waitFor({ state: "detached" });
});

test("a story in a file is won as text where there is no WebGL, and the command learns from the play", async (t) => {
  const story = join(CHECKOUT, "tests/stories/lighthouse.ron");
  const prepare = () => (HTMLCanvasElement.prototype.getContext = () => null);
  const page = await open(t, await publish(t, story), "seed=1", { prepare });
  await page.getByText("cannot draw the stage").waitFor();
  const commands = walkthrough("tests/stories/lighthouse.walk");
  for (const [index, command] of commands.entries()) {
    if (index === commands.length >> 1) await reload(page);
    await type(page, command);
  }
  await page.getByRole("heading", { name: "Curtain call" }).waitFor();
  await button(page, "Close").click();
  const recording = await download(page, "Download a recording", scratch(t));
  assert.match(callboard(["replay", recording, "--story", story, "--json"]), /"completed":true/);
  assert.match(callboard(["learn", story, recording]), /player_model/);

  await button(page, "Start again").click();
  await page.locator("body[data-turn=yours]").waitFor();
  assert.ok(!(await transcript(page)).includes(commands[0]));
});

test("a Yarn script plays when its page is opened as a file", async (t) => {
  const folder = scratch(t);
  assert.equal(runExport(folder, join(CHECKOUT, "examples/tea.yarn"), "site").status, 0);
  const page = await open(t, `${pathToFileURL(folder)}/site/`, "text");
  await page.getByRole("button", { name: "Please." }).click();
  await told(page, "Please.");
  await finish(page);
  await reload(page);
});

test("on a phone, taps walk, examine and go through a door", async (t) => {
  const page = await open(t, await publishLodge(t), "turns", { device: PHONE });
  await label(page, "cook").waitFor();
  await page.touchscreen.tap(...(await pixelOf(page, [1.5, 3.4, 0])));
  await page.locator("body[data-turn=busy]").waitFor();
  await page.locator("body[data-turn=yours]").waitFor();
  assert.deepEqual((await player(page)).position, [1.5, 3.5, 0]);

  await page.touchscreen.tap(...(await pixelOf(page, [1.5, 1.5, 0.4])));
  await button(page, "Examine the vase").tap();
  await told(page, "It is cracked.");
  await label(page, "kitchen").tap();
  await page.locator(".place", { hasText: "The kitchen" }).waitFor();
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  // The last words stay in view when a keyboard takes half of the screen.
  await finish(page);
  await page.setViewportSize({ width: 390, height: 480 });
  await page.waitForFunction(() => {
    const log = document.querySelector("[role=log]");
    return log.scrollTop > 0 && log.lastChild.offsetTop < log.scrollTop + log.clientHeight;
  });
});

test("help's columns become rows that a phone can wrap, and the map stays as it is drawn", async (t) => {
  const page = await open(t, await publishLodge(t), "text", { device: PHONE });
  await type(page, "map");
  assert.equal(await page.locator(".row").count(), 0);
  const rowsOfMap = await page.locator(".entry").count();
  assert.ok(rowsOfMap > 2);
  await type(page, "help");
  assert.equal(
    (await page.locator(".row", { hasText: "Take back a turn." }).locator("kbd").textContent()).trim(),
    "undo",
  );
  assert.equal(await page.locator(".entry").count(), rowsOfMap);
});

test("a tap on a pile offers everything in it, on a sheet that stays in view when the phone is turned", async (t) => {
  const things = 'things: {"pin": (starts: "vase", description: "It is bent."), ';
  const folder = scratch(t, { "story.ron": lodge('looks: {"pin": (shape: "key")}').replace("things: {", things) });
  const page = await open(t, await publish(t, "story.ron", folder), "turns", { device: PHONE });
  await label(page, "cook").waitFor();
  await page.touchscreen.tap(...(await pixelOf(page, [1.5, 1.5, 0.1])));
  const sheet = page.getByRole("dialog", { name: "The vase" });
  await sheet.waitFor();
  await page.setViewportSize({ width: 760, height: 300 });
  const { y, height } = await sheet.boundingBox();
  assert.ok(y >= 0 && y + height <= 300);
  await button(page, "The pin").tap();
  await button(page, "Examine the pin").tap();
  await told(page, "It is bent.");
});

test("an opening that overflows a phone stays in view when more is told, until a command is given", async (t) => {
  const opening = "It was a long night. ".repeat(100);
  const plot = `plot: {"start": (then: "narrate(\`${opening}\`)"), "bell": (when: "now() > 3", then: "narrate(\`Dong.\`)"),`;
  const folder = scratch(t, { "story.ron": lodge().replace("plot: {", plot) });
  const page = await open(t, await publish(t, "story.ron", folder), "", { device: PHONE });
  const scrolled = () => page.getByRole("log").evaluate((log) => log.scrollTop);
  await told(page, "Dong.");
  assert.equal(await scrolled(), 0);
  await type(page, "examine the vase");
  assert.ok((await scrolled()) > 0);

  // A walk is a command too, though none is written.
  await page.getByRole("log").evaluate((log) => log.scrollTo(0, 0));
  await page.touchscreen.tap(...(await pixelOf(page, [4.5, 1.5, 0])));
  await page.waitForFunction(() => document.querySelector("[role=log]").scrollTop > 0);
});

test("by keyboard alone, a player walks, completes a word, and uses what is nearby", async (t) => {
  const page = await open(t, await publishLodge(t), "turns");
  await page.getByRole("application").focus();
  await page.keyboard.press("ArrowLeft");
  await finish(page);
  assert.deepEqual((await player(page)).position, [1.5, 2.5, 0]);

  const line = page.getByLabel("Command", { exact: true });
  await line.pressSequentially("examine v");
  await finish(page);
  await page.keyboard.press("Tab");
  assert.equal(await line.inputValue(), "examine vase");
  // Tab passes Do it and, where the browser has a recogniser, Speak.
  const tabs = (await button(page, "Speak").isVisible()) ? ["Tab", "Tab", "Tab"] : ["Tab", "Tab"];
  for (const key of ["Escape", ...tabs, "Enter", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("dialog", { name: "The cook" }).waitFor();
  await page.keyboard.press("Enter");
  await told(page, /^go to the cook$/);
});

test("the menu turns the stage off and on, and the choice is kept", async (t) => {
  const page = await open(t, await publishLodge(t), "");
  await button(page, "Menu").click();
  await page.getByLabel("Text only").check();
  await page.locator("canvas").waitFor({ state: "detached" });
  await button(page, "Close").click();
  await type(page, "examine the vase");
  await reload(page);
  assert.equal(await page.locator("canvas").count(), 0);
  await button(page, "Menu").click();
  await page.getByLabel("Text only").uncheck();
  await label(page, "cook").waitFor();
});

test("a setting that the address forces is not remembered when another is chosen", async (t) => {
  const site = await publishLodge(t);
  const page = await open(t, site, "text");
  await button(page, "Menu").click();
  await page.getByLabel("Let time run between commands").check();
  await finish(page);
  await page.goto(`${site}index.html?fps=1`);
  await label(page, "cook").waitFor();
});

test("a tab that was left open does not overwrite the game that went on in another", async (t) => {
  const older = await open(t, await publishLodge(t), "text");
  await finish(older);
  const newer = await older.context().newPage();
  await newer.goto(older.url());
  await newer.locator("body[data-turn]").waitFor();
  await type(newer, "go to the kitchen");
  // This is what a tab sends as it is hidden or closed.
  await older.evaluate(() => globalThis.callboard.game.setPace({ isByTurns: true, isInstant: true, isStopped: true }));
  await newer.reload();
  await newer.locator("body[data-turn]").waitFor();
  assert.equal(await newer.locator(".place").textContent(), "The kitchen");
});

test("a refused click does nothing, and an input method keeps its own keys", async (t) => {
  const page = await open(t, await publishLodge(t), "text");
  await page.evaluate(() => globalThis.callboard.game.attempt("walk", {}));
  await finish(page);
  const line = page.getByLabel("Command", { exact: true });
  await line.fill("exa");
  await line.evaluate((it) => it.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", isComposing: true })));
  assert.equal(await line.inputValue(), "exa");
});

test("a story's words stay text, wherever they are shown", async (t) => {
  const markup = (name) => `<img src=x id=${name}></title></script>$&`;
  const words = { title: markup("title"), cook: markup("cook"), line: markup("line") };
  const page = await open(
    t,
    await publishLodge(t, `phrases: {"page.loading": "<img>", "page.menu": "<img>"}`, words),
    "turns",
  );
  await label(page, "cook").click();
  await page.getByRole("button", { name: `Examine ${words.cook}` }).click();
  await page.locator(".bubble", { hasText: words.line }).waitFor();
  await type(page, markup("typed"));
  await told(page, words.line);
  await told(page, markup("typed"));
  assert.equal(await page.title(), words.title);
  assert.equal(await page.locator("img").count(), 0);
});

test("a game goes on in an edited story, and one that cannot is offered back", async (t) => {
  const folder = scratch(t, { "story.ron": lodge() });
  const page = await open(t, await publish(t, "story.ron", folder), "text");
  await type(page, "go to the kitchen");
  const save = await download(page, "Download a save", folder);
  writeFileSync(join(folder, "story.ron"), lodge().replace("cracked", "whole"));
  assert.equal(runExport(folder, "story.ron", "public/some where/deep").status, 0);
  await page.reload();
  await told(page, "has changed since this save");
  await type(page, "go to the hall then examine the vase");
  await told(page, "It is whole.");

  await button(page, "Menu").click();
  await page.locator("input[type=file]").setInputFiles(save);
  await page.locator(".place", { hasText: "The kitchen" }).waitFor();

  // The kept game is damaged from a page where none is running, since a running one could save over the damage.
  const address = page.url();
  await page.goto(new URL("player/icon.svg", address).href);
  await page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await done(indexedDB.open("keyval-store"))).transaction("keyval", "readwrite").objectStore("keyval");
    const [key] = await done(store.getAllKeys());
    store.put({ game: "{damaged", seed: 1 }, key);
    await new Promise((resolve) => (store.transaction.oncomplete = resolve));
  });
  await page.goto(address);
  await page.locator("body[data-turn]").waitFor();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download the last game").click()]);
  assert.equal(readFileSync(await file.path(), "utf8"), "{damaged");
  await type(page, "examine the vase");
  await told(page, "It is whole.");
});

test("a story's own model stands in for a figure, and plays its clips", async (t) => {
  const looks = 'looks: {"cook": (model: "art/cook.gltf", clips: {"idle": "Rest", "talk": "Chatter"})}';
  const folder = scratch(t, { "story.ron": lodge(looks), ...triangle("cook.gltf") });
  const page = await open(t, await publish(t, ".", folder), "turns");
  const plays = (clips) =>
    page.waitForFunction((it) => String(globalThis.callboard.stage.cast.actor("cook").figure.clips) === it, clips);
  await plays("Rest");
  await type(page, "examine the cook");
  await plays("Chatter,Rest");
});

test("the party runs by the clock, and the whole of it takes under 200 draw calls", async (t) => {
  const page = await open(t, await publish(t, "party"), "seed=1");
  await type(page, "go to the studio");
  const places = () => globalThis.callboard.stage.cast.visible.map(({ now }) => now.position).join();
  await page.waitForFunction(`(${places})() !== ${JSON.stringify(await page.evaluate(places))}`);

  // The player never sees everyone at once, so the stage is given a frame with nothing hidden.
  const { Drama } = await import("callboard");
  const everything = (await Drama.open({ story: "party" })).call("stage.frame");
  const { figures, drawCalls } = await page.evaluate(async (frame) => {
    const { game, stage } = globalThis.callboard;
    await game.setPace({ isStopped: true });
    stage.camera.zoom(0.01);
    stage.show(frame);
    const pictures = stage.pictures;
    while (stage.pictures < pictures + 2) await new Promise(requestAnimationFrame);
    return { figures: stage.cast.visible.length, drawCalls: stage.drawCalls };
  }, everything);
  t.diagnostic(`${figures} figures in ${drawCalls} draw calls`);
  assert.equal(figures, 26);
  assert.ok(drawCalls > figures && drawCalls <= 200);
});
