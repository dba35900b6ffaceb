// A little theatre for a story whose map is one cell, as a lone Yarn script's is.

/** @import { Grid } from "./grid.js" */

import { Mesh } from "three";
import { Parts, newPaint, shade } from "../parts.js";
import { BRASS, DARK_WOOD, WOOD, spaced } from "../things/shape.js";

const VELVET = "#9c2f38";
const WIDTH = 4.4;
const DEPTH = 2.8;
const HEIGHT = 2.9;

/**
 * The theatre, if the map is so small. It is turned to face the camera.
 * @param {Grid} grid
 * @param {number} turn
 */
export function playhouseFor({ runs, cell }, turn) {
  if (runs.length !== 1 || runs[0].length !== 1) return undefined;
  const parts = new Parts();
  parts.box([WIDTH + 0.2, 0.34, DEPTH + 0.2], [0, -0.38, 0], DARK_WOOD);
  for (const [index, x] of spaced(WIDTH, 0.3).entries()) {
    parts.box([0.285, 0.05, DEPTH], [x, -0.04, 0], shade(WOOD, 1.5 + 0.15 * (index % 3)));
    parts.ball([0.19, 0.3, 0.12], [x, HEIGHT - 0.15, 0.25 - DEPTH / 2], shade(VELVET, 0.7));
  }
  for (const [index, x] of spaced(WIDTH, 0.2).entries()) {
    parts.cylinder([0.11, 0.13, HEIGHT], [x, 0, 0.05 * (index % 2) - DEPTH / 2], shade(VELVET, index % 2 ? 1 : 0.75));
  }
  parts.box([WIDTH + 0.3, 0.16, 0.5], [0, HEIGHT, 0.12 - DEPTH / 2], BRASS);
  for (const x of spaced(WIDTH, 0.7)) parts.ball(0.08, [x, 0.05, DEPTH / 2 - 0.1], shade("#ffe9b0", 2));
  const playhouse = Object.assign(new Mesh(parts.geometry(), newPaint()), { receiveShadow: true });
  playhouse.position.set((runs[0].column + 0.5) * cell, runs[0].z, (runs[0].row + 0.5) * cell);
  playhouse.rotation.y = turn;
  return playhouse;
}
