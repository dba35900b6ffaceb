// The names of rooms, zones and things. They give way to one another and not to people, or they would never keep still.

/** @import { Show, StoryMap, Thing } from "../core/types.js" */
/** @import { Sight } from "./sight.js" */
/** @import { Box } from "./spacing.js" */
import { h } from "../core/dom.js";
import { label } from "../core/format.js";
import { cellsOf, thingsInView } from "./ground.js";
import { roomNames } from "./rooms.js";
import { LINE, Spacing, around, beside, widthOf } from "./spacing.js";

/** The size of type, in pixels, as the style sheet has it. */
const SIZE = 9;
/** Things are named once a metre is this many pixels. */
const CLOSE = 24;
/** From the middle of a small thing to its edge, in cells. */
const THING = 0.25;

/**
 * One that finds no room is left out, and can still be had by pointing. A thing's name comes with its box, so that it
 * can be left out while someone stands on it.
 * @param {Show} show
 * @param {Sight} sight
 * @param {number} scale Pixels to a metre.
 * @param {Spacing} reserved Is given the rooms' names, which nothing should cover.
 */
export function placeNames(show, sight, scale, reserved) {
  const [{ map }, spacing, furniture] = [show.story, new Spacing(), new Spacing()];
  const things = thingsInView(show, sight).filter(({ layer }) => layer === sight.layer);
  for (const thing of things) {
    const boxes = footprint(show, thing, scale);
    boxes.forEach((box) => furniture.take(box));
    // A large thing's name is written on it.
    if (boxes.length === 1) spacing.take(boxes[0]);
  }
  const rooms = roomNames(show, sight, scale, furniture);
  rooms.forEach(({ box }) => reserved.take(spacing.take(box)));
  const zones = sight.draws("Zones") && map.zones.map((zone) => zoneName(zone, scale, spacing));
  return {
    areas: h(
      "g",
      {},
      rooms.map(({ text }) => text),
      zones,
    ),
    things: scale >= CLOSE ? things.flatMap((thing) => thingName(show, thing, scale, spacing) ?? []) : [],
  };
}

/**
 * What a thing covers: each of its cells if it fills several, and otherwise its mark.
 * @param {Show} show
 * @param {Thing} thing
 * @param {number} scale
 * @returns {Box[]}
 */
function footprint({ story }, thing, scale) {
  const [cells, side] = [cellsOf(story, thing.id, thing.layer), scale * story.map.cell_size];
  if (cells.length <= 1) return [around(thing, scale, THING * side)];
  return cells.map(({ column, row }) => ({ x: column * side, y: row * side, width: side, height: side }));
}

/**
 * @param {StoryMap["zones"][number]} zone
 * @param {number} scale
 * @param {Spacing} spacing
 */
function zoneName({ id, corners }, scale, spacing) {
  const box = spacing.takeClear(inCorners(corners, scale, widthOf(id, SIZE)));
  return box && h("text", { key: id, class: "zone-name", x: box.x, y: box.y + SIZE + 1 }, id);
}

/**
 * On the middle of a large thing, and beside a small one.
 * @param {Show} show
 * @param {Thing} thing
 * @param {number} scale
 * @param {Spacing} spacing
 */
function thingName(show, thing, scale, spacing) {
  const [name, covered] = [label(show, thing.id).toLowerCase(), footprint(show, thing, scale)];
  const middle = (/** @type {"x" | "y"} */ axis) =>
    covered.reduce((sum, box) => sum + box[axis] + box.width / 2, 0) / covered.length / scale;
  const gap = covered.length > 1 ? -LINE / 2 : covered[0].width / 2 + 1;
  const boxes = beside({ x: middle("x"), y: middle("y") }, scale, gap, widthOf(name, SIZE));
  const box = spacing.takeClear(boxes.filter((it) => isOnFloor(show.story.map, thing.layer, it, scale)));
  if (!box) return null;
  return {
    box,
    text: h("text", { key: thing.id, class: "thing-name", x: box.x + box.width / 2, y: box.y + SIZE }, name),
  };
}

/**
 * A line of text just inside each of a polygon's four outermost corners, if it is wide enough.
 * @param {[number, number][]} corners
 * @param {number} scale
 * @param {number} width
 */
function inCorners(corners, scale, width) {
  const xs = corners.map(([x]) => x * scale);
  const inCorner = (/** @type {number} */ across, /** @type {number} */ down) => {
    const [[x, y]] = corners.toSorted((one, other) => (other[0] - one[0]) * across + (other[1] - one[1]) * down);
    return { x: x * scale + (across > 0 ? -width - 3 : 3), y: y * scale + (down > 0 ? -LINE : 0), width, height: LINE };
  };
  const fits = width < Math.max(...xs) - Math.min(...xs);
  return fits ? [-1, 1].flatMap((down) => [inCorner(-1, down), inCorner(1, down)]) : [];
}

/**
 * @param {StoryMap} map
 * @param {number} layer
 * @param {Box} box
 * @param {number} scale
 */
function isOnFloor({ layers, cell_size }, layer, { x, y, width, height }, scale) {
  const cell = (/** @type {number} */ pixels) => Math.floor(pixels / scale / cell_size);
  const isClear = (/** @type {string | undefined} */ row) =>
    /^\.+$/.test(row?.slice(cell(x + 2), cell(x + width - 2) + 1) ?? "");
  return isClear(layers[layer][cell(y + 3)]) && isClear(layers[layer][cell(y + height - 3)]);
}
