// A dialogue's choices, as buttons.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { edit, lines, openStudio, scratch, setSpeed, type } from "./support.js";

const SCRIPT = `title: Start
---
Ida: Tea?
-> <b>Please.</b>
    Ida: Here you are.
    <<jump Start>>
-> Coffee. <<if false>>
-> No.
===
`;

test("a choice can be clicked or typed, and the menu outlasts an edit", async (t) => {
  const file = join(scratch(t), "tea.yarn");
  writeFileSync(file, SCRIPT);
  const { page } = await openStudio(t, file);
  await setSpeed(page, 4);
  await type(page, "wait 3s");
  const choices = page.getByRole("group", { name: "Choices" }).getByRole("button");
  await choices.first().waitFor();
  assert.deepEqual(await choices.allTextContents(), ["1<b>Please.</b>", "2Coffee.", "3No."]);
  assert.ok(await choices.nth(1).isDisabled());
  await choices.first().click();
  await lines(page, "Here you are.").waitFor();
  await choices.first().waitFor();
  edit(file, "-> No.", "-> Never.");
  await choices.filter({ hasText: "Never." }).waitFor();
  await type(page, "never");
  await lines(page, "The End").waitFor();
});
