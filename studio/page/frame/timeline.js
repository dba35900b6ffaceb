// The bar along the bottom: pausing, stepping, speed, and going back.

/** @import { Mark, Show } from "../core/types.js" */
import { SPEEDS, playOrPause, seek, setPlaying, setSpeed, step } from "../core/actions.js";
import { h } from "../core/dom.js";
import { clock } from "../core/format.js";
import { ui, update } from "../core/store.js";
import { fieldOf, icon, iconButton } from "../core/widgets.js";
import { reviewButtons } from "./review.js";

/** How far the back button and an arrow key go, in seconds. */
const HOP = 10;
/** The most marks that are drawn: those nearest to the present. */
const MARK_LIMIT = 600;

/** @type {Record<string, {glyph: string, name: string}>} */
const MARKS = {
  plot_point: { glyph: "◆", name: "Plot point" },
  direction: { glyph: "▼", name: "Direction" },
  violation: { glyph: "✕", name: "Missed deadline" },
  cue_failed: { glyph: "!", name: "Scene cut short" },
  control: { glyph: "■", name: "Control" },
  set: { glyph: "=", name: "Value set" },
  signal: { glyph: "▲", name: "Signal" },
  note: { glyph: "⚑", name: "Note" },
  bookmark: { glyph: "⚐", name: "Bookmark" },
  reload: { glyph: "↻", name: "Reload" },
};

/** @param {Show} show */
export function timeline(show) {
  const {
    state,
    timeline: { start, end, playing, speed },
  } = show;
  const marks = marksOf(show);
  const t = ui.scrub ?? state.t;
  const speeds = [...new Set([...SPEEDS, speed])].map((each) => h("option", { key: each, value: each }, `${each}×`));
  const onchange = (/** @type {Event} */ event) => setSpeed(Number(fieldOf(event).value));
  const kinds = Object.entries(MARKS).filter(([kind]) => marks.some(({ type }) => type === kind));
  return h(
    "footer",
    { "aria-label": "Timeline" },
    iconButton("start", "Rewind to the start", { disabled: state.t <= start, onclick: () => seek(start) }),
    iconButton("back", `Rewind ${HOP} seconds`, { disabled: state.t <= start, onclick: () => seek(state.t - HOP) }),
    h(
      "button",
      { class: "primary play", disabled: state.ended, onclick: () => playOrPause(show) },
      icon(playing ? "pause" : "play"),
      playing ? "Pause" : "Play",
    ),
    iconButton("step", "Step a second", { disabled: state.ended, onclick: () => step(show, 1) }),
    h("select", { "aria-label": "Speed", value: speed, onchange }, speeds),
    h("span", { class: "now", role: "timer" }, clock(t), h("small", {}, `.${Math.round(t * 10) % 10}`)),
    h("div", { class: "track" }, markBar(show, marks), slider(show, t)),
    h("span", { class: "quiet" }, clock(end)),
    h(
      "ul",
      { class: "key" },
      kinds.map(([kind, { glyph, name }]) => h("li", {}, h("span", { "data-type": kind }, glyph), name)),
    ),
    reviewButtons(show),
  );
}

/**
 * The play's marks and the instructor's notes, in order of time.
 * @param {Show} show
 * @returns {Mark[]}
 */
function marksOf({ timeline: { marks, notes, start } }) {
  const pins = notes
    .filter(({ t }) => t >= start)
    .map(({ t, text }) => ({ t, type: text ? "note" : "bookmark", id: text ?? "" }));
  return [...marks, ...pins].sort((one, other) => one.t - other.t);
}

/**
 * The play goes back when the handle is let go, since each rewind is a load and a replay.
 * @param {Show} show
 * @param {number} t
 */
function slider({ state, timeline: { start, end } }, t) {
  const onchange = async (/** @type {Event} */ event) => {
    await seek(Number(fieldOf(event).value));
    update({ scrub: null });
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    seek(t + way * HOP);
  };
  return h("input", {
    type: "range",
    "aria-label": "Story time",
    "aria-valuetext": clock(t),
    min: start,
    max: end,
    step: 0.1,
    value: t,
    onpointerdown: () => setPlaying(false),
    // A handle that is put back where it was gives no `change`.
    onpointerup: (/** @type {Event} */ event) => Number(fieldOf(event).value) === state.t && update({ scrub: null }),
    oninput: (/** @type {Event} */ event) => update({ scrub: Number(fieldOf(event).value) }),
    onchange,
    onkeydown,
  });
}

/**
 * The marks are one stop for Tab, at the latest that has come. The arrows then go from one to the next.
 * @param {Show} show
 * @param {Mark[]} marks
 */
function markBar(show, marks) {
  const latest = Math.max(
    0,
    marks.findLastIndex(({ t }) => t <= show.state.t),
  );
  const first = Math.max(0, Math.min(latest - MARK_LIMIT / 2, marks.length - MARK_LIMIT));
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const all = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
    const at = all.findIndex((button) => button === event.target);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: all.length - 1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    all[next]?.focus();
  };
  const drawn = marks.slice(first, first + MARK_LIMIT).map((each, index) => mark(show, each, first + index === latest));
  return h("div", { role: "toolbar", "aria-label": "Marks", onkeydown }, drawn);
}

/**
 * @param {Show} show
 * @param {Mark} mark
 * @param {boolean} isTabStop
 */
function mark({ state, timeline: { start, end } }, { t, type, id }, isTabStop) {
  const left = `${(100 * (t - start)) / Math.max(end - start, 0.1)}%`;
  const title = `${clock(t)} ${MARKS[type].name} ${id}`.trim();
  const attributes = {
    class: "mark",
    "data-type": type,
    "data-ahead": t > state.t,
    tabindex: isTabStop ? 0 : -1,
    title,
    "aria-label": title,
  };
  return h("button", { ...attributes, style: { left }, onclick: () => seek(t) }, MARKS[type].glyph);
}
