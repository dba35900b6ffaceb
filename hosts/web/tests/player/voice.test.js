// Lines that are heard, and commands that are spoken.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { button, finish, open, publish, runExport, scratch, serve, told, transcript } from "./support.js";

const RATE = 8_000;

const STORY = `Story(
  format: 1, title: "Echo", include: ["std:player"],
  plan: "A..p.@..B", legend: {"p": "porch", "@": "visitor", "A": "ann", "B": "budge"}, rooms: {"porch": ()},
  characters: {"visitor": (player: true), "ann": (), "budge": (name: "Mr Budge", mind: (steps: ["wait_until(is_cued)", "say(hello)", "wait(999)"]))},
  variables: {"is_cued": false},
  lines: {"hello": "Good evening.", "aside": (text: "Psst.", asset: "event:/psst"), "secret": (text: "No.", asset: "notes.txt")},
  operators: {"greet": (steps: "say(hello)")},
  verbs: {"nod": (then: "direct(ann, greet())"), "bow": (then: "is_cued = true")},
  takes: [
    (who: "ann", text: "Good evening.", asset: "voices/ann #1.wav", seconds: 60),
    (who: "budge", text: "Good evening.", asset: "voices/budge.wav", seconds: 60),
  ],
)`;

/** A minute of WAV, in which a second of some note and a second of silence take turns. */
function recording(hertz) {
  const level = (_, at) => 128 + (Math.floor(at / RATE) % 2 ? 0 : 40 * Math.sin((2 * Math.PI * hertz * at) / RATE));
  const samples = Buffer.from(Array.from({ length: 60 * RATE }, level));
  const numbers = (...all) => Buffer.from(new Uint32Array(all).buffer);
  const format = numbers(16, 0x0001_0001, RATE, RATE, 0x0008_0001);
  const parts = ["RIFF", numbers(36 + samples.length), "WAVEfmt ", format, "data", numbers(samples.length), samples];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

function project(t) {
  const sounds = { "echo/voices/ann #1.wav": recording(220), "echo/voices/budge.wav": recording(110) };
  return scratch(t, { "echo/story.ron": STORY, "echo/notes.txt": "Private", "echo/unused.wav": "", ...sounds });
}

/** Runs in the page. Puts a meter on each ear, and notes each plain audio element that plays. */
function listenIn() {
  const { connect } = AudioNode.prototype;
  const meters = [];
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const ears = connect.call(this, new ChannelSplitterNode(this.context, { numberOfOutputs: 2 }));
      meters.push([0, 1].map((ear) => connect.call(ears, new AnalyserNode(this.context), ear)));
    }
    return connect.call(this, target, ...rest);
  };
  globalThis.ears = () =>
    meters.at(-1)?.map((meter) => {
      const samples = new Float32Array(meter.fftSize);
      meter.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    }) ?? [0, 0];
  addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () {
    globalThis.plainAudio = this;
    return play.call(this);
  };
}

/** Waits for a sound, and gives how loud it is in the left ear and the right. */
async function heard(page) {
  return (await page.waitForFunction(() => Math.max(...globalThis.ears()) > 0.05 && globalThis.ears())).jsonValue();
}

/** Waits until there has been no sound for longer than any gap in a recording. */
function silence(page) {
  return page.evaluate(async () => {
    for (let quiet = 0, tries = 0; quiet < 15; tries++) {
      if (tries > 200) throw new Error("the sound goes on");
      await new Promise((resolve) => setTimeout(resolve, 100));
      quiet = Math.max(...globalThis.ears()) > 0.001 ? 0 : quiet + 1;
    }
  });
}

async function begin(page, command) {
  await page.getByLabel("Command", { exact: true }).fill(command);
  await page.keyboard.press("Enter");
}

