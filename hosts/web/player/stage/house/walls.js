// A room's walls. All have a low part. Those at the back, which hide nothing of the room, have a high part too.

/** @import { ColorRepresentation as Colour } from "three" */
/** @import { Decor } from "./decor.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Quarter } from "./quarters.js" */

import { Parts, shade } from "../parts.js";
import { STOREY, isOpen } from "./grid.js";
import { neighboursOf, waysOut } from "./quarters.js";

/** The heights of the low part of a wall and of the whole, in metres. */
export const LOW = 0.55;
export const HIGH = 2.5;
export const TRIM = "#efe6d2";
const THICKNESS = 0.12;
/** In a stairwell, a wall goes on down for this many metres, to meet the one below. */
const BETWEEN_STOREYS = 0.6;
const PANE = "#a9c4f0";
/** A high wall hides about this many metres of the floor behind it. */
const HIDES = 3;
/** An outer wall has a window in one of every so many metres. */
const WINDOW_SPACING = 4;

/**
 * A length of wall, with its back on the middle line of its cell.
 * @typedef {object} Piece
 * @property {Quarter} quarter
 * @property {[number, number]} size From west to east, and from north to south.
 * @property {[number, number]} faces Which way, in columns and rows.
 */

/**
 * The heights of the `high` geometry are from the top of the low walls.
 * @param {Grid} grid
 * @param {Quarter[]} quarters
 * @param {Decor} decor
 * @param {{level: number, isCutAway: boolean}} room
 */
export function wallsOf(grid, quarters, decor, { level, isCutAway }) {
  const [low, high] = [new Parts(), new Parts()];
  for (const piece of quarters.flatMap((quarter) => piecesOf(grid, quarter))) {
    const { fill, floor, column, row, across, down } = piece.quarter;
    if (fill.z > level + STOREY && isWalledFromAbove(grid, piece.quarter)) continue;
    const foot = Math.max(fill.z, Math.min(level, floor.z));
    const height = Math.min(fill.z + (fill.wall ?? 0) - foot, HIGH);
    const band = bandsOf(grid, piece);
    const stripe = (piece.faces[0] ? down : across) > 0 ? 1 : 0.9;
    if (decor.isOutdoors) {
      band(low, foot, Math.min(height, LOW + 0.15), shade(decor.wall, stripe), 0.1);
      continue;
    }
    band(low, foot, Math.min(height, LOW) - 0.04, shade(decor.wall, 0.42), 0.02);
    band(low, foot + Math.min(height, LOW) - 0.04, 0.04, TRIM, 0.035);
    if (floor.drop) band(low, foot - BETWEEN_STOREYS, BETWEEN_STOREYS, shade(decor.wall, 0.3), 0.02);
    if (height <= LOW || (isCutAway && !isAtTheBack(grid, piece))) continue;
    const base = foot - level;
    band(high, base, height - LOW - 0.07, shade(decor.wall, stripe));
    band(high, base + height - LOW - 0.07, 0.07, TRIM, 0.035);

    const [x, y] = piece.faces;
    const isOuter =
      !grid.surfaceAt(column - x, row - y, floor.z) && isOpen(grid.surfaceAt(column + x, row + y, floor.z));
    const isAtAWindow =
      Math.floor(((x ? row : column) + 0.5) * grid.cell) % WINDOW_SPACING === 2 &&
      !grid.isFurnished(column + x, row + y, floor.z);
    if (isOuter && isAtAWindow && height === HIGH && floor.z === level && !["stone", "metal"].includes(decor.floor)) {
      band(high, base + 0.45, 1.1, TRIM, 0.025);
      for (const sill of [0.52, 1.03]) band(high, base + sill, 0.46, shade(PANE, 1.3), 0.03, 0.8);
    }
  }
  return { low: low.geometry(), high: high.geometry() };
}

/**
 * Whether a floor at the head of some stairs is within the room above, whose walls go round it.
 * @param {Grid} grid
 * @param {Quarter} quarter
 */
function isWalledFromAbove(grid, quarter) {
  const [right, below] = waysOut(quarter)[neighboursOf(grid, quarter).findIndex(isOpen)];
  const cell = { column: quarter.column + right, row: quarter.row + below };
  return [...grid.bounds.values()].some((it) => Math.abs(it.level - quarter.floor.z) < 0.2 && grid.isWithin(it, cell));
}

/**
 * @param {Grid} grid
 * @param {Quarter} quarter
 * @returns {Piece[]}
 */
function piecesOf(grid, quarter) {
  if (quarter.fill.wall === undefined) return [];
  const [isOpenAcross, isOpenDown] = neighboursOf(grid, quarter).map(isOpen);
  const half = grid.cell / 2;
  const thickness = Math.min(THICKNESS, half);
  // At the outside of a corner, or the end of a wall, there is only a post.
  if (isOpenAcross && isOpenDown) {
    return [{ quarter, size: [thickness, thickness], faces: quarter.across < 0 ? [-1, 0] : [0, quarter.down] }];
  }
  /** @type {Piece[]} */
  const both = [
    { quarter, size: [thickness, half], faces: [quarter.across, 0] },
    { quarter, size: [half, thickness], faces: [0, quarter.down] },
  ];
  return isOpenAcross ? [both[0]] : isOpenDown ? [both[1]] : both;
}

/**
 * Gives a function that adds one level band of a piece of wall. A band may stick out `proud` metres from the face, and
 * may have only a `share` of the length.
 * @param {Grid} grid
 * @param {Piece} piece
 * @returns {(parts: Parts, foot: number, height: number, colour: Colour, proud?: number, share?: number) => void}
 */
function bandsOf({ cell }, { quarter, size, faces }) {
  return (parts, foot, height, colour, proud = 0, share = 1) => {
    const [width, depth] = size.map((length, axis) => length + (faces[axis] ? proud : 0));
    const x = (quarter.column + 0.5) * cell + (quarter.across * width) / 2;
    const y = (quarter.row + 0.5) * cell + (quarter.down * depth) / 2;
    parts.box([faces[0] ? width : width * share, height, faces[1] ? depth : depth * share], [x, foot, y], colour);
  };
}

/**
 * Whether a piece faces the camera, and has none of its own room behind it.
 * @param {Grid} grid
 * @param {Piece} piece
 */
function isAtTheBack(grid, { quarter: { column, row, floor }, faces: [x, y] }) {
  const behind = Array.from({ length: Math.ceil(HIDES / grid.cell) }, (_, index) =>
    grid.surfaceAt(column - x * (index + 1), row - y * (index + 1), floor.z),
  );
  return x + y > 0 && !behind.some((run) => isOpen(run) && run.room === floor.room);
}
