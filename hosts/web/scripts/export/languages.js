// The translations that a site offers.

/** @import { Edition, Site, StageSet } from "../../player/types.js" */

import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { Refusal } from "../../player/drama/engine.js";

/** Such as `fr` or `pt_BR`. A file with any other name, such as `draft.po`, is not published. */
const TAG = /^[a-z]{2,3}([-_][A-Z][a-z]{3})?([-_]([A-Z]{2}|\d{3}))?$/;

/**
 * The path of each translation in a story's folder, by its tag.
 * @param {string} main
 */
export function translationsOf(main) {
  const stems = readdirSync(dirname(main)).flatMap((name) => (name.endsWith(".po") ? [name.slice(0, -3)] : []));
  const tags = stems.filter((stem) => TAG.test(stem)).sort();
  return new Map(tags.map((tag) => [tag.replaceAll("_", "-"), join(dirname(main), `${tag}.po`)]));
}

/**
 * Opens the story in each language, so that a file with a mistake stops the export and not a player.
 * @param {string[]} tags
 * @param {string} name
 * @param {Site["options"]} options
 * @param {(method: string, params?: object) => any} call
 * @returns {Record<string, Edition>}
 */
export function editionsOf(tags, name, options, call) {
  const edition = (/** @type {string} */ language) => {
    if (!TAG.test(language) || language.includes("_"))
      throw new Refusal(`\`${language}\` is not the tag of a language, such as \`fr\` or \`pt-BR\``);
    call("load", { name, options: JSON.stringify({ ...options, language }) });
    /** @type {StageSet} */
    const { title, words } = call("set");
    return { title: title || name, words };
  };
  return Object.fromEntries(tags.map((tag) => [tag, edition(tag)]));
}
