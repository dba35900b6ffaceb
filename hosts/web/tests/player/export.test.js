import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { lodge } from "./stories.js";
import { runExport, scratch } from "./support.js";

function siteIn(folder) {
  const script = `${readFileSync(join(folder, "player/story.js"), "utf8")}; JSON.stringify(callboardSite)`;
  return JSON.parse(runInNewContext(script));
}

test("a built-in story's site is under 8 MB, and a second export replaces it", (t) => {
  const folder = scratch(t, { "haunt/notes.txt": "mine" });
  for (const attempt of [1, 2]) assert.equal(runExport(folder, "haunt", "haunt").status, 0, `attempt ${attempt}`);
  const sizes = readdirSync(folder, { recursive: true }).map((path) => statSync(join(folder, path)).size);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 8e6);
  assert.equal(readFileSync(join(folder, "haunt/notes.txt"), "utf8"), "mine");
});

test("only the files that a story reads are published, from wherever they are", (t) => {
  const folder = scratch(t, {
    "tales/lodge/story.ron": lodge().replace('"std:player"', '"std:player", "../common/facts.ron"'),
    "tales/common/facts.ron": '(include: ["more"])',
    "tales/common/more/story.ron": "(facts: {})",
    "tales/lodge/draft.ron": "A secret.",
  });
  for (const story of ["tales/lodge", "tales/lodge/story.ron", join(folder, "tales/lodge")]) {
    assert.equal(runExport(folder, story, "site").stderr, "");
    const site = siteIn(join(folder, "site"));
    assert.deepEqual(Object.keys(site.options.files), ["lodge/story.ron", "common/facts.ron", "common/more/story.ron"]);
    assert.ok(!JSON.stringify(site).includes(folder));
  }
});

test("a slip gets a plain error, and nothing is written or lost", (t) => {
  const folder = scratch(t, {
    "wrong.ron": lodge().replace('starts: "hall"', 'starts: "hal"'),
    "modelled.ron": lodge('looks: {"cook": (model: "cook.glb")}'),
    "garbled.ron": lodge('looks: {"cook": (model: "garbled.gltf")}'),
    "garbled.gltf": "{}",
    "blog/index.html": "mine",
  });
  const slips = [
    [["haunt"], /^usage: npm run export/],
    [["hant", "site"], /no file, folder or built-in story called `hant`. Built in are .*haunt/],
    [["blog", "site"], /the folder `blog` has no story.ron/],
    [["wrong.ron", "site"], /wrong.ron:\d+:\d+[^]*did you mean `hall`/],
    [["modelled.ron", "site"], /`cook.glb`: there is no such file\n {2}--> modelled.ron:\d+/],
    [["garbled.ron", "site"], /it is not glTF 2/],
    [["haunt", "blog"], /index.html` is not from an export/],
    [["haunt", "wrong.ron"], /is a file, and not a folder/],
  ];
  for (const [words, message] of slips) {
    const { status, stderr } = runExport(folder, ...words);
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /node:internal|\.js:\d/);
  }
  assert.ok(!existsSync(join(folder, "site")));
  assert.equal(readFileSync(join(folder, "blog/index.html"), "utf8"), "mine");
});
