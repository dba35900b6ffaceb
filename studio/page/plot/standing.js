// How a plot point stands, in words and in shape.

/** @import { Point, Progress, Show } from "../core/types.js" */
import { h } from "../core/dom.js";
import { clock, label } from "../core/format.js";
import { lookUp } from "../core/store.js";

/**
 * @param {Show} show
 * @param {Point} point
 */
export function progressOf({ story, state }, point) {
  return state.plot[story.plot.indexOf(point)];
}

/**
 * @param {Show} show
 * @param {Progress} progress
 */
export function statusText({ state }, { status, deadline, reached, violated }) {
  switch (status) {
    case "open":
      if (deadline === null) return "open";
      return violated ? `${clock(state.t - deadline)} late` : `${clock(Math.ceil(deadline - state.t))} left`;
    case "cueing":
      return "playing";
    case "done":
      return reached === null ? "fell back" : `${violated ? "late, at" : "at"} ${clock(reached)}`;
    default:
      return status;
  }
}

/**
 * Who has a point's roles, with a question mark for anyone who is only pencilled in.
 * @param {Show} show
 * @param {Point} point
 */
export function castOf(show, point) {
  const { pencilled } = progressOf(show, point);
  const name = (/** @type {string} */ role) => {
    const [holder, likely] = [lookUp(show.state.cast, role), lookUp(pencilled, role)];
    return holder ? label(show, holder) : likely && `${label(show, likely)}?`;
  };
  return point.roles.map(name).filter(Boolean).join(", ");
}

/**
 * A node of the graph, about the origin: hollow while it waits, a target while open, ticked when done, crossed if closed.
 * @param {Progress} progress
 */
export function node({ status, violated }) {
  const inside = {
    waiting: null,
    open: h("circle", { key: "eye", r: 2.5 }),
    cueing: h("path", { d: "M-1.5 -2.5L2.5 0L-1.5 2.5z" }),
    done: h("path", { d: "M-2.8 0L-.8 2L2.8 -2" }),
    closed: h("path", { d: "M-2.3 -2.3L2.3 2.3M2.3 -2.3L-2.3 2.3" }),
  };
  return h(
    "g",
    { class: `node ${status}`, "data-late": violated },
    h("circle", { r: status === "waiting" ? 4 : 6 }),
    inside[status],
  );
}
