// A writer edits a story while it plays.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, copyOf, edit, lines, openStudio, pause, scratch, setSpeed, timeIs, type } from "./support.js";

test("a saved edit is taken up where the play stands, and a broken one is shown with its line", async (t) => {
  const story = copyOf(t, "haunt");
  const { page } = await openStudio(t, story, "--director", "none");
  await setSpeed(page, 4);
  await type(page, "go to the landing");
  await lines(page, "The ghost enters the landing").waitFor();
  const time = await pause(page);

  const file = join(story, "act_one.ron");
  const opening = "title: MissedSupper\n---\n";
  edit(join(story, "talk/act_one.yarn"), opening, `${opening}Sally: Is it still hailing?\n`);
  await lines(page, "The story is reloaded").waitFor();
  await timeIs(page, time);

  const line = edit(file, "at(sally, lobby)", "at(sally, loby)");
  const alert = await page.getByRole("alert").textContent();
  assert.match(alert, new RegExp(`act_one.ron:${line}:`));
  assert.match(alert, /did you mean `lobby`/);
  await type(page, "go to the lobby");
  await lines(page, "Is it still hailing").waitFor();

  edit(file, "at(sally, loby)", "at(sally, lobby)");
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("a story's text is shown as text, wherever it appears", async (t) => {
  const [markup, file] = ["<img src=x><i>", join(scratch(t), "story.ron")];
  writeFileSync(
    file,
    `Story(
      format: 1, title: "${markup}", include: ["std:player"],
      plan: ["#########", "#.......#", "#...r...#", "#.......#", "#########"], legend: {"r": "room_one"},
      rooms: {"room_one": (name: "${markup}")},
      characters: {"you": (player: true, starts: "room_one"), "ann": (name: "${markup}", starts: "room_one")},
      lines: {"hello": (text: "${markup}", lasts: 600)},
      controls: {"greet": (label: "${markup}", group: "${markup}", then: "direct(ann, say_line(hello))")},
    )`,
  );
  const { page } = await openStudio(t, file);
  await page.getByRole("tab", { name: "Operator" }).click();
  // Ann's figure is a button of the same name, and is there before the panel has been drawn.
  await button(page.getByRole("tabpanel", { name: "Operator" }), markup).click();
  await page.locator(".bubble").getByText(markup).waitFor();
  await lines(page, `${markup}: "${markup}"`).waitFor();
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), markup);
  assert.equal(await page.locator("img[src=x], i").count(), 0);
});

test("a story's names and words are not mistaken for the page's own", async (t) => {
  const file = join(scratch(t), "story.ron");
  writeFileSync(
    file,
    `Story(
      format: 1, include: ["std:player"], plan: ["#####", "#.r.#", "#####"], legend: {"r": "yard"}, rooms: {"yard": ()},
      characters: {"you": (player: true, starts: "yard")},
      plot: {
        "opening": (then: "narrate(\`[Aside] It is late.\`)"),
        "building": (roles: {"constructor": (kind: "character")}, when: "!at(constructor, yard)"),
      },
    )`,
  );
  const { page } = await openStudio(t, file);
  await button(page, "Step a second").click();
  await page.getByLabel("Director's notes").uncheck();
  await lines(page, "[Aside] It is late.").waitFor();
  await page.locator("[data-id=building]").click();
  await page.getByRole("region", { name: "Plot point" }).getByText("constructor:").waitFor();
});

test("the page says so when the studio has closed", async (t) => {
  const { page, stop } = await openStudio(t, "arena");
  await stop();
  await page.getByRole("alert").getByText("The studio has closed").waitFor();
});
