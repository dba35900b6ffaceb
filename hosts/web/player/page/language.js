// Which of the story's languages it is played in.

/** @import { Site } from "../types.js" */

import { element } from "./dom.js";
import { recall, remember } from "./preferences.js";
import { useWords, word } from "./words.js";

/** A story does not say what it is written in, so one that is not translated is taken to be in the standard library's. */
const ORIGINAL = "en";

/**
 * Puts the page into a language, and gives the site with the options that open its story in that.
 * @param {Site} site
 * @param {URLSearchParams} query
 * @returns {Promise<Site>}
 */
export async function inChosenLanguage(site, query) {
  const language = await chosen(site, query);
  const edition = site.languages.editions[language];
  if (!edition) return site;
  useWords(edition.words);
  document.documentElement.lang = language;
  document.title = edition.title;
  const loading = [element("h1", {}, edition.title), element("p", {}, word("loading"))];
  document.querySelector(".loading")?.replaceChildren(...loading);
  return { ...site, options: { ...site.options, language } };
}

/**
 * The menu's rows for choosing another, in which the same game goes on. There are none if there is no choice.
 * @param {Site} site
 * @returns {(() => Node)[]}
 */
export function languageRows(site) {
  const option = (/** @type {string} */ tag) => {
    const name = new Intl.DisplayNames([tag], { type: "language" }).of(tag);
    return element("option", { value: tag, lang: tag, selected: tag === document.documentElement.lang }, name);
  };
  const row = () => {
    const list = element("select", {}, ...offered(site).map(option));
    list.onchange = () => switchTo(list.value);
    return element("label", {}, word("language"), list);
  };
  return offered(site).length > 1 ? [row] : [];
}

/** @param {Site} site */
function offered(site) {
  return [...new Set([ORIGINAL, ...Object.keys(site.languages.editions)])];
}

/**
 * The address comes first, then this person's last choice, then the export's, and then the browser's.
 * @param {Site} site
 * @param {URLSearchParams} query
 */
async function chosen(site, query) {
  const stored = await recall("language");
  const wishes = [query.get("language"), stored, site.languages.usual, ...navigator.languages].filter(Boolean);
  const general = (/** @type {string} */ tag) => tag.split("-")[0];
  const granted = (/** @type {string} */ wish) =>
    offered(site).find((tag) => tag === wish) ?? offered(site).find((tag) => general(tag) === general(wish));
  return wishes.map(granted).find(Boolean) ?? ORIGINAL;
}

/**
 * Loads the page again. The language goes in the address too, in case the browser refuses storage.
 * @param {string} language
 */
async function switchTo(language) {
  await remember("language", () => language);
  const address = new URL(location.href);
  address.searchParams.set("language", language);
  location.replace(address);
}