test("a line is heard from its speaker's side, with its words shown and their jaw following it", async (t) => {
  const page = await open(t, await publish(t, "echo", project(t)), "", { prepare: listenIn });
  await begin(page, "nod");
  const [left, right] = await heard(page);
  assert.ok(left > 1.5 * right, `${left} and ${right}`);
  await page.locator(".theatre").getByText("Good evening.").waitFor();
  await page.waitForFunction(
    () => globalThis.callboard.stage.cast.actor("ann").jaw > 0.9 && globalThis.ears()[0] > 0.05,
  );
  await page.waitForFunction(
    () => globalThis.callboard.stage.cast.actor("ann").jaw === 0 && globalThis.ears()[0] < 0.01,
  );

  await button(page, "Undo").click();
  await silence(page);
  await begin(page, "bow");
  const [otherLeft, otherRight] = await heard(page);
  assert.ok(otherRight > 1.5 * otherLeft, `${otherLeft} and ${otherRight}`);

  await button(page, "Menu").click();
  await page.getByLabel("Voices").uncheck();
  await silence(page);
  await page.waitForFunction(() => globalThis.callboard.stage.cast.actor("budge").jaw === undefined);
  await page.reload();
  await button(page, "Menu").click();
  assert.equal(await page.getByLabel("Voices").isChecked(), false);
});

test("a screen plays the voices of a drama that runs elsewhere", async (t) => {
  const folder = project(t);
  const site = await publish(t, "echo", folder);
  const socket = await serve(t, "serve", join(folder, "echo"), "--listen", "0", "--allow-origin", new URL(site).origin);
  const page = await open(t, site, `screen=${encodeURIComponent(socket)}&on=ann`, { prepare: listenIn });
  await page.locator("canvas").click();
  await page.evaluate(async (address) => {
    const host = new WebSocket(address);
    await new Promise((resolve) => (host.onopen = resolve));
    host.send(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "command", params: { text: "nod" } }));
    host.send(JSON.stringify({ jsonrpc: "2.0", id: 2, method: "step", params: { seconds: 0.5 } }));
  }, socket);
  await heard(page);
  assert.equal(await page.locator(".subtitle").textContent(), "Good evening.");
});

test("the export copies only the sound that lines name, and it plays from a file too", async (t) => {
  const folder = project(t);
  const { status, stderr } = runExport(folder, "echo", "site");
  assert.equal(status, 0, stderr);
  assert.match(stderr, /silent.*"event:\/psst", "notes.txt"/);
  assert.equal(readdirSync(join(folder, "site/player/sounds")).length, 2);

  const page = await open(t, `${pathToFileURL(join(folder, "site"))}/`, "", { prepare: listenIn });
  await begin(page, "nod");
  await page.waitForFunction(() => globalThis.plainAudio?.currentTime > 0.2);
  await button(page, "Undo").click();
  await page.waitForFunction(() => globalThis.plainAudio.paused);
});

/** Runs in the page. The recogniser hears whatever `globalThis.saying` holds, or fails with `globalThis.failing`. */
function standInRecogniser() {
  globalThis.SpeechRecognition = class {
    #isOn = false;
    start() {
      this.#isOn = true;
    }
    stop() {
      if (!this.#isOn) return;
      this.#isOn = false;
      const guesses = globalThis.saying.slice(0, this.maxAlternatives).map((transcript) => ({ transcript }));
      if (globalThis.failing) this.onerror({ error: globalThis.failing });
      else this.onresult({ results: [guesses] });
      this.onend();
    }
  };
}

test("what is said while a key or the button is held goes in as hypotheses", async (t) => {
  const site = await publish(t, "echo", project(t));
  const page = await open(t, site, "text", { prepare: standInRecogniser });
  const speak = button(page, "Speak");
  await page.evaluate(() => (globalThis.saying = ["exam in missed a badge", "examine Mr Botched"]));
  await page.keyboard.down("Control");
  await page.keyboard.down("Space");
  assert.equal(await speak.getAttribute("aria-pressed"), "true");
  await page.keyboard.up("Space");
  await page.keyboard.up("Control");
  await told(page, 'Reading "botched" as "budge"');
  assert.equal(await page.getByLabel("Command", { exact: true }).inputValue(), "");

  await page.evaluate(() => (globalThis.saying = ["gnawed", "bow"]));
  await speak.click();
  await told(page, /^bow$/);
  await finish(page);

  const before = await transcript(page);
  await page.evaluate(() => (globalThis.failing = "not-allowed"));
  await speak.click();
  await page.getByRole("alert").getByText("could not listen").waitFor();
  assert.deepEqual([await transcript(page), await speak.getAttribute("aria-pressed")], [before, "false"]);

  const prepare = () => (globalThis.SpeechRecognition = globalThis.webkitSpeechRecognition = undefined);
  assert.equal(await button(await open(t, site, "text", { prepare }), "Speak").count(), 0);
});
