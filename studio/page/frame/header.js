// The bar along the top: the story, how it is being directed, and what that has cost so far.

/** @import { Show } from "../core/types.js" */
import { h } from "../core/dom.js";
import { counted, fixed } from "../core/format.js";
import { update } from "../core/store.js";

/** @param {Show} show */
export function header({ story, setup, edition }) {
  const { violations, directions, intrusiveness } = setup.summary;
  const advice = "Make a copy to edit with: callboard new DIR --from STORY";
  return h(
    "header",
    {},
    h("img", { src: "icon.svg", alt: "Callboard", width: 24, height: 24 }),
    h("h1", {}, story.title || "Untitled"),
    h(
      "span",
      { class: "origin", title: !edition.watched && advice },
      edition.watched ? "Reloads when you save" : "Built in",
    ),
    h(
      "ul",
      { class: "totals", "aria-label": "Totals so far" },
      h("li", {}, counted(directions, "direction")),
      h("li", {}, `intrusiveness ${fixed(intrusiveness, 2)}`),
      h("li", {}, counted(violations, "missed deadline")),
    ),
    h(
      "button",
      { onclick: () => update({ dialog: "restart" }) },
      `Director: ${setup.director} · seed ${setup.seed} · Restart…`,
    ),
    h("button", { onclick: () => update({ dialog: "help" }) }, "Help"),
  );
}
