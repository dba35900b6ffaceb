// Finding a control by its words.

/** @import { Control } from "../core/types.js" */
import { h } from "../core/dom.js";
import { ui, update, updateNow } from "../core/store.js";
import { fieldOf } from "../core/widgets.js";

/** Opens the station with an empty search, before another key can be taken for a hot key. */
export function beginSearch() {
  updateNow({ tab: "Operator", search: "" });
  document.getElementById("search")?.focus();
}

export function searchBox() {
  return h("input", {
    id: "search",
    type: "search",
    "aria-label": "Search the controls",
    placeholder: "Press / to search every control; Enter presses the first",
    autocomplete: "off",
    oninput: (/** @type {Event} */ event) => update({ search: fieldOf(event).value }),
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && update({ search: "" }),
    // A `value` would miss text that was typed and cleared between two drawings.
    after: (/** @type {HTMLInputElement} */ box) => box.value !== ui.search && (box.value = ui.search),
  });
}

/**
 * The controls that have a word beginning with each of the words typed. An exact name comes first, then those whose
 * names are enough, and last those that are found by their group or their other words.
 * @param {Control[]} controls
 * @param {string} text
 */
export function search(controls, text) {
  const typed = wordsIn(text);
  const names = (/** @type {Control} */ { id, label, key }) => [id, label, key ?? ""];
  const holdsAll = (/** @type {string[]} */ texts) => {
    const words = texts.flatMap(wordsIn);
    return typed.every((start) => words.some((word) => word.startsWith(start)));
  };
  /** @type {((control: Control) => boolean)[]} */
  const tests = [
    (control) => names(control).some((name) => wordsIn(name).join() === typed.join()),
    (control) => holdsAll(names(control)),
    (control) => holdsAll([...names(control), control.group, ...control.words]),
  ];
  return typed.length > 0 ? [...new Set(tests.flatMap((test) => controls.filter(test)))] : [];
}

/**
 * In lower case, and without accents or apostrophes.
 * @param {string} phrase
 */
function wordsIn(phrase) {
  return phrase
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]|['’]/g, "")
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter(Boolean);
}
