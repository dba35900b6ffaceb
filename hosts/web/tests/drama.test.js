import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { CallboardError, Drama, ProtocolError, StoryError } from "callboard";
import { readFiles } from "callboard/node";
import { unpacked } from "../scripts/pack.js";

const files = await readFiles(join(import.meta.dirname, "../../conformance/story"));

test("parameters go in order or by name, and dramas keep to themselves", async () => {
  const [drama, other] = await Promise.all([Drama.open({ files, strict: true }), Drama.open({ files })]);
  drama.set("lamps", 2);
  assert.deepEqual([drama.get({ name: "lamps" }), other.get("lamps")], [{ value: 2 }, { value: 0 }]);
  assert.deepEqual(drama.bringOn("gull", "shore"), { id: "gull_1" });
  drama.track({ bodies: [{ id: "visitor", x: 8.5, y: 2.5 }] });
  assert.equal(drama.step(120).ended, true);
});

test("a module that the user has compiled plays, whether or not it is packed", async () => {
  const file = readFileSync(new URL(import.meta.resolve("callboard/callboard.wasm")));
  const engine = await unpacked(file);
  const expected = (await Drama.open({ files })).step(30);
  for (const bytes of [file, engine]) {
    const drama = await Drama.open({ files, module: await WebAssembly.compile(bytes) });
    assert.deepEqual(drama.step(30), expected);
  }
});

test("a language is a tag, or a path among the files", async () => {
  const story = 'Story(format: 1, title: "Alone", plan: "c", legend: {"c": "cell"}, rooms: {"cell": ()})';
  const own = { "story.ron": story, "de.po": 'msgctxt "title"\nmsgid "Alone"\nmsgstr "Allein"' };
  for (const language of ["de", "de.po"])
    assert.equal((await Drama.open({ files: own, language })).describe().title, "Allein");
  await assert.rejects(Drama.open({ files: own, language: "es" }), StoryError);
});

test("a file may be given as an ArrayBuffer, as `fetch` gives it", async () => {
  const story = 'Story(format: 1, title: "Ça", plan: "c", legend: {"c": "cell"}, rooms: {"cell": ()})';
  const drama = await Drama.open({ files: { "story.ron": await new Response(story).arrayBuffer() } });
  assert.equal(drama.describe().title, "Ça");
});

test("failures are errors of their own classes", async () => {
  await assert.rejects(Drama.open({ files: { "story.ron": "Story(format: 1, titel: 2)" } }), StoryError);
  await assert.rejects(Drama.open({ story: "./story" }), /readFiles/);
  await assert.rejects(Drama.open("haunt"), /options/);
  await assert.rejects(Drama.open({ files: Promise.resolve(files) }), /await/);
  const drama = await Drama.open({ files });
  assert.throws(() => drama.signal("x"), new ProtocolError("no signal is called `x`", -32602));
  assert.throws(() => drama.track("visitor", 2.5, 2.5, 0, NaN), RangeError);
  assert.equal(drama.step(1).t, 1);
  drama.close();
  assert.throws(() => drama.state(), new CallboardError("this drama has been closed"));
});

test("linked folders are read, and a link that leads back is not followed", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "linked-"));
  context.after(() => rmSync(folder, { recursive: true }));
  symlinkSync(join(import.meta.dirname, "../../conformance/story"), join(folder, "inn"));
  symlinkSync(folder, join(folder, "again"));
  const expected = Object.keys(files).map((path) => `inn/${path}`);
  assert.deepEqual(Object.keys(await readFiles(folder)), expected);
});

test("a story that nests too deeply is a mistake, and not a trap", async () => {
  const when = `${"(".repeat(5000)}true${")".repeat(5000)}`;
  const story = `Story(format: 1, world: "inn", plot: {"a": (when: "${when}")})`;
  await assert.rejects(Drama.open({ files: { "story.ron": story } }), StoryError);
});

test("the package has the version of the code in it", async () => {
  const { version } = JSON.parse(readFileSync(join(import.meta.dirname, "../package.json")));
  assert.equal((await Drama.open({ files })).discover().info.version, version);
});
