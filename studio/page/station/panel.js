// The operator's station, built from the controls that the story declares.

/** @import { Control, Show } from "../core/types.js" */
import { attempt, press } from "../core/actions.js";
import { classes, h } from "../core/dom.js";
import { entriesOf, ui } from "../core/store.js";
import { aside, submitting, toggle } from "../core/widgets.js";
import { keyOf } from "./hotkeys.js";
import { performers } from "./performer.js";
import { search, searchBox } from "./search.js";

/** A group with more controls than this is a list to be searched. */
const LONG_GROUP = 12;

/** @param {Show} show */
function groupsOf({ story }) {
  return [...Map.groupBy(story.controls, ({ group }) => group || "Controls")];
}

/** @param {Show} show */
export function hasLongGroup(show) {
  return groupsOf(show).some(([, { length }]) => length > LONG_GROUP);
}

/** @param {Show} show */
export function stationPanel(show) {
  const groups = groupsOf(show);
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
    groups.length > 0 && searchable(show.story.controls, long, latest),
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
    control.confirm && "drastic",
    id === latest && "latest",
    ui.typedKeys !== "" && keyOf(control) === ui.typedKeys && "pending",
  );
  return h(
    "button",
    { key: id, type: "button", class: kinds, title: label, "data-id": id, onclick: () => press(control) },
    key && h("kbd", {}, key),
    h("span", {}, label),
  );
}

/**
 * The search, which finds any control. Until something is typed, it lists the long groups.
 * @param {Control[]} controls
 * @param {[string, Control[]][]} groups
 * @param {string | undefined} latest
 */
function searchable(controls, groups, latest) {
  const name = groups.map(([group]) => group).join(" and ") || "Search";
  const isSearching = ui.search.trim() !== "";
  const found = isSearching ? search(controls, ui.search) : groups.flatMap(([, listed]) => listed);
  const onsubmit = submitting(() => {
    // The last letters may have been typed since this was drawn.
    const [first] = search(controls, ui.search);
    if (!first) return;
    // The hot keys work again at once.
    document.getElementById("search")?.blur();
    press(first);
  });
  return h(
    "form",
    { class: "searchable", "aria-label": name, onsubmit },
    h("div", { class: "heading" }, h("h3", {}, name), searchBox()),
    h(
      "div",
      { class: "found" },
      found.map((control) => button(control, latest)),
      isSearching && found.length === 0 && aside("None has those words."),
    ),
  );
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
          { class: "segments", title: "They are the squares on the map" },
          toggle("I drag them", !setup.simulated, choose(false)),
          toggle("Simulated", setup.simulated, choose(true)),
        ),
      ),
    )
  );
}
