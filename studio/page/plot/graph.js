// The plot graph, with each point's status, countdown, cast and risk beside it.

/** @import { Point, Show } from "../core/types.js" */
/** @import { Edge, Layout } from "./lanes.js" */
import { classes, h } from "../core/dom.js";
import { percent } from "../core/format.js";
import { ui, update } from "../core/store.js";
import { aside, bar, icon } from "../core/widgets.js";
import { layoutOf } from "./lanes.js";
import { castOf, node, progressOf, statusText } from "./standing.js";

/** In pixels. The style sheet gives rows the same height. */
const [ROW, LANE, INSET, BEND] = [24, 13, 14, 8];
/** However many lanes there are, they are squeezed into this many pixels. */
const LANES_WIDTH = 110;

/** The row that was last scrolled to. */
let revealed = /** @type {?Element} */ (null);

/**
 * @param {Show} show
 * @param {Point} focus
 */
export function graph(show, focus) {
  const layout = ui.showsOnlyOpen ? openOnly(show) : layoutOf(show.story.plot);
  const laneWidth = Math.min(LANE, LANES_WIDTH / layout.lanes);
  const spotOf = (/** @type {number} */ row) => ({
    x: INSET + layout.rows[row].lane * laneWidth,
    y: (row + 0.5) * ROW,
  });
  const width = 2 * INSET + (layout.lanes - 1) * laneWidth;

  const edge = (/** @type {Edge} */ { from, to, isAny }) => {
    const [start, end, [first, second]] = [spotOf(from), spotOf(to), [from, to].map((row) => layout.rows[row].point)];
    const bend = Math.sign(end.x - start.x) * Math.min(BEND, Math.abs(end.x - start.x));
    const d = `M${start.x} ${start.y}V${end.y - BEND}q0 ${BEND} ${bend} ${BEND}H${end.x}`;
    const kinds = classes(
      "edge",
      isAny && "any",
      progressOf(show, first).status === "done" && "passed",
      second === focus && "leading",
    );
    return h("path", { class: kinds, d });
  };
  const isLeading = (/** @type {Edge} */ { to }) => Number(layout.rows[to].point === focus);
  const nodes = layout.rows.map(({ point }, row) =>
    h("g", { transform: `translate(${spotOf(row).x} ${spotOf(row).y})` }, node(progressOf(show, point))),
  );
  return h(
    "div",
    {
      class: "graph",
      role: "group",
      "aria-label": "Plot graph",
      style: { "--lanes": `${width}px` },
      onkeydown,
      after: reveal,
    },
    layout.rows.map(({ point }) => row(show, point, point === focus)),
    layout.rows.length === 0 && aside("No plot point is open."),
    h(
      "svg",
      { width, height: layout.rows.length * ROW, "aria-hidden": true },
      layout.edges.toSorted((one, other) => isLeading(one) - isLeading(other)).map(edge),
      nodes,
    ),
  );
}

/**
 * @param {Show} show
 * @returns {Layout}
 */
function openOnly(show) {
  const isLive = (/** @type {{point: Point}} */ { point }) =>
    ["open", "cueing"].includes(progressOf(show, point).status);
  return {
    rows: layoutOf(show.story.plot)
      .rows.filter(isLive)
      .map(({ point }) => ({ point, lane: 0 })),
    edges: [],
    lanes: 1,
  };
}

/**
 * @param {Show} show
 * @param {Point} point
 * @param {boolean} isFocus
 */
function row(show, point, isFocus) {
  const progress = progressOf(show, point);
  return h(
    "button",
    {
      key: point.id,
      class: classes("point", progress.status, progress.violated && "late"),
      "data-id": point.id,
      "aria-current": isFocus,
      tabindex: isFocus || ui.showsOnlyOpen ? 0 : -1,
      onclick: () => update({ point: point.id, decision: null }),
    },
    h(
      "span",
      { class: "what" },
      h("b", {}, point.id),
      point.ending && h("span", { title: "An ending", role: "img", "aria-label": "ending" }, icon("flag")),
      point.aim !== "seek" && h("span", { class: "tag" }, point.aim),
      progress.status !== "waiting" && h("span", { class: "quiet" }, castOf(show, point)),
    ),
    h(
      "span",
      { class: "risk", title: "The risk of missing it, if left alone" },
      progress.risk !== null && [bar(progress.risk), percent(progress.risk)],
    ),
    h("span", { class: "status" }, statusText(show, progress)),
  );
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const { previousElementSibling, nextElementSibling } = /** @type {Element} */ (event.target);
  const next = { ArrowUp: previousElementSibling, ArrowDown: nextElementSibling }[event.key];
  if (!(next instanceof HTMLButtonElement)) return;
  event.preventDefault();
  next.focus();
  next.click();
}

/**
 * Scrolls to the point on show, when that has changed and is out of view.
 * @param {HTMLElement} list
 */
function reveal(list) {
  const row = list.querySelector("[aria-current=true]");
  if (!(row instanceof HTMLElement) || row === revealed) return;
  revealed = row;
  const isInView = row.offsetTop >= list.scrollTop && row.offsetTop + ROW <= list.scrollTop + list.clientHeight;
  if (!isInView) list.scrollTop = row.offsetTop - list.clientHeight / 2;
}
