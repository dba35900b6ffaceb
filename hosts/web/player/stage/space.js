// Places, angles and easing in the scene.
//
// The story has `z` up and `y` to the south. three.js has `y` up and `z` to the south.

/** @import { Point } from "../types.js" */

import { Vector3 } from "three";

/** @param {Point} point */
export function toScene([x, y, z]) {
  return new Vector3(x, z, y);
}

/**
 * @param {Vector3} place
 * @returns {Point}
 */
export function fromScene({ x, y, z }) {
  return [x, z, y];
}

/**
 * The turn about the scene's upright that makes something face one of the story's directions, and the reverse.
 * @param {number} radians
 */
export function turnFor(radians) {
  return Math.PI / 2 - radians;
}

/**
 * The share of the way to its goal that something eased goes in so many seconds.
 * @param {number} seconds
 * @param {number} rate Higher is quicker: at 1, it is two thirds there in a second.
 */
export function ease(seconds, rate) {
  return 1 - Math.exp(-seconds * rate);
}

/**
 * The same angle, from -π to π.
 * @param {number} radians
 */
export function wrapped(radians) {
  return Math.atan2(Math.sin(radians), Math.cos(radians));
}
