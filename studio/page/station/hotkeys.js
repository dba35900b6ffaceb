// The keys that a story gives its controls. One of several characters, such as `12`, is typed in turn.

/** @import { Control } from "../core/types.js" */
import { press } from "../core/actions.js";
import { ui, update } from "../core/store.js";

/** How long a key that might be the start of a longer one waits for the rest. */
const PATIENCE_MILLISECONDS = 700;

let timer = 0;

/**
 * @param {Control[]} controls
 * @param {string} key As a keyboard event names it.
 * @returns {boolean} Whether it was meant for a control.
 */
export function takeHotKey(controls, key) {
  const isPending = ui.typedKeys !== "";
  if (isPending && (key === "Enter" || key === "Escape")) {
    settle(controls, key === "Enter" ? ui.typedKeys : "");
    return true;
  }
  if ([...key].length > 1) return false;
  const typedKeys = ui.typedKeys + key.toLowerCase();
  const begun = controls.filter((control) => keyOf(control)?.startsWith(typedKeys));
  if (begun.length === 0) {
    if (!isPending) return false;
    // A slip in a number must not press two controls, but a letter after a number is a key of its own.
    const isSlip = /^\d+$/.test(typedKeys);
    settle(controls, isSlip ? "" : ui.typedKeys);
    return isSlip || takeHotKey(controls, key);
  }
  if (begun.every((control) => keyOf(control) === typedKeys)) {
    settle(controls, typedKeys);
  } else {
    clearTimeout(timer);
    timer = setTimeout(() => settle(controls, typedKeys), PATIENCE_MILLISECONDS);
    update({ typedKeys });
  }
  return true;
}

/** @param {Control} control */
export function keyOf({ key }) {
  return key?.toLowerCase();
}

/**
 * @param {Control[]} controls
 * @param {string} typed
 */
function settle(controls, typed) {
  clearTimeout(timer);
  update({ typedKeys: "" });
  const control = controls.find((each) => typed !== "" && keyOf(each) === typed);
  if (control) press(control);
}
