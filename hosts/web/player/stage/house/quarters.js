// Dividing a room into quarters of cells.
//
// A wall on the map fills a whole cell. On the stage it is thin, and stands along that cell's middle. So a room takes in
// the nearer half of each wall and doorway round it, and has a wall of its own along its edge.

/** @import { Run } from "../../types.js" */
/** @import { Grid } from "./grid.js" */

import { isOpen } from "./grid.js";

/**
 * @typedef {object} Quarter
 * @property {number} column Its cell's.
 * @property {number} row
 * @property {number} across -1 for a western quarter, and 1 for an eastern.
 * @property {number} down -1 for a northern quarter, and 1 for a southern.
 * @property {Run} fill What its cell is.
 * @property {Run} floor The floor that covers it: its own cell's, or a neighbour's.
 */

const CORNERS = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
];

/**
 * The quarters that a room has in a square of the map.
 * @param {Grid} grid
 * @param {string} room
 * @param {{column: number, row: number, size: number}} square
 */
export function quartersOf(grid, room, square) {
  /** @type {Map<string, Quarter>} */
  const quarters = new Map();
  const isInside = (/** @type {number} */ at, /** @type {number} */ from) => from <= at && at < from + square.size;
  for (const run of grid.runs.filter((run) => run.room === room && isInside(run.row, square.row))) {
    const end = Math.min(run.column + run.length, square.column + square.size);
    for (let column = Math.max(run.column, square.column); column < end; column++) {
      for (const quarter of around(grid, column, run)) {
        const { across, down, floor } = quarter;
        if (floor.room === room) quarters.set([quarter.column, quarter.row, across, down, floor.z].join(), quarter);
      }
    }
  }
  return [...quarters.values()];
}

/**
 * The quarters of a cell of floor, and those of the walls and doorways that touch it.
 * @param {Grid} grid
 * @param {number} column
 * @param {Run} run
 * @returns {Generator<Quarter>}
 */
function* around(grid, column, run) {
  for (const [across, down] of CORNERS) {
    yield covered(grid, { column, row: run.row, across, down, fill: run, floor: run });
    if (run.door) continue;
    for (const [right, below] of [
      [across, 0],
      [0, down],
      [across, down],
    ]) {
      const fill = grid.beside(column + right, run.row + below, run.z);
      if (!fill || isOpen(fill)) continue;
      const quarter = {
        column: column + right,
        row: run.row + below,
        across: right ? -across : across,
        down: below ? -down : down,
      };
      yield covered(grid, { ...quarter, fill, floor: run });
    }
  }
}

/**
 * Gives a quarter of a wall or a doorway to one of the floors that it touches, and to the same whichever room asks.
 * @param {Grid} grid
 * @param {Quarter} quarter
 * @returns {Quarter}
 */
function covered(grid, quarter) {
  if (isOpen(quarter.fill)) return quarter;
  return { ...quarter, floor: neighboursOf(grid, quarter).find(isOpen) ?? quarter.floor };
}

/**
 * What touches a quarter from outside its cell: to one side, above or below on the plan, and at its corner.
 * @param {Grid} grid
 * @param {Quarter} quarter
 */
export function neighboursOf(grid, { column, row, across, down, floor }) {
  return [
    [across, 0],
    [0, down],
    [across, down],
  ].map(([right, below]) => grid.beside(column + right, row + below, floor.z));
}
