// What every shape is made of.

/** @import { ColorRepresentation } from "three" */
/** @import { Parts, Triple } from "../parts.js" */

/**
 * A shape stands on the origin, and its front is toward +z.
 * @typedef {object} Shape
 * @property {Triple} size Its width, its height and its depth, in metres. A thing that fills several cells is stretched.
 * @property {string} [colour] Unless the story gives one. Without this, each thing has its own.
 * @property {string} words Besides its name, the words of an id or a kind that suggest it.
 * @property {"wall" | "flat" | "small"} [stands] Against a wall if there is one, flat on its cells, or in the hand.
 * @property {Triple} [flame] Where it burns, if not on top.
 * @property {(parts: Parts, made: {width: number, depth: number, colour: ColorRepresentation}) => void} build
 */

export const WOOD = "#8b5e3c";
export const DARK_WOOD = "#553726";
export const LINEN = "#f3ecdc";
export const BRASS = "#dcb050";
export const IRON = "#3f434c";
export const STONE = "#a39d93";
export const BRIGHTS = ["#b5483c", "#3f6fa3", "#d9a441", "#4f8a62", "#8a5aa0", "#d07f4a", "#3f9296", "#c2628a"];

/**
 * Four legs, under the corners of a top.
 * @param {Parts} parts
 * @param {Triple} size
 * @param {ColorRepresentation} colour
 */
export function legs(parts, [width, height, depth], colour) {
  for (const x of [-1, 1]) {
    for (const z of [-1, 1])
      parts.box([0.07, height, 0.07], [x * (width / 2 - 0.07), 0, z * (depth / 2 - 0.07)], colour);
  }
}

/**
 * The middles of as many equal parts of a length as are each about `pitch` long.
 * @param {number} length
 * @param {number} pitch
 */
export function spaced(length, pitch) {
  const count = Math.max(1, Math.min(80, Math.round(length / pitch)));
  return Array.from({ length: count }, (_, index) => ((index + 0.5) / count - 0.5) * length);
}
