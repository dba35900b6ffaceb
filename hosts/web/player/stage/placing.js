// Finding room in the picture for a label.

/**
 * @typedef {{left: number, top: number, width: number, height: number}} Rectangle In pixels.
 * @typedef {{up: number, down: number, aside: number}} Reach How many pixels a label may be moved each way.
 */

/** The pixels between a label that has been moved and what was in its way. */
const GAP = 2;

/**
 * The place nearest to the wanted one, straight up, down or aside, that is in the frame and covers nothing.
 * @param {Rectangle} wanted
 * @param {Reach} reach
 * @param {Rectangle[]} obstacles
 * @param {Rectangle} frame
 * @returns {Rectangle | undefined}
 */
export function clearPlace(wanted, { up, down, aside }, obstacles, frame) {
  const isClear = (/** @type {Rectangle} */ place) => !obstacles.some((other) => overlap(place, other));
  if (isClear(wanted)) return wanted;
  const { left, top, width, height } = wanted;
  const isInReach = (/** @type {Rectangle} */ place) =>
    top - up <= place.top && place.top <= top + down && Math.abs(place.left - left) <= aside;
  const distance = (/** @type {Rectangle} */ place) => Math.abs(place.left - left) + Math.abs(place.top - top);
  return obstacles
    .flatMap((other) => [
      { ...wanted, top: other.top - height - GAP },
      { ...wanted, top: other.top + other.height + GAP },
      { ...wanted, left: other.left - width - GAP },
      { ...wanted, left: other.left + other.width + GAP },
    ])
    .filter((place) => isInReach(place) && isInside(place, frame))
    .sort((one, other) => distance(one) - distance(other))
    .find(isClear);
}

/**
 * The nearest place to a rectangle that is in a frame.
 * @param {Rectangle} place
 * @param {Rectangle} frame
 */
export function movedInto(place, frame) {
  return {
    ...place,
    left: Math.max(frame.left, Math.min(frame.left + frame.width - place.width, place.left)),
    top: Math.max(frame.top, Math.min(frame.top + frame.height - place.height, place.top)),
  };
}

/**
 * @param {Rectangle} place
 * @param {Rectangle} frame
 */
function isInside(place, frame) {
  const { left, top } = movedInto(place, frame);
  return left === place.left && top === place.top;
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
