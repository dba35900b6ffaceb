// One plot point in full: what it waits for, who is cast in it, and what the director has done about it.

/** @import { Candidate, Point, Show } from "../core/types.js" */
import { attempt, confirmIfErasing } from "../core/actions.js";
import { detail } from "../core/details.js";
import { h } from "../core/dom.js";
import { clock, label, percent, shortSource } from "../core/format.js";
import { entriesOf, lookUp } from "../core/store.js";
import { aside, icon, section } from "../core/widgets.js";
import { decision } from "./decision.js";
import { riskHistory } from "./risk.js";
import { progressOf, statusText } from "./standing.js";

/** @type {Record<string, string>} */
const REASONS = {
  predicted: "a miss was foreseen",
  violated: "the deadline had passed",
  timer: "time was short",
  external: "it was asked for",
};

/**
 * @param {Show} show
 * @param {Point} point
 */
export function pointInFull(show, point) {
  const progress = progressOf(show, point);
  return h(
    "div",
    { key: point.id, class: "sheet ruled", role: "region", "aria-label": "Plot point", tabindex: 0 },
    h(
      "div",
      { class: "heading" },
      h("h2", {}, point.id),
      h("span", { class: "spring" }, statusText(show, progress)),
      h("span", { class: "quiet", title: point.source }, shortSource(point.source)),
    ),
    preconditions(show, point),
    facts(show, point),
    progress.status === "open" && way(point),
    decision(show, point),
    riskHistory(show, point),
    directionsGiven(show, point),
    show.setup.director === "external" && progress.status === "open" && candidates(show, point),
  );
}

/**
 * @param {Show} show
 * @param {Point} point
 */
function preconditions(show, point) {
  if (point.when.length === 0) return aside("It has no preconditions.");
  const isOpen = progressOf(show, point).status === "open";
  const tested = isOpen ? detail("why", { about: point.id })?.preconditions : undefined;
  const forecast = isOpen ? entriesOf(show, "forecast").findLast((entry) => entry.point === point.id) : undefined;
  const precondition = (/** @type {string} */ text, /** @type {number} */ index) => {
    const holds = tested?.[index]?.holds;
    const verdict = { role: "img", "aria-label": holds ? "holds" : "fails", class: holds ? "good" : "bad" };
    return h(
      "li",
      {},
      holds === undefined
        ? h("span", { key: "untested", class: "bullet" })
        : h("span", verdict, icon(holds ? "tick" : "cross")),
      h("code", {}, text),
      forecast?.blame === text &&
        forecast.risk > 0 &&
        h("span", { class: "tag bad" }, `likely to fail first: ${percent(forecast.risk)} risk`),
    );
  };
  return h("ul", { class: "preconditions", "aria-label": "Preconditions" }, point.when.map(precondition));
}

/**
 * @param {Show} show
 * @param {Point} point
 */
function facts(show, point) {
  const { status } = progressOf(show, point);
  const inMind = status === "open" ? detail("why", { about: point.id })?.castings.at(0)?.roles : undefined;
  const role = (/** @type {string} */ role) => {
    const [holder, likely] = [lookUp(show.state.cast, role), lookUp(inMind, role)];
    return `${role}: ${holder ? label(show, holder) : likely ? `probably ${label(show, likely)}` : "not cast"}`;
  };
  const isWaiting = status === "waiting";
  const pairs = [
    ["Cast", point.roles.map(role).join(", ")],
    ["After", isWaiting && point.after.join(", ")],
    ["After any of", isWaiting && point.after_any.join(", ")],
    ["Due within", isWaiting && point.within !== null && clock(point.within)],
    ["Rules out", point.excludes.join(", ")],
  ];
  return h(
    "dl",
    { class: "pairs" },
    pairs.flatMap(([name, value]) => (value ? [h("dt", {}, name), h("dd", {}, value)] : [])),
  );
}

/**
 * The deeds that would bring the point about.
 * @param {Point} point
 */
function way(point) {
  const steps = detail("why", { about: point.id })?.way ?? [];
  const item = (/** @type {typeof steps[number]} */ { text, seconds }) =>
    h("li", {}, h("span", { class: "time" }, clock(seconds)), h("span", {}, text));
  return steps.length > 0 && section("The way", h("ul", { class: "dated", "aria-label": "The way" }, steps.map(item)));
}

/**
 * @param {Show} show
 * @param {Point} point
 */
function directionsGiven(show, point) {
  const given = entriesOf(show, "direction").filter((entry) => entry.point === point.id);
  const item = (/** @type {typeof given[number]} */ { t, id, about, intrusiveness, reason }) =>
    h(
      "li",
      {},
      h("span", { class: "time" }, clock(t)),
      h("span", {}, h("b", {}, id), ` ${aboutWhom(show, about)} at ${intrusiveness}, as ${REASONS[reason] ?? reason}`),
      show.state.directions.some((each) => each.id === id && each.given === t) &&
        h("span", { class: "tag" }, "under way"),
    );
  return given.length > 0 && section("Directions given", h("ul", { class: "dated" }, given.toReversed().map(item)));
}

/**
 * Under the `external` director, the user is the director.
 * @param {Show} show
 * @param {Point} point
 */
function candidates(show, point) {
  const offered = detail("candidates")?.candidates.filter((each) => each.point === point.id) ?? [];
  const item = (/** @type {Candidate} */ { id, helps, about, intrusiveness }) =>
    h(
      "li",
      { key: `${id} ${helps}` },
      h(
        "button",
        {
          "aria-label": `Give ${id}`,
          onclick: () => confirmIfErasing(() => attempt("give", { id, point: point.id, helps })),
        },
        "Give",
      ),
      h("span", { title: helps }, h("b", {}, id), ` ${aboutWhom(show, about)} at ${intrusiveness}`),
    );
  return section(
    "Directions you can give",
    offered.length > 0 ? h("ul", { class: "dated" }, offered.map(item)) : aside("None applies now."),
  );
}

/**
 * @param {Show} show
 * @param {string[]} about
 */
function aboutWhom(show, about) {
  return about.length > 0 ? `(${about.map((id) => label(show, id)).join(", ")})` : "";
}
