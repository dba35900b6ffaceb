// The bar along the top: the story, how it is being directed, and what that has cost so far.

/** @import { Show } from "../core/types.js" */
import { h } from "../core/dom.js";
import { clock, counted, fixed, label } from "../core/format.js";
import { update } from "../core/store.js";

/** @param {Show} show */
export function header({ story, setup, edition }) {
  const { violations, directions, intrusiveness } = setup.summary;
  const advice = "Make a copy to edit with: callboard new DIR --from STORY";
  return h(
    "header",
    {},
    masthead(story),
    h(
      "span",
      { class: "origin", title: !edition.watched && advice },
      edition.watched ? "Reloads when you save" : "Built in",
    ),
    recording(setup),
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
    h("button", { onclick: () => update({ dialog: "seats" }) }, "Seats…"),
    h("button", { onclick: () => update({ dialog: "help" }) }, "Help"),
  );
}

/**
 * The same for a trainee or a screen.
 * @param {Show} show
 */
export function seatHeader(show) {
  return h(
    "header",
    {},
    masthead(show.story),
    h("strong", { class: "seat-name" }, show.seat?.who ? `You are ${seatName(show)}` : seatName(show)),
    recording(show.setup),
    h("span", { class: "now", role: "timer" }, clock(show.state.t)),
  );
}

/** @param {Show} show */
export function seatName(show) {
  return show.seat?.who ? label(show, show.seat.who) : "Screen";
}

/** @param {Show["story"]} story */
function masthead({ title }) {
  return [h("img", { src: "icon.svg", alt: "Callboard", width: 24, height: 24 }), h("h1", {}, title || "Untitled")];
}

/** @param {Show["setup"]} setup */
function recording(setup) {
  return h("span", { key: "recording", class: "recording", role: "status" }, setup.recording && "Recording");
}
