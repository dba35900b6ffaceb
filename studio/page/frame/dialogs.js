// The help, the form that starts the story again, and the other dialogs.

/** @import { Spec } from "../core/dom.js" */
/** @import { Show } from "../core/types.js" */
import { attempt } from "../core/actions.js";
import { h } from "../core/dom.js";
import { clock } from "../core/format.js";
import { ui, update } from "../core/store.js";
import { aside, iconButton, submitting } from "../core/widgets.js";
import { noteForm } from "./review.js";
import { seatLinks } from "./seats.js";

const HELP = [
  ["Space", "Play or pause"],
  [". and ,", "Step a second forward or back"],
  ["> and <", "Step a tenth of a second"],
  ["] and [", "Faster, slower"],
  ["/", "Search the operator's controls, or if there are none, type a command"],
  ["B and N", "Make a bookmark, or write a note, for the review"],
  ["Esc", "Leave a text box, so that these keys work again"],
  ["Click the floor", "Walk the player there. With the keyboard, Tab to a room's name and press Enter"],
  ["Click a person", "See their mind, and give them an order"],
  ["Drag a square", "Move a tracked person. With the keyboard, Tab to them and use the arrows"],
  ["Drag, scroll", "Move and zoom the map"],
  ["The timeline's marks", "Tab to them, choose one with the arrows, and press Enter to go there"],
  ["The timeline", "Go back to any moment. What followed is kept until you play on or do something"],
];

/** @param {Show} show */
export function dialogs(show) {
  if (ui.dialog === "help") return dialog("Keys and gestures", help());
  if (ui.dialog === "note") return dialog(`A note at ${clock(ui.noteTime)}`, noteForm(show, close));
  if (ui.dialog === "seats") return dialog("Seats", seatLinks());
  if (ui.dialog === "confirm" && ui.drastic) return dialog(ui.drastic.label, confirmation(ui.drastic));
  return ui.dialog === "restart" && dialog("Start again", restart(show));
}

function close() {
  update({ dialog: null, ...(ui.dialog === "restart" && { reply: "" }) });
}

/**
 * @param {string} heading
 * @param {Spec} body
 */
function dialog(heading, body) {
  const after = (/** @type {HTMLDialogElement} */ element) => element.open || element.showModal();
  return h(
    "dialog",
    { key: heading, "aria-label": heading, after, oncancel: close, onclose: close },
    h("h2", {}, heading),
    body,
    iconButton("cross", "Close", { onclick: close }),
  );
}

/**
 * Cancel has the focus, so that the rest of a word typed by mistake, with its Space or Enter, does no harm.
 * @param {{warning: string, act: () => void}} drastic
 */
function confirmation({ warning, act }) {
  const onclick = () => {
    close();
    act();
  };
  return h(
    "div",
    { class: "fields" },
    h("p", {}, warning),
    h(
      "div",
      { class: "buttons" },
      h("button", { autofocus: true, onclick: close }, "Cancel"),
      h("button", { class: "primary drastic", onclick }, "Confirm"),
    ),
  );
}

function help() {
  return h(
    "dl",
    { class: "pairs" },
    HELP.flatMap(([keys, meaning]) => [h("dt", {}, keys), h("dd", {}, meaning)]),
  );
}

/** @param {Show} show */
function restart({ setup }) {
  const onsubmit = submitting((fields) => {
    // A seed that is too long for this form's numbers is kept by leaving it out.
    const seed = fields.get("seed") === setup.seed ? undefined : Number(fields.get("seed"));
    attempt("studio.restart", { seed, director: fields.get("director") });
    close();
  });
  const directors = setup.directors.map((name) => h("option", {}, name));
  return h(
    "form",
    { class: "fields", onsubmit },
    h("label", {}, "Director", h("select", { name: "director", value: setup.director }, directors)),
    h(
      "label",
      {},
      "Seed",
      h("input", {
        name: "seed",
        value: setup.seed,
        required: true,
        inputmode: "numeric",
        pattern: `\\d{1,15}|${setup.seed}`,
      }),
    ),
    aside("The same seed and inputs give the same play. The timeline is cleared."),
    h("button", { class: "primary" }, "Restart"),
  );
}
