// Giving a character an order.

/** @import { Character, Events, Show, Story } from "../core/types.js" */
import { confirmIfErasing } from "../core/actions.js";
import { h } from "../core/dom.js";
import { clock, label, sentence } from "../core/format.js";
import { call } from "../core/socket.js";
import { entriesOf, ui, update } from "../core/store.js";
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
  const give = async (/** @type {FormData} */ fields) => {
    try {
      await call("direct", { who: who.id, order: fields.get("order"), urgent: fields.has("urgent") });
      update({ orderReply: "" });
    } catch (error) {
      update({ orderReply: sentence(/** @type {Error} */ (error).message) });
    }
  };
  const onsubmit = submitting((fields) => confirmIfErasing(() => give(fields)));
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
    outcome(show, who, orders),
  );
}

/**
 * What has come of the orders: one that is well formed can still be turned down, at once or later.
 * @param {Show} show
 * @param {Character} who
 * @param {string[]} orders
 */
function outcome(show, who, orders) {
  const refusal = ui.orderReply || failure(show, who);
  return h(
    "output",
    {},
    refusal && h("span", { class: "bad" }, refusal, " "),
    orders.length > 0 && h("span", { class: "quiet" }, `Orders in hand: ${orders.join(", then ")}.`),
  );
}

/**
 * Why the latest order that was given to someone here has failed, if it has.
 * @param {Show} show
 * @param {Character} who
 */
function failure(show, who) {
  const given = entriesOf(show, "order").findLast(({ id }) => id === who.id);
  if (!given) return "";
  const written = given.words?.slice(given.words.lastIndexOf(": ") + 2) ?? "";
  const [operator, since] = [written.split("(")[0].trim(), { ...show, log: show.log.slice(show.log.indexOf(given)) }];
  const isIt = (/** @type {Events["direction_failed"]} */ failed) =>
    failed.who === who.id && failed.order === operator && !failed.direction;
  const failed = entriesOf(since, "direction_failed").find(isIt);
  return failed ? sentence(`at ${clock(failed.t)}, ${written} was not carried out: ${failed.why}`) : "";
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
