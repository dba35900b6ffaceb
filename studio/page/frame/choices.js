// The choices that a dialogue is offering the player.

/** @import { Show, View } from "../core/types.js" */
import { command } from "../core/actions.js";
import { h } from "../core/dom.js";

/**
 * A button for each choice. One that is not available is shown too, but only to the writer.
 * @param {Show} show
 * @param {View | undefined} view
 */
export function choices(show, view) {
  if (!view?.choices.length) return null;
  const button = (/** @type {View["choices"][0]} */ { text, available }, /** @type {number} */ index) => {
    const number = String(index + 1);
    const onclick = () => command(show, number);
    if (show.seat && !available) return null;
    return h("button", { type: "button", disabled: !available, onclick }, h("kbd", {}, number), text);
  };
  return h("div", { class: "choices", role: "group", "aria-label": "Choices" }, view.choices.map(button));
}
