// Finding room on the stage for words, so that they cover neither people nor one another.

/** @import { Spot } from "./camera.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** The height of a line of text, in pixels. */
export const LINE = 13;

const ruler = document.createElement("canvas").getContext("2d");

/**
 * How wide some text is, in pixels.
 * @param {string} text
 * @param {number} size
 */
export function widthOf(text, size) {
  if (!ruler) return 0.6 * size * text.length;
  ruler.font = `600 ${size}px system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

/**
 * As much of some text as fits a width, which may be none.
 * @param {string} text
 * @param {number} size
 * @param {number} width
 */
export function shortened(text, size, width) {
  const [letters, share] = [[...text], width / widthOf(text, size)];
  const kept = Math.floor(letters.length * share) - 2;
  return share >= 1 ? text : kept < 2 ? "" : `${letters.slice(0, kept).join("").trimEnd()}…`;
}

export class Spacing {
  /** @type {Box[]} */
  #taken = [];

  /** @param {Box} box */
  take(box) {
    this.#taken.push(box);
    return box;
  }

  /** @param {Box} box */
  isClear(box) {
    return this.#overlap(box) === 0;
  }

  /**
   * Takes the first box that is clear, if any is.
   * @param {Box[]} boxes
   */
  takeClear(boxes) {
    const clear = boxes.find((box) => this.isClear(box));
    return clear && this.take(clear);
  }

  /**
   * Takes the first of the boxes that cover least.
   * @param {Box[]} boxes
   */
  takeBest(boxes) {
    const lesser = (/** @type {Box} */ best, /** @type {Box} */ box) =>
      this.#overlap(box) < this.#overlap(best) ? box : best;
    return this.takeClear(boxes) ?? this.take(boxes.reduce(lesser));
  }

  /** @param {Box} box */
  #overlap({ x, y, width, height }) {
    const shared = (/** @type {Box} */ other) =>
      Math.max(0, Math.min(x + width, other.x + other.width) - Math.max(x, other.x)) *
      Math.max(0, Math.min(y + height, other.y + other.height) - Math.max(y, other.y));
    return this.#taken.reduce((sum, other) => sum + shared(other), 0);
  }
}

/**
 * The square about a spot.
 * @param {Spot} spot In metres.
 * @param {number} scale Pixels to a metre.
 * @param {number} reach In pixels.
 */
export function around({ x, y }, scale, reach) {
  return { x: x * scale - reach, y: y * scale - reach, width: 2 * reach, height: 2 * reach };
}

/**
 * A line of text below a spot, above it, to its right and to its left.
 * @param {Spot} spot In metres.
 * @param {number} scale Pixels to a metre.
 * @param {number} gap In pixels.
 * @param {number} width In pixels.
 */
export function beside({ x, y }, scale, gap, width) {
  const box = (/** @type {number} */ dx, /** @type {number} */ dy) => ({
    x: x * scale + dx,
    y: y * scale + dy,
    width,
    height: LINE,
  });
  return [box(-width / 2, gap), box(-width / 2, -gap - LINE), box(gap, -LINE / 2), box(-gap - width, -LINE / 2)];
}
