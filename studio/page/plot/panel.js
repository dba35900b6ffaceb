// The Plot tab: the graph, and beneath it one point in full.

/** @import { Point, Show } from "../core/types.js" */
import { h } from "../core/dom.js";
import { entriesOf, ui, update } from "../core/store.js";
import { aside, checkbox } from "../core/widgets.js";
import { graph } from "./graph.js";
import { pointInFull } from "./point.js";
import { progressOf } from "./standing.js";

/** @param {Show} show */
export function plotPanel(show) {
  const { plot } = show.story;
  if (plot.length === 0)
    return h("div", { class: "sheet" }, aside("This story has no plot points, so the director has nothing to do."));
  const chosen = plot.find(({ id }) => id === ui.point);
  const focus = chosen ?? directorsConcern(show);
  const happened = show.state.plot.filter(({ reached }) => reached !== null).length;
  return [
    h(
      "div",
      { class: "toolbar" },
      h("span", { class: "quiet spring" }, `${happened} of ${plot.length} have happened`),
      checkbox("Only open", ui.showsOnlyOpen, (showsOnlyOpen) => update({ showsOnlyOpen })),
      checkbox("Follow the director", !chosen, (follows) =>
        update({ point: follows ? null : focus.id, decision: null }),
      ),
    ),
    graph(show, focus),
    pointInFull(show, focus),
  ];
}

/**
 * The open point that falls due first, of those that the director has weighed plans for if there are any; or else the
 * latest to have happened.
 * @param {Show} show
 */
function directorsConcern(show) {
  const { plot } = show.story;
  const weighed = new Set(entriesOf(show, "decision").map(({ point }) => point));
  const least = (/** @type {Point[]} */ points, /** @type {(point: Point) => number} */ measure) =>
    points.toSorted((one, other) => measure(one) - measure(other)).at(0);
  const due = plot.filter((point) => progressOf(show, point).deadline !== null && point.aim !== "allow");
  const deadline = (/** @type {Point} */ point) => progressOf(show, point).deadline ?? 0;
  return (
    least(
      due.filter(({ id }) => weighed.has(id)),
      deadline,
    ) ??
    least(due, deadline) ??
    least(
      plot.filter((point) => progressOf(show, point).reached !== null),
      (point) => -(progressOf(show, point).reached ?? 0),
    ) ??
    plot.find((point) => progressOf(show, point).status === "open") ??
    plot[0]
  );
}
