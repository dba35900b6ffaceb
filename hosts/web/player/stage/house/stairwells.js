// The holes in a room's floor through which stairs come up, and the banisters round them.

/** @import { Run } from "../../types.js" */
/** @import { Bounds, Grid } from "./grid.js" */

import { Parts } from "../parts.js";
import { SIDES, STEEPEST, isOpen } from "./grid.js";
import { TRIM } from "./walls.js";

/** The height of a banister, in metres. */
export const BANISTER = 0.8;
const HANDRAIL = "#6b4630";
const BALUSTERS_A_CELL = 4;

/**
 * The floor that would cover a room's stairwells, a cell at a time. The room below may reach past the top step, and that
 * is covered too.
 * @param {Grid} grid
 * @param {string} room
 * @param {Bounds} bounds
 * @returns {Run[]}
 */
export function stairwellsOf(grid, room, bounds) {
  const { level } = bounds;
  const isStair = (/** @type {Run} */ run) =>
    isOpen(run) &&
    run.room !== room &&
    run.z < level + 0.2 &&
    run.z > (grid.bounds.get(run.room ?? "")?.level ?? Infinity) + 0.2;
  const isUncovered = (/** @type {Run} */ { column, row, z }) =>
    !grid.surfacesIn(column, row).some((run) => z < run.z && run.z <= level + 0.2);
  return grid.runs
    .filter(isStair)
    .flatMap((run) => Array.from({ length: run.length }, (_, index) => ({ ...run, column: run.column + index })))
    .filter((cell) => grid.isWithin(bounds, cell) && isUncovered(cell))
    .map(({ column, row, z }) => ({ column, row, length: 1, z: level, room, drop: level - z }));
}

/**
 * Banisters wherever the floor ends at a stairwell, except by the top step.
 * @param {Grid} grid
 * @param {Run[]} stairwells
 */
export function banistersOf(grid, stairwells) {
  const parts = new Parts();
  const { cell } = grid;
  for (const { column, row, z } of stairwells.filter(({ drop = 0 }) => drop > STEEPEST)) {
    for (const [across, down] of SIDES) {
      const beside = grid.surfaceAt(column + across, row + down, z);
      if (!isOpen(beside) || Math.abs(beside.z - z) > 0.2) continue;
      const [x, y] = [(column + 0.5 + across / 2) * cell, (row + 0.5 + down / 2) * cell];
      parts.box([across ? 0.08 : cell + 0.08, 0.06, down ? 0.08 : cell + 0.08], [x, z + BANISTER, y], HANDRAIL);
      for (let index = 0; index <= BALUSTERS_A_CELL; index++) {
        const along = (index / BALUSTERS_A_CELL - 0.5) * cell;
        parts.box([0.04, BANISTER, 0.04], [x + (across ? 0 : along), z, y + (down ? 0 : along)], TRIM);
      }
    }
  }
  return parts.geometry();
}
