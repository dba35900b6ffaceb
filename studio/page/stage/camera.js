// Which part of the map is on the stage, and how large.

/** @import { StoryMap } from "../core/types.js" */
import { ui, update } from "../core/store.js";

/**
 * Pixels to a metre, and where on the stage the map's origin is.
 * @typedef {{scale: number, left: number, top: number}} Camera
 * @typedef {{x: number, y: number}} Spot
 */

/** Around the whole map, in pixels. */
const MARGIN = 10;
/** A small map is not blown up beyond this many pixels to a metre, nor any map zoomed beyond four times as many. */
const LARGEST = 56;

/** @param {StoryMap} map */
function whole({ width, height, cell_size }) {
  const [across, down] = [width * cell_size, height * cell_size];
  const scale = Math.min(
    LARGEST,
    (ui.stageSize.width - 2 * MARGIN) / across,
    (ui.stageSize.height - 2 * MARGIN) / down,
  );
  return { scale: Math.max(scale, 1e-3), x: across / 2, y: down / 2 };
}

/**
 * @param {StoryMap} map
 * @returns {Camera}
 */
export function cameraFor(map) {
  const fitted = whole(map);
  const { x, y } = ui.camera ?? fitted;
  const scale = fitted.scale * (ui.camera?.zoom ?? 1);
  return { scale, left: ui.stageSize.width / 2 - x * scale, top: ui.stageSize.height / 2 - y * scale };
}

/**
 * @param {Camera} camera
 * @param {Spot} pixel
 */
export function inMetres({ scale, left, top }, { x, y }) {
  return { x: (x - left) / scale, y: (y - top) / scale };
}

/**
 * Zooms, keeping one pixel of the stage over the same spot.
 * @param {StoryMap} map
 * @param {number} factor
 * @param {Spot} [pixel]
 */
export function zoom(map, factor, pixel = { x: ui.stageSize.width / 2, y: ui.stageSize.height / 2 }) {
  const [fitted, before] = [whole(map), ui.camera?.zoom ?? 1];
  const after = Math.min(before * factor, (4 * LARGEST) / fitted.scale);
  const [{ x, y }, fixed] = [ui.camera ?? fitted, inMetres(cameraFor(map), pixel)];
  const nearer = (/** @type {number} */ middle, /** @type {number} */ to) => to + ((middle - to) * before) / after;
  update({ camera: after <= 1 ? null : { zoom: after, x: nearer(x, fixed.x), y: nearer(y, fixed.y) } });
}

/**
 * Slides the map by some pixels, but never off the stage.
 * @param {StoryMap} map
 * @param {Spot} pixels
 */
export function pan(map, pixels) {
  const [fitted, { scale }] = [whole(map), cameraFor(map)];
  const slid = (/** @type {"x" | "y"} */ axis) =>
    Math.min(2 * fitted[axis], Math.max(0, (ui.camera ?? fitted)[axis] - pixels[axis] / scale));
  update({ camera: { zoom: ui.camera?.zoom ?? 1, x: slid("x"), y: slid("y") } });
}
