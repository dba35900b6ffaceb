// What an export may do to the folder that it is given.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkDestination, writeSite } from "../../scripts/export/destination.js";
import { siteFiles } from "../../scripts/export/site.js";
import { scratch } from "./support.js";

function filesWith(copies = {}) {
  const site = { title: "The Lodge", words: { "page.loading": "Wait" } };
  return siteFiles({ site, wasm: new Uint8Array(), copies: new Map(Object.entries(copies)) });
}

test("a second export removes the first one's models and sounds, and nothing that the user has added", async (t) => {
  const first = await filesWith({ "player/models/1.glb": "old", "player/sounds/0123456789abcdef.wav": "old" });
  const added = { "player/notes.txt": "mine", "player/models/cook.glb": "mine", "player/sounds/theme.wav": "mine" };
  const folder = scratch(t, { ...Object.fromEntries(first), ...added });
  checkDestination(folder);
  writeSite(folder, await filesWith());
  assert.deepEqual(readdirSync(join(folder, "player/models")), ["cook.glb"]);
  assert.deepEqual(readdirSync(join(folder, "player/sounds")), ["theme.wav"]);
  assert.equal(readFileSync(join(folder, "player/notes.txt"), "utf8"), "mine");
});

test("a user's own page or player is refused, even if its files have an export's names", async (t) => {
  const exported = Object.fromEntries(await filesWith());
  assert.throws(() => checkDestination(scratch(t, { "player/engine.js": "mine" })), /player` is not from an export/);
  assert.throws(() => checkDestination(scratch(t, { ...exported, "index.html": "mine" })), /html` is not from an/);
});
