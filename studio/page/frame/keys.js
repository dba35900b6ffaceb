// The keys that work anywhere but in a text box. A story's hot keys come before the studio's own.

/** @import { Show } from "../core/types.js" */
import { SPEEDS, playOrPause, seek, setSpeed, step } from "../core/actions.js";
import { present, ui, update } from "../core/store.js";
import { takeHotKey } from "../station/hotkeys.js";
import { beginSearch } from "../station/search.js";
import { beginNote, bookmark } from "./review.js";

/** @type {Record<string, (show: Show) => unknown>} */
const KEYS = {
  " ": playOrPause,
  ".": (show) => step(show, 1),
  ">": (show) => step(show, 0.1),
  ",": ({ state }) => seek(state.t - 1),
  "<": ({ state }) => seek(state.t - 0.1),
  "]": ({ timeline }) => setSpeed(SPEEDS.find((speed) => speed > timeline.speed) ?? timeline.speed),
  "[": ({ timeline }) => setSpeed(SPEEDS.findLast((speed) => speed < timeline.speed) ?? timeline.speed),
  "/": ({ story }) => (story.controls.length > 0 ? beginSearch() : document.getElementById("command")?.focus()),
  b: bookmark,
  n: beginNote,
  "?": () => update({ dialog: "help" }),
};

export function listenForKeys() {
  document.addEventListener("keydown", onKey);
  // A button that kept the focus after a click would be pressed again by the space bar, when a pause was meant.
  document.addEventListener("click", ({ detail }) => {
    if (detail > 0) /** @type {?HTMLElement} */ (document.querySelector("button:focus, [type=checkbox]:focus"))?.blur();
  });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [show, target] = [present(), /** @type {HTMLElement} */ (event.target)];
  if (!show || ui.dialog || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (target.matches("input:not([type=checkbox], [type=range])")) {
    if (event.key === "Escape") target.blur();
    return;
  }
  // The other keys move the clock, which is the instructor's.
  if (show.seat && event.key !== "/") return;
  if (event.key === " " && target.matches("button, summary, [type=checkbox]")) return;
  if (!event.repeat && takeHotKey(show.story.controls, event.key)) {
    event.preventDefault();
  } else if (Object.hasOwn(KEYS, event.key)) {
    event.preventDefault();
    KEYS[event.key](show);
  }
}
