// The page's own words, which are the story's phrases `page.*`.

/** @type {Record<string, string>} */
let words = {};

/** @param {Record<string, string>} phrases By id. */
export function useWords(phrases) {
  words = phrases;
}

/** @param {string} name A phrase's id, without `page.`. */
export function word(name) {
  return words[`page.${name}`] ?? name;
}
