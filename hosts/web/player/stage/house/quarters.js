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
  /** @type {Quarter[]} */
  const quarters = [];
  const rows = grid.runs.filter(({ row }) => square.row <= row && row < square.row + square.size);
  for (const run of rows.filter((run) => run.room === room)) {
    const end = Math.min(run.column + run.length, square.column + square.size);
    for (let column = Math.max(run.column, square.column); column < end; column++) {
      for (const [across, down] of CORNERS) {
        quarters.push(...coveredAt(grid, { column, row: run.row, across, down, fill: run, floor: run }));
      }
    }
  }
  return quarters;
}

/**
 * What a cell's floor covers at one of its corners: its own quarter, and those of the walls and doorways beside it. A
 * quarter that touches several floors goes to the first of its neighbours.
 * @param {Grid} grid
 * @param {Quarter} own
 */
function coveredAt(grid, own) {
  const { column, row, across, down, floor } = own;
  if (!isOpen(own.floor)) return neighboursOf(grid, own).some(isOpen) ? [] : [own];
  const covered = [own];
  for (const [index, fill] of neighboursOf(grid, own).entries()) {
    if (!fill || isOpen(fill)) continue;
    const [right, below] = waysOut(own)[index];
    const quarter = {
      column: column + right,
      row: row + below,
      across: right ? -across : across,
      down: below ? -down : down,
      fill,
      floor,
    };
    if (neighboursOf(grid, quarter).findIndex(isOpen) === index) covered.push(quarter);
  }
  return covered;
}

/**
 * The ways from a quarter to the three cells that it touches: beside it, above or below it on the plan, and at its corner.
 * @param {Quarter} quarter
 */
export function waysOut({ across, down }) {
  return [
    [across, 0],
    [0, down],
    [across, down],
  ];
}

/**
 * What is in those three cells.
 * @param {Grid} grid
 * @param {Quarter} quarter
 */
export function neighboursOf(grid, quarter) {
  return waysOut(quarter).map(([right, below]) =>
    grid.surfaceAt(quarter.column + right, quarter.row + below, quarter.floor.z),
  );
}
