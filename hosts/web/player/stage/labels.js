// Names and speech, as text that floats over the stage.

/** @import { Camera, Vector3 } from "three" */

import { element } from "../page/dom.js";

/**
 * @typedef {object} Label
 * @property {string} id
 * @property {"bubble" | "character" | "thing" | "room"} sort
 * @property {string} name
 * @property {Vector3} at It stands on this point.
 * @property {string} [text] What a bubble says.
 * @property {string} [colour]
 * @property {boolean} [isHinted]
 *
 * @typedef {{left: number, top: number, width: number, height: number}} Rectangle
 */

/** The pixels that are kept clear at the edges of the picture, and at its top for the title. */
const MARGIN = 6;
const HEADING = 58;

export class Labels {
  /** The transcript and the Nearby sheet have all of this for a screen reader. */
  view = element("div", { className: "labels", ariaHidden: "true" });
  /** @type {Map<string, {view: HTMLElement, words: string, width: number, height: number}>} */
  #made = new Map();

  /**
   * Places labels in order. A name that would cover an earlier label is left out, and a bubble or a way out is moved.
   * @param {Label[]} labels
   * @param {Camera} lens
   * @param {{width: number, height: number}} picture
   */
  show(labels, lens, picture) {
    /** @type {Rectangle[]} */
    const taken = [];
    const shown = new Set();
    for (const label of labels) {
      const { view, width, height } = this.#measured(label, picture.width);
      const { x, y } = label.at.clone().project(lens);
      const isKeptInView = label.sort === "bubble" || label.sort === "room";
      const [middle, foot] = [((x + 1) / 2) * picture.width, ((1 - y) / 2) * picture.height];
      const left = Math.max(MARGIN, Math.min(picture.width - width - MARGIN, middle - width / 2));
      const place = {
        left,
        top: Math.max(HEADING, Math.min(picture.height - MARGIN, foot - 6) - height),
        width,
        height,
      };
      const covered = () => taken.find((other) => overlap(place, other));
      const inTheWay = covered();
      if (isKeptInView && inTheWay) place.top = inTheWay.top - height - MARGIN;
      const isOutOfView = Math.abs(x) > 1 || Math.abs(y) > 1 || foot < HEADING;
      if (covered() || place.top < 0 || (isOutOfView && !isKeptInView)) continue;
      taken.push(place);
      shown.add(view);
      view.style.translate = `${Math.round(place.left)}px ${Math.round(place.top)}px`;
      view.style.setProperty("--tail", `${Math.round(Math.max(14, Math.min(width - 14, middle - left)))}px`);
      view.classList.toggle("hinted", Boolean(label.isHinted));
    }
    for (const { view } of this.#made.values()) view.style.visibility = shown.has(view) ? "" : "hidden";
  }

  /**
   * Measuring makes the browser lay the page out, so it is done only when the words or the picture change.
   * @param {Label} label
   * @param {number} pictureWidth
   */
  #measured({ id, sort, name, text, colour }, pictureWidth) {
    const key = `${sort} ${id}`;
    const words = `${pictureWidth} ${name} ${text}`;
    let made = this.#made.get(key);
    if (made?.words !== words) {
      const view = made?.view ?? this.view.appendChild(element("div", { className: `label ${sort}` }));
      Object.assign(view.dataset, { id, sort });
      view.style.setProperty("--colour", colour ?? "");
      view.replaceChildren(...(text === undefined ? [name] : [element("b", {}, name), text]));
      made = { view, words, width: view.offsetWidth, height: view.offsetHeight };
      this.#made.set(key, made);
    }
    return made;
  }
}

/**
 * @param {Rectangle} one
 * @param {Rectangle} other
 */
function overlap(one, other) {
  const isApart = (/** @type {Rectangle} */ a, /** @type {Rectangle} */ b) =>
    a.left + a.width <= b.left || a.top + a.height <= b.top;
  return !isApart(one, other) && !isApart(other, one);
}
