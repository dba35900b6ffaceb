// A mind's live tree of options, with the force and weight of each.

/** @import { Spec } from "../core/dom.js" */
/** @import { Choice, Option } from "../core/types.js" */
import { classes, h } from "../core/dom.js";
import { plain } from "../core/format.js";
import { ui, update } from "../core/store.js";
import { aside, bar, checkbox, icon } from "../core/widgets.js";

/** Why an option is out of the draw. */
const REMOVALS = { none: "in the draw", no_weight: "no weight", lower_force: "lower force", low_weight: "outweighed" };
/** A choice with no more options than this shows them all. */
const FEW = 10;

/** @param {Choice[] | undefined} choices Outermost first. */
export function optionTree(choices) {
  if (!choices) return null;
  if (choices.length === 0) return aside("There is no choice to make just now.");
  const hidden = choices.flatMap(({ options }) => options.filter((option) => isSpare(option, options))).length;
  const heads = ["Option", "Force", "Weight", "Standing"].map((text) => h("th", { scope: "col" }, text));
  return [
    h("table", { class: "options" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows(choices, 0))),
    hidden > 0 &&
      checkbox(`Show ${hidden} more that have no weight`, ui.showsWeightless, (showsWeightless) =>
        update({ showsWeightless }),
      ),
  ];
}

/**
 * The first choice, with those inside it under its running option; then any that run beside it.
 * @param {Choice[]} choices
 * @param {number} depth
 * @returns {Spec[]}
 */
function rows([first, ...rest], depth) {
  if (!first) return [];
  const running = first.options.find((option) => option.running);
  const isInside = (/** @type {Choice} */ { path }) =>
    running !== undefined && first.path.every((name, at) => path[at] === name);
  const heaviest = Math.max(...first.options.map(({ weight }) => weight), 1e-9);
  const shown = first.options.filter((option) => ui.showsWeightless || !isSpare(option, first.options));
  return [
    ...shown.flatMap((option) => [
      row(option, heaviest, depth),
      ...(option === running ? rows(rest.filter(isInside), depth + 1) : []),
    ]),
    ...rows(
      rest.filter((choice) => !isInside(choice)),
      depth,
    ),
  ];
}

/**
 * @param {Option} option
 * @param {Option[]} among
 */
function isSpare({ removed_for, running }, among) {
  return removed_for === "no_weight" && !running && among.length > FEW;
}

/**
 * @param {Option} option
 * @param {number} heaviest
 * @param {number} depth
 */
function row({ id, force, weight, removed_for, running, source }, heaviest, depth) {
  return h(
    "tr",
    { class: classes(running && "chosen", !running && removed_for !== null && "dropped"), "data-id": id },
    h(
      "th",
      { scope: "row", title: source, style: { "--depth": String(depth) } },
      depth > 0 && h("span", { class: "twig" }),
      id,
    ),
    h("td", {}, plain(force)),
    h("td", {}, bar(weight / heaviest), plain(weight)),
    h("td", {}, running ? [icon("play"), "running"] : REMOVALS[removed_for ?? "none"]),
  );
}
