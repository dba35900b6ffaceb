// `npm run export -- STORY DIR`: writes a story as a static site.

import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Refusal, startEngine } from "../player/drama/engine.js";
import { checkDestination, writeSite } from "./export/destination.js";
import { editionsOf, translationsOf } from "./export/languages.js";
import { modelsOf } from "./export/models.js";
import { USERS_FOLDER } from "./export/paths.js";
import { siteFiles } from "./export/site.js";
import { soundsOf } from "./export/sounds.js";
import { findStory, gatherFiles } from "./export/story.js";
import { currentWasm } from "./export/wasm.js";

const USAGE = `usage: npm run export -- STORY DIR [--language TAG]

Writes a site that plays STORY in a browser. STORY is a story's file or folder, a .yarn file, or the name of a built-in
story. DIR is made if need be.

The site offers each translation in the story's folder, such as fr.po. --language is the one that it opens in.`;

/** @param {string[]} words */
async function run(words) {
  const options = /** @type {const} */ ({ help: { type: "boolean", short: "h" }, language: { type: "string" } });
  const { values, positionals } = parseArgs({ args: words, options, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  if (positionals.length !== 2) throw new Refusal(USAGE);
  const { name, main } = findStory(positionals[0], USERS_FOLDER);
  const folder = resolve(USERS_FOLDER, positionals[1]);
  checkDestination(folder);

  const wasm = await currentWasm();
  const call = await startEngine(wasm);
  const translations = translationsOf(main);
  const story = gatherFiles(main, [...translations.values()], call);
  const tags = [...translations.keys(), ...(values.language ? [values.language] : [])];
  call("load", { name, options: JSON.stringify(story.options) });
  /** @type {import("../player/types.js").StageSet} */
  const set = call("set");
  const { models, copies } = modelsOf(set, story.root);
  const { sounds, copies: recordings } = soundsOf(set.assets, dirname(main));
  const languages = { editions: editionsOf(tags, name, story.options, call), usual: values.language };

  const site = { name, title: set.title || name, options: story.options, models, sounds, words: set.words, languages };
  const files = await siteFiles({ site, wasm, copies: new Map([...copies, ...recordings]) });
  writeSite(folder, files);
  const bytes = [...files.values()].reduce((sum, contents) => sum + Buffer.byteLength(contents), 0);
  console.log(`Wrote ${site.title} to ${folder} (${(bytes / 1e6).toFixed(1)} MB). Open its index.html, or upload it.`);
}

try {
  await run(process.argv.slice(2));
} catch (error) {
  // An error from Node.js that has a code, such as a folder that cannot be written, is the user's to mend too.
  if (!(error instanceof Refusal || (error instanceof Error && "code" in error))) throw error;
  console.error(/^(error|usage):/.test(error.message) ? error.message : `error: ${error.message}`);
  process.exitCode = 1;
}
