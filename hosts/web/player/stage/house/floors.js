// A room's floor, with its steps and the slab that it rests on.

/** @import { Decor } from "./decor.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Quarter } from "./quarters.js" */

import { BufferGeometry, Float32BufferAttribute } from "three";
import { shade } from "../parts.js";
import { PATTERN_METRES } from "./decor.js";
import { STEEPEST, isOpen } from "./grid.js";
import { neighboursOf, waysOut } from "./quarters.js";

const SLAB = 0.3;
/** How bright a floor is at the foot of a wall, and the side of a slab or a step. */
const BY_A_WALL = 0.5;
const SIDE = 0.75;

/**
 * @param {Grid} grid
 * @param {Quarter[]} quarters
 * @param {Decor} decor
 */
export function floorOf(grid, quarters, decor) {
  /** @type {Record<"position" | "color" | "uv", number[]>} */
  const arrays = { position: [], color: [], uv: [] };
  /** @type {number[]} */
  const triangles = [];
  const base = shade(decor.floorColour, decor.floor === "carpet" ? 0.55 : 1);
  /** @param {number[][]} corners Anticlockwise, each with its `x`, height, `y` and brightness. */
  const face = (corners) => {
    const first = arrays.position.length / 3;
    triangles.push(first, first + 1, first + 2, first, first + 2, first + 3);
    for (const [x, height, y, brightness] of corners) {
      arrays.position.push(x, height, y);
      arrays.color.push(base.r * brightness, base.g * brightness, base.b * brightness);
      arrays.uv.push(x / PATTERN_METRES, y / PATTERN_METRES);
    }
  };

  for (const quarter of quarters) {
    const { column, row, across, down, fill, floor } = quarter;
    const [west, north] = [column + (across + 1) / 4, row + (down + 1) / 4].map((cells) => cells * grid.cell);
    const [east, south] = [west + grid.cell / 2, north + grid.cell / 2];
    const top = floor.z + stepOf(grid, quarter);
    const brightness = shadowsOf(grid, quarter);
    face([
      [west, top, north, brightness(-1, -1)],
      [west, top, south, brightness(-1, 1)],
      [east, top, south, brightness(1, 1)],
      [east, top, north, brightness(1, -1)],
    ]);

    // The camera is to the south-east, so only those two sides can be seen.
    const isUpstairs = grid.surfacesIn(column, row).some((run) => run !== fill && run.z < fill.z);
    const bottom = (isUpstairs ? floor.z : grid.ground) - SLAB;
    const isBare = (/** @type {number} */ right, /** @type {number} */ below) => {
      const next = grid.surfaceAt(column + right, row + below, floor.z);
      return !isOpen(fill) || top !== floor.z || !isOpen(next) || next.z !== floor.z || next.room !== floor.room;
    };
    const side = (/** @type {number[]} */ [x, y], /** @type {number[]} */ [toX, toY]) =>
      face([
        [x, top, y, SIDE],
        [x, bottom, y, SIDE / 2],
        [toX, bottom, toY, SIDE / 2],
        [toX, top, toY, SIDE],
      ]);
    if (isBare(0, 1)) side([west, south], [east, south]);
    if (isBare(1, 0)) side([east, south], [east, north]);
  }

  const geometry = new BufferGeometry().setIndex(triangles);
  for (const [name, numbers] of Object.entries(arrays))
    geometry.setAttribute(name, new Float32BufferAttribute(numbers, name === "uv" ? 2 : 3));
  geometry.computeVertexNormals();
  return geometry;
}

/**
 * How far a quarter is above its cell's floor. Each cell of a flight is drawn as two steps.
 * @param {Grid} grid
 * @param {Quarter} quarter
 */
function stepOf(grid, quarter) {
  const { column, row, fill, floor } = quarter;
  const ways = waysOut(quarter);
  // Under a wall, the steps are those of the cell whose floor it is.
  const [right, below] = (!isOpen(fill) && ways[neighboursOf(grid, quarter).findIndex(isOpen)]) || [0, 0];
  for (const [x, y] of ways.slice(0, 2)) {
    const rise = (/** @type {number} */ sign) =>
      (grid.surfaceAt(column + right + sign * x, row + below + sign * y, floor.z)?.z ?? NaN) - floor.z;
    const [ahead, behind] = [rise(1), rise(-1)];
    if (ahead * behind < 0 && Math.abs(ahead) <= STEEPEST && Math.abs(behind) <= STEEPEST) return ahead / 4;
  }
  return 0;
}

/**
 * Gives the brightness of each corner of a quarter, which is dimmer where it meets a wall.
 * @param {Grid} grid
 * @param {Quarter} quarter
 * @returns {(across: number, down: number) => number}
 */
function shadowsOf(grid, quarter) {
  if (quarter.fill.wall === undefined) return () => 1;
  const [isOpenAcross, isOpenDown] = neighboursOf(grid, quarter).map(isOpen);
  return (across, down) => {
    const [isOutAcross, isOutDown] = [across === quarter.across, down === quarter.down];
    return (isOutAcross && isOutDown) || (isOutAcross && isOpenAcross) || (isOutDown && isOpenDown) ? 1 : BY_A_WALL;
  };
}
