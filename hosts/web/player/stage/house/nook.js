// A rug and a wall hanging for the character on a screen, who against a bare wall would seem to float.

/** @import { Vector3 } from "three" */

import { Mesh } from "three";
import { Parts, newPaint, shade } from "../parts.js";
import { turnFor } from "../space.js";
import { FURNITURE } from "../things/furniture.js";
import { DARK_WOOD, spaced } from "../things/shape.js";

const CLOTH = "#27505a";
const THREADS = ["#dcc08a", "#b5483c"];
/** How far the face of a wall is from the middle of its cell, with room for a hanging, in metres. */
const WALL_FACE = 0.17;

/**
 * @param {{target: Vector3, outward: number, toWall: number}} place `toWall` is to the middle of the wall's cell.
 */
export function nookAt({ target, outward, toWall }) {
  const parts = new Parts();
  FURNITURE.rug.build(parts, { width: 2.5, depth: 1.3, colour: "#8c3a34" });
  const z = WALL_FACE - toWall;
  if (Number.isFinite(z)) {
    parts.box([2.1, 0.04, 0.05], [0, 1.98, z], DARK_WOOD);
    parts.box([1.9, 1.22, 0.02], [0, 0.76, z], shade(CLOTH, 0.6));
    parts.box([1.7, 1.02, 0.024], [0, 0.86, z], CLOTH);
    for (const [index, x] of spaced(1.8, 0.12).entries()) {
      parts.box([0.03, 0.09, 0.01], [x, 0.67, z], THREADS[0]);
      for (const y of [0.785, 1.905])
        parts.box([0.05, 0.05, 0.03], [x, y, z], THREADS[index % 2], { turn: [0, 0, Math.PI / 4] });
    }
    for (const x of [-0.58, 0.58]) {
      for (const [index, side] of [0.3, 0.22, 0.1].entries()) {
        parts.box([side, side, 0.03 + 0.004 * index], [x, 1.37 - side / 2, z], THREADS[index % 2], {
          turn: [0, 0, Math.PI / 4],
        });
      }
    }
  }
  const nook = Object.assign(new Mesh(parts.geometry(), newPaint()), { receiveShadow: true });
  nook.position.copy(target);
  nook.rotation.y = turnFor(outward);
  return nook;
}
