// The grammars, run by the tokeniser that VS Code uses.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (path, encoding = "utf8") => readFileSync(new URL(`../${path}`, import.meta.url), encoding);
const { languages, grammars } = JSON.parse(read("package.json")).contributes;
await oniguruma.loadWASM(read("node_modules/vscode-oniguruma/release/onig.wasm", null));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => JSON.parse(read(grammars.find((it) => it.scopeName === scope).path)),
});

/** The innermost scope of each stretch of a text, and how many scopes are left open at its end. */
async function highlight(extension, text) {
  const { id } = languages.find((it) => it.extensions.includes(extension));
  const grammar = await registry.loadGrammar(grammars.find((it) => it.language === id).scopeName);
  const scopes = {};
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    for (const token of tokens) scopes[line.slice(token.startIndex, token.endIndex).trim()] = token.scopes.at(-1);
    state = ruleStack;
  }
  return { scopes, open: state.depth - 1 };
}

async function assertScopes(extension, text, expected) {
  const { scopes } = await highlight(extension, text);
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((words) => [words, scopes[words]])), expected);
}

test("a story has its fields, names, calls and braces picked out", () =>
  assertScopes(".ron", 'Story(plot: {"dusk": (then: "narrate(`{ada} waits.`)", within: 90)}) // Soon.', {
    Story: "entity.name.type",
    plot: "support.type.property-name",
    '"dusk"': "entity.name.tag",
    narrate: "entity.name.function",
    ada: "variable.other",
    90: "constant.numeric",
    "// Soon.": "comment.line.double-slash",
  }));

test("a script has its keywords, calls and texts picked out", () =>
  assertScopes(".rhai", "fn greet(who) { tell(who, `If only.`) }", {
    fn: "keyword.control",
    tell: "entity.name.function",
    "If only.": "string.quoted.other",
  }));

test("Yarn has its titles, speakers, commands and tags picked out", () =>
  assertScopes(".yarn", "title: Start\n---\nAda: Well? #line:well\n-> Pay.\n    <<set $paid to true>>\n===", {
    Start: "entity.name.type",
    "Ada:": "entity.name.tag",
    "#line:well": "entity.other.attribute-name",
    "->": "keyword.control",
    "<<set": "keyword.control",
    $paid: "variable.other",
  }));

test("no file of a built-in story leaves a string or a node open", async () => {
  const files = readdirSync(new URL("../../../stories", import.meta.url), { recursive: true });
  const highlighted = files.filter((file) => /\.(ron|rhai|yarn)$/.test(file));
  assert.ok(highlighted.length > 50);
  for (const file of highlighted) {
    const { open } = await highlight(file.slice(file.lastIndexOf(".")), read(`../../stories/${file}`));
    assert.equal(open, 0, file);
  }
});
