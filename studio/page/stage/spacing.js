// Finding room on the stage for words, so that they cover neither people nor one another.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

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

export class Spacing {
  /** @type {Box[]} */
  #taken = [];

  /** @param {Box} box */
  take(box) {
    this.#taken.push(box);
    return box;
  }

  /**
   * Takes the first box that is clear, if any is.
   * @param {Box[]} boxes
   */
  takeClear(boxes) {
    const clear = boxes.find((box) => this.#overlap(box) === 0);
    return clear && this.take(clear);
  }

  /**
   * Takes the first of the boxes that cover least.
   * @param {Box[]} boxes
   */
  takeBest(boxes) {
    return this.take(boxes.reduce((best, box) => (this.#overlap(box) < this.#overlap(best) ? box : best)));
  }

  /** @param {Box} box */
  #overlap({ x, y, width, height }) {
    const shared = (/** @type {Box} */ other) =>
      Math.max(0, Math.min(x + width, other.x + other.width) - Math.max(x, other.x)) *
      Math.max(0, Math.min(y + height, other.y + other.height) - Math.max(y, other.y));
    return this.#taken.reduce((sum, other) => sum + shared(other), 0);
  }
}
