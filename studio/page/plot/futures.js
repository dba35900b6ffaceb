// The futures that the director foresaw for a point left alone, as one mark each along the time to its deadline.

/** @import { Entry, Events, Point } from "../core/types.js" */
import { h } from "../core/dom.js";
import { clock, counted } from "../core/format.js";

/** In the drawing's own units: its width, where the deadline stands, the height of the marks, and the room for each. */
const [WIDTH, DEADLINE, HEIGHT, PITCH] = [440, 340, 36, 9];
const STACK = Math.floor(HEIGHT / PITCH);

/**
 * @param {Entry & Events["decision"]} decision
 * @param {Point} point
 * @param {?number} deadline
 */
export function futures({ t, outcomes }, { aim }, deadline) {
  const times = outcomes.filter((time) => time !== null).sort((one, other) => one - other);
  const [ends, others] = [deadline ?? Math.max(t, ...times), outcomes.length - times.length];
  const columnOf = (/** @type {number} */ time) =>
    Math.min(0.999, Math.max(0, (time - t) / (ends - t || 1))) * Math.floor(DEADLINE / PITCH);
  const columns = [...Map.groupBy(times, (time) => Math.floor(columnOf(time)))];
  const dots = columns.flatMap(([column, alike]) => {
    const rise = Math.min(PITCH, (HEIGHT - PITCH) / Math.max(1, alike.length - 1));
    const at = (/** @type {number} */ index) => ({ cx: (column + 0.5) * PITCH, cy: HEIGHT - PITCH / 2 - index * rise });
    return alike.map((time, index) => h("circle", { ...at(index), r: 3.5 }, h("title", {}, clock(time))));
  });
  const pitch = Math.min(PITCH, (WIDTH - DEADLINE - PITCH) / Math.ceil(others / STACK));
  const crosses = Array.from({ length: others }, (_, index) => {
    const [x, y] = [DEADLINE + PITCH + Math.floor(index / STACK) * pitch, HEIGHT - PITCH / 2 - (index % STACK) * PITCH];
    return `M${x - 2.5} ${y - 2.5}l5 5m0 -5l-5 5`;
  });
  const caption =
    aim === "avoid"
      ? `Left alone, it happens in ${times.length} of ${counted(outcomes.length, "future")}.`
      : `Left alone, it is missed in ${others} of ${counted(outcomes.length, "future")}.`;
  return h(
    "figure",
    { class: `futures ${aim}` },
    h("figcaption", {}, caption),
    h(
      "svg",
      { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT + 15}`, "aria-hidden": true },
      h("path", { class: "axis", d: `M0 ${HEIGHT + 1}H${WIDTH}M${DEADLINE} 0V${HEIGHT + 5}` }),
      h("g", { class: "happens" }, dots),
      h("path", { class: "never", d: crosses.join("") }),
      h("text", { x: 0, y: HEIGHT + 13 }, clock(t)),
      h("text", { x: DEADLINE / 2, y: HEIGHT + 13, "text-anchor": "middle" }, "when it happens"),
      h(
        "text",
        { x: DEADLINE - 4, y: HEIGHT + 13, "text-anchor": "end" },
        `${deadline === null ? "" : "due "}${clock(ends)}`,
      ),
      h("text", { x: DEADLINE + 6, y: HEIGHT + 13 }, aim === "avoid" ? "avoided" : "missed"),
    ),
  );
}
