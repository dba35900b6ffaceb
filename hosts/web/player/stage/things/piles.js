// Which things rest on which, where the story has several in one place.

/** @import { Point } from "../../types.js" */
/** @import { Shape } from "./shape.js" */

/** @typedef {{id: string, position: Point, shape: Shape}} Lying */

/** The most and the least metres that a thing is given on top of another. */
const ROOMY = 0.6;
const SMALLEST = 0.22;

/**
 * For each thing that shares its place, the id of the one at the bottom. That is the widest, and furniture before
 * anything small. A rug or a pool is only floor.
 * @param {Lying[]} things Those that nothing holds.
 */
export function supportsOf(things) {
  const isSmall = (/** @type {Lying} */ { shape }) => Number(shape.stands === "small");
  const lowestFirst = things
    .filter(({ shape }) => shape.stands === "small" || shape.size[1] > 0.06)
    .sort((one, other) => isSmall(one) - isSmall(other) || other.shape.size[0] - one.shape.size[0]);
  /** @type {Map<string, string>} By place. */
  const bottoms = new Map();
  /** @type {Map<string, string>} */
  const supports = new Map();
  for (const { id, position } of lowestFirst) {
    const bottom = bottoms.get(String(position));
    if (bottom === undefined) bottoms.set(String(position), id);
    else supports.set(id, bottom);
  }
  return supports;
}

/**
 * Shares out the top of something among the things on it, in rows.
 * @param {{width: number, depth: number}} top In metres.
 * @param {number} count
 * @returns {{x: number, z: number, span: number}[]} Each one's place from the middle, and how wide it may be.
 */
export function placesOn({ width, depth }, count) {
  const rows = Math.max(1, Math.min(count, Math.round(Math.sqrt((count * depth) / width))));
  const columns = Math.ceil(count / rows);
  const [across, down] = [Math.min(ROOMY, width / columns), Math.min(ROOMY, depth / rows)];
  return Array.from({ length: count }, (_, index) => ({
    x: ((index % columns) - (columns - 1) / 2) * across,
    z: (Math.floor(index / columns) - (rows - 1) / 2) * down,
    span: Math.max(SMALLEST, Math.min(across, down)),
  }));
}
