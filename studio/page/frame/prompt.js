// The box for a player's typed commands.

/** @import { Show, View } from "../core/types.js" */
import { command } from "../core/actions.js";
import { detail } from "../core/details.js";
import { classes, h } from "../core/dom.js";
import { capitalised, label } from "../core/format.js";
import { playerOf, ui, update } from "../core/store.js";
import { fieldOf, iconButton, submitting } from "../core/widgets.js";
import { choices } from "./choices.js";

/** @type {string[]} */
const history = [];
/** The entry of the history that is in the box, or its length for a new command. */
let recalled = 0;

/** @param {Show} show */
export function prompt(show) {
  const player = playerOf(show);
  if (player === undefined) return null;
  const onsubmit = submitting((fields, form) => {
    const text = String(fields.get("text")).trim();
    if (!text) return;
    recalled = history.push(text);
    /** @type {HTMLInputElement} */ (form.elements.namedItem("text")).value = "";
    command(show, text);
  });
  const view = detail("view", { who: player });
  const isLong = ui.reply.includes("\n");
  const placeholder = show.seat
    ? "Type a command, or “help”"
    : "Type a command, such as “look”, “hint” or “help”, or click the map";
  return h(
    "form",
    { class: "input-bar prompt", onsubmit },
    thoughts(view),
    choices(show, view),
    h(
      "output",
      { class: classes("reply", isLong && "long", ui.isReplyTabular && "tabular"), tabindex: isLong && 0 },
      ui.reply,
    ),
    isLong && iconButton("cross", "Put this away", { key: "dismiss", onclick: () => update({ reply: "" }) }),
    speaker(show, player),
    h("input", {
      id: "command",
      name: "text",
      "aria-label": "Command",
      placeholder,
      autocomplete: "off",
      maxlength: 2000,
      onkeydown,
    }),
    h("button", {}, "Do"),
  );
}

/**
 * @param {Show} show
 * @param {string} player
 */
function speaker(show, player) {
  if (show.state.players.length === 1) return h("label", { for: "command" }, label(show, player));
  const onchange = (/** @type {Event} */ event) => update({ player: fieldOf(event).value, reply: "" });
  const options = show.state.players.map((id) => h("option", { value: id }, label(show, id)));
  return h("select", { "aria-label": "Player", value: player, onchange }, options);
}

/**
 * What a player can read of the mind that they are inside, numbered as their commands refer to it.
 * @param {View | undefined} view
 */
function thoughts(view) {
  if (!view?.possessed) return null;
  const thought = (/** @type {{text: string, running: boolean}} */ { text, running }, /** @type {number} */ index) =>
    h("span", {}, h("kbd", {}, String(index + 1)), text, running && " (doing this)");
  return h(
    "p",
    { class: "thoughts" },
    h("b", {}, `${capitalised(view.possessed.name)} thinks:`),
    view.possessed.thoughts.map(thought),
  );
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!way) return;
  event.preventDefault();
  recalled = Math.min(history.length, Math.max(0, recalled + way));
  fieldOf(event).value = history[recalled] ?? "";
}
