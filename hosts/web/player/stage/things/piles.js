// Which things rest on which, where the story has several in one place.

/** @import { Point } from "../../types.js" */
/** @import { Shape } from "./shape.js" */

/** @typedef {{id: string, position: Point, shape: Shape}} Lying */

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
