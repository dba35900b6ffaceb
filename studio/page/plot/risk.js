// How a point's risk has moved from forecast to forecast, with the directions that were given for it.

/** @import { Point, Show } from "../core/types.js" */
import { h } from "../core/dom.js";
import { clock, percent } from "../core/format.js";
import { entriesOf } from "../core/store.js";
import { section } from "../core/widgets.js";
import { progressOf } from "./standing.js";

/** In the drawing's own units: its width, and where the axes of time and risk begin and end. */
const [WIDTH, LEFT, TOP, BOTTOM] = [440, 34, 10, 46];

/**
 * @param {Show} show
 * @param {Point} point
 */
export function riskHistory(show, point) {
  const isOwn = (/** @type {{point: string}} */ entry) => entry.point === point.id;
  const forecasts = entriesOf(show, "forecast").filter(isOwn);
  const latest = forecasts.at(-1);
  if (!latest) return null;

  const { opened, reached } = progressOf(show, point);
  const [from, until] = [opened ?? forecasts[0].t, Math.max(latest.deadline, latest.t)];
  const x = (/** @type {number} */ t) => LEFT + (WIDTH - LEFT) * Math.min(1, (t - from) / (until - from || 1));
  const y = (/** @type {number} */ risk) => BOTTOM - (BOTTOM - TOP) * risk;
  const steps = forecasts.map(({ t, risk }) => `H${x(t)}V${y(risk)}`).join("");
  const d = `M${x(forecasts[0].t)} ${BOTTOM}${steps}H${x(reached ?? show.state.t)}V${BOTTOM}z`;
  const given = (/** @type {{t: number, id: string}} */ { t, id }) =>
    h("path", { class: "given", d: `M${x(t) - 4} 0h8l-4 7z` }, h("title", {}, `${clock(t)} ${id}`));
  return section(
    "Risk if left alone",
    h(
      "svg",
      {
        class: "chart",
        viewBox: `0 0 ${WIDTH} ${BOTTOM + 14}`,
        role: "img",
        "aria-label": `Last put at ${percent(latest.risk)}`,
      },
      h("path", { class: "history", d }),
      h("path", { class: "axis", d: `M${LEFT} ${TOP}V${BOTTOM}H${WIDTH}` }),
      entriesOf(show, "direction").filter(isOwn).map(given),
      [0, 1].map((risk) => h("text", { x: LEFT - 4, y: y(risk) + 3, "text-anchor": "end" }, percent(risk))),
      h("text", { x: LEFT, y: BOTTOM + 12 }, clock(from)),
      h("text", { x: WIDTH, y: BOTTOM + 12, "text-anchor": "end" }, `due ${clock(latest.deadline)}`),
    ),
  );
}
