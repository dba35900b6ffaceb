// Where there are flames.

/** @import { Frame } from "../types.js" */
/** @import { Bounds } from "./house/grid.js" */
/** @import { House } from "./house/house.js" */
/** @import { Things } from "./things/things.js" */

import { Vector3 } from "three";
import { hashOf } from "./guessing.js";

/** @typedef {{at: Vector3, size: number}} Fire A `size` of 1 is a flame about 0.6 m tall. */

const FLAMES_IN_A_ROOM = 14;

/**
 * A flame on each thing that burns, and several in each room that does, if they are drawn.
 * @param {Frame} frame
 * @param {House} house
 * @param {Things} things
 * @returns {Fire[]}
 */
export function firesOf({ rooms }, house, things) {
  const onThings = things.visible
    .filter(({ isBurning }) => isBurning)
    .map(({ flamePosition, shape }) => ({ at: flamePosition, size: Math.min(1.1, 0.25 + shape.size[0] / 2) }));
  const inRooms = rooms.flatMap(({ id, burning }) => {
    const room = house.rooms.get(id);
    return burning && room?.group.visible ? scatteredOver(room.bounds) : [];
  });
  return [...onThings, ...inRooms];
}

/** @param {Bounds} bounds */
function scatteredOver({ west, east, north, south, level }) {
  return Array.from({ length: FLAMES_IN_A_ROOM }, (_, index) => {
    const [x, y, size] = ["x", "y", "size"].map((what) => hashOf(`${index * 37} ${what}`));
    return { at: new Vector3(west + x * (east - west), level, north + y * (south - north)), size: 1 + 1.4 * size };
  });
}
