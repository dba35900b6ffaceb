// Giving a character an order.

/** @import { Character, Show, Story } from "../core/types.js" */
import { h } from "../core/dom.js";
import { label, sentence } from "../core/format.js";
import { call } from "../core/socket.js";
import { ui, update } from "../core/store.js";
import { fieldOf, submitting } from "../core/widgets.js";

/** An operator of the standard library that takes a room. */
const EXAMPLE = "visit";

/** @type {WeakMap<Story, import("../core/dom.js").Spec>} */
const suggestionLists = new WeakMap();

/**
 * @param {Show} show
 * @param {Character} who
 * @param {string[]} orders Those that they have already.
 */
export function orderForm(show, who, orders) {
  const onsubmit = submitting(async (fields) => {
    try {
      await call("direct", { who: who.id, order: fields.get("order"), urgent: fields.has("urgent") });
      update({ orderReply: "" });
    } catch (error) {
      update({ orderReply: sentence(/** @type {Error} */ (error).message) });
    }
  });
  const example = show.story.operators.some(({ id }) => id === EXAMPLE) && show.story.map.rooms.at(0);
  const placeholder = example ? `Such as ${EXAMPLE}(${example.id})` : "An operator, with any arguments";
  return h(
    "form",
    { class: "input-bar order", onsubmit },
    h("label", { for: "order" }, `Direct ${label(show, who.id)}`),
    h("input", {
      id: "order",
      name: "order",
      list: "operators",
      required: true,
      autocomplete: "off",
      placeholder,
      oninput,
    }),
    suggestions(show.story),
    h("label", { class: "check" }, h("input", { type: "checkbox", name: "urgent" }), "Urgent"),
    h("button", {}, "Give"),
    h(
      "output",
      { class: ui.orderReply ? "bad" : "quiet" },
      ui.orderReply || (orders.length > 0 && `Orders in hand: ${orders.join(", then ")}.`),
    ),
  );
}

/** @param {Story} story */
function suggestions(story) {
  const written = (/** @type {Story["operators"][number]} */ { id, parameters }) =>
    parameters.length > 0 ? `${id}(${parameters.map(({ name }) => name).join(", ")})` : id;
  const list =
    suggestionLists.get(story) ??
    h(
      "datalist",
      { id: "operators" },
      story.operators
        .map(written)
        .sort()
        .map((text) => h("option", {}, text)),
    );
  suggestionLists.set(story, list);
  return list;
}

/**
 * Selects a suggestion's parameters as it is taken, so that typing replaces them.
 * @param {InputEvent} event
 */
function oninput(event) {
  const field = fieldOf(event);
  const isSuggestion = !event.inputType || event.inputType === "insertReplacementText";
  if (isSuggestion && field.value.endsWith(")"))
    field.setSelectionRange(field.value.indexOf("(") + 1, field.value.length - 1);
}
