// The operator's station, built from the controls that the story declares.

/** @import { Control, Show } from "../core/types.js" */
import { attempt, press } from "../core/actions.js";
import { classes, h } from "../core/dom.js";
import { entriesOf, ui, update } from "../core/store.js";
import { aside, fieldOf, submitting, toggle } from "../core/widgets.js";
import { keyOf } from "./hotkeys.js";
import { performers } from "./performer.js";

/** A group with more controls than this is a list to be searched. */
const LONG_GROUP = 12;

/** @param {Show} show */
export function stationPanel(show) {
  const groups = [...Map.groupBy(show.story.controls, ({ group }) => group || "Controls")];
  const [short, long] = [false, true].map((isLong) =>
    groups.filter(([, { length }]) => length > LONG_GROUP === isLong),
  );
  const latest = entriesOf(show, "control").at(-1)?.id;
  const group = (/** @type {[string, Control[]]} */ [name, controls]) =>
    h(
      "section",
      { key: name, "aria-label": name },
      h("h3", {}, name),
      h(
        "div",
        {},
        controls.map((control) => button(control, latest)),
      ),
    );
  return h(
    "div",
    { class: "station" },
    performers(show),
    h("div", { class: "groups" }, tracking(show), short.map(group)),
    long.length > 0 && searchable(long, latest),
  );
}

/**
 * @param {Control} control
 * @param {string | undefined} latest The one that was pressed last.
 */
function button(control, latest) {
  const { id, label, key } = control;
  const kinds = classes(
    "control",
    id === latest && "latest",
    ui.typedKeys !== "" && keyOf(control) === ui.typedKeys && "pending",
  );
  return h(
    "button",
    { key: id, type: "button", class: kinds, title: label, "data-id": id, onclick: () => press(id) },
    key && h("kbd", {}, key),
    label,
  );
}

/**
 * @param {[string, Control[]][]} groups
 * @param {string | undefined} latest
 */
function searchable(groups, latest) {
  const [name, all] = [groups.map(([group]) => group).join(" and "), groups.flatMap(([, controls]) => controls)];
  const found = search(all, ui.search);
  const onsubmit = submitting(() => {
    if (ui.search.trim() === "" || found.length === 0) return;
    press(found[0].id);
    // The hot keys work again at once.
    document.getElementById("search")?.blur();
    update({ search: "" });
  });
  const oninput = (/** @type {Event} */ event) => update({ search: fieldOf(event).value });
  const placeholder = `Search ${all.length}; Enter presses the first`;
  return h(
    "form",
    { class: "searchable", "aria-label": name, onsubmit },
    h(
      "div",
      { class: "heading" },
      h("h3", {}, name),
      h("input", {
        id: "search",
        type: "search",
        "aria-label": `Search ${name}`,
        placeholder,
        autocomplete: "off",
        value: ui.search,
        oninput,
      }),
    ),
    h(
      "div",
      { class: "found" },
      found.length > 0 ? found.map((control) => button(control, latest)) : aside("None has those words."),
    ),
  );
}

/**
 * The controls that have a word beginning with each of the words typed, with an exact match first.
 * @param {Control[]} controls
 * @param {string} text
 */
function search(controls, text) {
  const wordsIn = (/** @type {string} */ phrase) =>
    phrase
      .toLowerCase()
      .replace(/['’]/g, "")
      .split(/[^\p{L}\p{N}]+/u)
      .filter(Boolean);
  const typed = wordsIn(text);
  const names = (/** @type {Control} */ { id, label, key }) => [id, label, key ?? ""].map(wordsIn);
  const isExact = (/** @type {Control} */ control) =>
    Number(names(control).some((name) => name.join() === typed.join()));
  const found = controls.filter((control) =>
    typed.every((start) =>
      names(control)
        .flat()
        .some((word) => word.startsWith(start)),
    ),
  );
  return typed.length > 0 ? found.toSorted((one, other) => isExact(other) - isExact(one)) : found;
}

/**
 * Who moves the people that a tracking system would.
 * @param {Show} show
 */
function tracking({ story, setup, timeline }) {
  const choose = (/** @type {boolean} */ simulated) => () => {
    const isWanted =
      simulated !== setup.simulated && (timeline.end === 0 || confirm("This starts the story again. Go on?"));
    if (isWanted) attempt("studio.restart", { simulated });
  };
  return (
    story.hosted.length > 0 &&
    h(
      "section",
      { "aria-label": "Tracked people" },
      h("h3", {}, "Tracked"),
      h(
        "div",
        {},
        h(
          "div",
          { class: "segments" },
          toggle("I drag them", !setup.simulated, choose(false)),
          toggle("Simulated", setup.simulated, choose(true)),
        ),
        h("span", { class: "quiet" }, "They are the squares on the map."),
      ),
    )
  );
}
