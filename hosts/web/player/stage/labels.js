// Names and speech, as text that floats over the stage.

/** @import { Camera, Vector3 } from "three" */
/** @import { Reach, Rectangle } from "./placing.js" */

import { element } from "../page/dom.js";
import { clearPlace, movedInto } from "./placing.js";

/**
 * @typedef {object} Label
 * @property {string} id
 * @property {"bubble" | "character" | "thing" | "room"} sort
 * @property {string} name
 * @property {Vector3} at It stands on this point.
 * @property {string} [text] What a bubble says.
 * @property {string} [colour]
 * @property {boolean} [isHinted]
 * @property {boolean} [isSingledOut] It is hinted at or pointed at.
 *
 * @typedef {object} Silhouette The part of a figure that no label should cover.
 * @property {Vector3} crown
 * @property {Vector3} base
 * @property {number} slimness How many times taller it is than wide.
 */

/** The pixels that are kept clear at the edges of the picture, and at its top for the title. */
const MARGIN = 6;
const HEADING = 58;
/** How many pixels a label is above its point. */
const LIFT = 6;

export class Labels {
  /** The transcript and the Nearby sheet have all of this for a screen reader. */
  view = element("div", { className: "labels", ariaHidden: "true" });
  /** @type {Map<string, {view: HTMLElement, words: string, width: number, height: number}>} */
  #made = new Map();

  /**
   * Places labels in order, each clear of those before it and, if it can be, of the figures.
   * A name that finds no room is left out.
   * @param {{labels: Label[], figures: Silhouette[]}} captions
   * @param {Camera} lens
   * @param {{width: number, height: number}} picture
   */
  show({ labels, figures }, lens, picture) {
    const pixelOf = (/** @type {Vector3} */ point) => {
      const { x, y } = point.clone().project(lens);
      return [((x + 1) / 2) * picture.width, ((1 - y) / 2) * picture.height];
    };
    const frame = {
      left: MARGIN,
      top: HEADING,
      width: picture.width - 2 * MARGIN,
      height: picture.height - HEADING - MARGIN,
    };
    const people = figures.map(({ crown, base, slimness }) => {
      const [[middle, top], [, bottom]] = [crown, base].map(pixelOf);
      const width = (bottom - top) / slimness;
      return { left: middle - width / 2, top, width, height: bottom - top };
    });
    /** @type {Rectangle[]} */
    const taken = [];
    const shown = new Set();
    for (const label of labels) {
      const { view, width, height } = this.#measured(label, picture.width);
      const [middle, foot] = pixelOf(label.at);
      const isKeptInView = label.sort === "bubble" || label.sort === "room" || label.isHinted;
      const isInView = 0 <= middle && middle <= picture.width && HEADING <= foot && foot <= picture.height;
      if (!isInView && !isKeptInView) continue;
      const wanted = movedInto({ left: middle - width / 2, top: foot - LIFT - height, width, height }, frame);
      const place = movesFor(label, wanted).reduce(
        (/** @type {Rectangle | undefined} */ found, { reach, coversFigures }) =>
          found ?? clearPlace(wanted, reach, coversFigures ? taken : [...taken, ...people], frame),
        undefined,
      );
      if (!place) continue;
      taken.push(place);
      shown.add(view);
      view.style.translate = `${Math.round(place.left)}px ${Math.round(place.top)}px`;
      view.style.setProperty("--tail", `${Math.round(Math.max(14, Math.min(width - 14, middle - place.left)))}px`);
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
 * The ways to find room for a label, the best first.
 * @param {Label} label
 * @param {Rectangle} size
 * @returns {{reach: Reach, coversFigures?: boolean}[]}
 */
function movesFor({ sort, isSingledOut }, { width, height }) {
  const nearby = { up: 1.5 * height, down: 0, aside: width / 2 };
  const wide = { up: 3 * height, down: 3 * height, aside: width };
  const lastResort = { reach: nearby, coversFigures: true };
  // A bubble or a name that goes up over another's head may be taken for theirs.
  if (sort === "bubble") return [{ reach: { up: Infinity, down: 0, aside: 0 }, coversFigures: true }];
  if (sort === "character") {
    return [
      { reach: { up: 0, down: 0, aside: (width + height) / 2 } },
      { reach: { ...nearby, up: 2 * height } },
      lastResort,
    ];
  }
  if (sort === "room") return [{ reach: wide }, { reach: wide, coversFigures: true }];
  return isSingledOut ? [{ reach: nearby }, lastResort] : [{ reach: nearby }];
}
