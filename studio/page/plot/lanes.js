// Laying out the plot graph: a row for each point, below all that it follows, and a lane for each line of descent.

/** @import { Point } from "../core/types.js" */

/**
 * @typedef {{point: Point, lane: number}} Row
 * @typedef {{from: number, to: number, isAny: boolean}} Edge Between rows. It runs down the lane of the first.
 * @typedef {{rows: Row[], edges: Edge[], lanes: number}} Layout
 */

/** @type {WeakMap<Point[], Layout>} */
const kept = new WeakMap();

/** @param {Point[]} plot */
export function layoutOf(plot) {
  const layout = kept.get(plot) ?? inLanes(inOrder(plot));
  kept.set(plot, layout);
  return layout;
}

/** @param {Point} point */
function predecessors({ after, after_any }) {
  return [...after, ...after_any];
}

/**
 * Each strand is followed to its end before the next, the shortest first, which keeps the lanes few. Endings come last.
 * @param {Point[]} plot
 */
function inOrder(plot) {
  const heirs = new Map(plot.map(({ id }) => [id, plot.filter((other) => predecessors(other).includes(id))]));
  const lineage = (/** @type {Point} */ point) => {
    const found = new Set([point]);
    found.forEach(({ id }) => heirs.get(id)?.forEach((heir) => found.add(heir)));
    return found.size;
  };
  const sizes = new Map(plot.map((point) => [point, lineage(point)]));
  const isLast = (/** @type {Point} */ point) => point.ending && sizes.get(point) === 1;

  /** @type {Map<string, Point>} */
  const placed = new Map();
  const place = (/** @type {Point[]} */ points) => {
    for (const point of points.toSorted((one, other) => (sizes.get(one) ?? 0) - (sizes.get(other) ?? 0))) {
      if (placed.has(point.id) || isLast(point) || !predecessors(point).every((id) => placed.has(id))) continue;
      placed.set(point.id, point);
      place(heirs.get(point.id) ?? []);
    }
  };
  place(plot.filter((point) => predecessors(point).length === 0));
  return [...placed.values(), ...plot.filter(({ id }) => !placed.has(id))];
}

/**
 * @param {Point[]} points
 * @returns {Layout}
 */
function inLanes(points) {
  const rowOf = new Map(points.map(({ id }, row) => [id, row]));
  const edges = points.flatMap((point, to) =>
    predecessors(point).map((id) => ({ from: rowOf.get(id) ?? to, to, isAny: !point.after.includes(id) })),
  );
  /** @type {number[]} The last row that each lane is needed for. */
  const takenUntil = [];
  const rows = points.map((point, row) => {
    const free = takenUntil.findIndex((until) => until <= row);
    const lane = free < 0 ? takenUntil.length : free;
    takenUntil[lane] = Math.max(row, ...edges.filter(({ from }) => from === row).map(({ to }) => to));
    return { point, lane };
  });
  return { rows, edges, lanes: takenUntil.length };
}
