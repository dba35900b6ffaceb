// The play in words, as the player has it or with nothing hidden.

/** @import { Spec } from "../core/dom.js" */
/** @import { Entry, Show } from "../core/types.js" */
import { seek } from "../core/actions.js";
import { h } from "../core/dom.js";
import { clock, counted } from "../core/format.js";
import { lookUp, playerOf, ui, update } from "../core/store.js";
import { aside, checkbox, toggle } from "../core/widgets.js";

/** How many of the latest lines are drawn at first. The rest are a click away. */
const FIRST_LINES = 300;
/** How many more each click draws. */
const MORE_LINES = 2000;
/** Within this many pixels of the end, the transcript keeps up with new lines. */
const SLACK = 24;
/** Words that are about the play and not in it begin with their source, as in `[director]`. */
const BACKSTAGE = /^\[(\w+)\] /;
/** The entries whose words are all the writer's, and so may begin in any way. */
const VERBATIM = ["narration", "action", "control"];

/** Each entry's line is made once, so that drawing the page again passes over it. */
const made = /** @type {WeakMap<Entry, {words: string, spec: Spec}>} */ (new WeakMap());
let lastKey = 0;
let isKeepingUp = true;
/** While earlier lines are being added, how far from the end the reader was, in pixels. */
let heldFromEnd = /** @type {?number} */ (null);

/** @param {Show} show */
export function transcript(show) {
  const player = playerOf(show);
  const isPlayers = ui.seesAsPlayer && player !== undefined;
  const wordsOf = (/** @type {Entry} */ entry) => {
    const { type, words, heard } = entry;
    if (show.seat) return words;
    if (isPlayers)
      return lookUp(heard, player) ?? (type === "command" && words?.startsWith(`${player}>`) ? words : null);
    return ui.showsBackstage || !backstageTag(entry) ? words : null;
  };
  // What is told to each of several players is shown once.
  const isNew = (/** @type {Entry} */ entry, /** @type {number} */ index, /** @type {Entry[]} */ all) =>
    entry.type !== "narration" || entry.t !== all[index - 1]?.t || entry.words !== all[index - 1].words;
  const told = show.log.filter(wordsOf).filter(isNew);
  const lines = told.slice(-FIRST_LINES - ui.moreLines).map((entry) => line(show, entry, wordsOf(entry) ?? ""));
  return h(
    "div",
    { class: "transcript" },
    h(
      "div",
      { class: "toolbar" },
      h("h2", { class: "spring" }, "Transcript"),
      !show.seat &&
        !isPlayers &&
        checkbox("Director's notes", ui.showsBackstage, (showsBackstage) => update({ showsBackstage })),
      !show.seat && toggle("Enlarge", ui.isTranscriptLarge, () => update({ isTranscriptLarge: !ui.isTranscriptLarge })),
    ),
    h(
      "div",
      { role: "log", "aria-label": "Transcript", "aria-live": "off", tabindex: 0, onscroll, after: keepUp },
      earlier(told.length - lines.length, show.forgotten),
      lines.length > 0 ? lines : aside("Nothing has happened yet."),
    ),
  );
}

/**
 * Says what comes before the first line that is drawn.
 * @param {number} undrawn
 * @param {number} forgotten
 */
function earlier(undrawn, forgotten) {
  if (undrawn === 0) return forgotten > 0 && aside("The play began before this. Its oldest lines are no longer kept.");
  const onclick = (/** @type {Event} */ event) => {
    const list = /** @type {HTMLElement} */ (/** @type {Element} */ (event.currentTarget).parentElement);
    heldFromEnd = list.scrollHeight - list.scrollTop;
    list.focus();
    update({ moreLines: ui.moreLines + MORE_LINES });
  };
  const text = undrawn > MORE_LINES ? `${MORE_LINES} of ${undrawn} earlier lines` : counted(undrawn, "earlier line");
  return h("button", { key: "earlier", class: "earlier", onclick }, `Show ${text}`);
}

/**
 * @param {Show} show
 * @param {Entry} entry
 * @param {string} words
 */
function line({ seat }, entry, words) {
  const drawn = made.get(entry);
  if (drawn?.words === words) return drawn.spec;
  const tag = !seat && words === entry.words ? backstageTag(entry) : null;
  const source = entry.type === "control" ? "operator" : tag?.[1];
  const spec = h(
    "p",
    { key: ++lastKey, class: "line", "data-type": entry.type, "data-source": source },
    seat
      ? h("span", { class: "time" }, clock(entry.t))
      : h(
          "button",
          { class: "time", tabindex: -1, title: "Rewind to here", onclick: () => seek(entry.t) },
          clock(entry.t),
        ),
    h("span", {}, source && h("b", {}, source), tag ? words.slice(tag[0].length) : words),
  );
  made.set(entry, { words, spec });
  return spec;
}

/** @param {Entry} entry */
function backstageTag({ type, words }) {
  return VERBATIM.includes(type) ? null : BACKSTAGE.exec(words ?? "");
}

/** @param {Event} event */
function onscroll(event) {
  const { scrollHeight, scrollTop, clientHeight } = /** @type {Element} */ (event.currentTarget);
  isKeepingUp = scrollHeight - scrollTop - clientHeight < SLACK;
}

/** @param {Element} list */
function keepUp(list) {
  if (heldFromEnd !== null) list.scrollTop = list.scrollHeight - heldFromEnd;
  else if (isKeepingUp) list.scrollTop = list.scrollHeight;
  heldFromEnd = null;
}
