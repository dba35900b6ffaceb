// The play in words, as the player has it or with nothing hidden.

/** @import { Entry, Show } from "../core/types.js" */
import { seek } from "../core/actions.js";
import { h } from "../core/dom.js";
import { clock } from "../core/format.js";
import { playerOf, ui, update } from "../core/store.js";
import { aside, checkbox } from "../core/widgets.js";

const LINE_LIMIT = 300;
/** Within this many pixels of the end, the transcript keeps up with new lines. */
const SLACK = 24;
/** Words that are about the play and not in it begin with their source, as in `[director]`. */
const BACKSTAGE = /^\[(\w+)\] /;

/** A number for each entry, by which its line keeps its element. */
const numbers = /** @type {WeakMap<Entry, number>} */ (new WeakMap());
let lastNumber = 0;
let isKeepingUp = true;

/** @param {Show} show */
export function transcript(show) {
  const player = playerOf(show);
  const isPlayers = ui.seesAsPlayer && player !== undefined;
  const wordsOf = (/** @type {Entry} */ { type, words, heard }) => {
    const own = player === undefined ? undefined : heard[player];
    if (isPlayers) return own ?? (type === "command" && words?.startsWith(`${player}>`) ? words : null);
    return ui.showsBackstage || !BACKSTAGE.test(words ?? "") ? (words ?? own) : null;
  };
  const lines = show.log
    .filter(wordsOf)
    .slice(-LINE_LIMIT)
    .map((entry) => line(entry, wordsOf(entry) ?? ""));
  return h(
    "div",
    { class: "transcript" },
    h(
      "div",
      { class: "toolbar" },
      h("h2", {}, "Transcript"),
      !isPlayers && checkbox("Director's notes", ui.showsBackstage, (showsBackstage) => update({ showsBackstage })),
    ),
    h(
      "div",
      { role: "log", "aria-label": "Transcript", "aria-live": "off", tabindex: 0, onscroll, after: keepUp },
      lines.length > 0 ? lines : aside("Nothing has happened yet."),
    ),
  );
}

/**
 * @param {Entry} entry
 * @param {string} words
 */
function line(entry, words) {
  if (!numbers.has(entry)) numbers.set(entry, ++lastNumber);
  const source = entry.type === "control" ? "operator" : BACKSTAGE.exec(words)?.[1];
  return h(
    "p",
    { key: numbers.get(entry), class: "line", "data-type": entry.type, "data-source": source },
    h("button", { class: "time", tabindex: -1, title: "Rewind to here", onclick: () => seek(entry.t) }, clock(entry.t)),
    h("span", {}, source && h("b", {}, source), words.replace(BACKSTAGE, "")),
  );
}

/** @param {Event} event */
function onscroll(event) {
  const { scrollHeight, scrollTop, clientHeight } = /** @type {Element} */ (event.currentTarget);
  isKeepingUp = scrollHeight - scrollTop - clientHeight < SLACK;
}

/** @param {Element} list */
function keepUp(list) {
  if (isKeepingUp) list.scrollTop = list.scrollHeight;
}
