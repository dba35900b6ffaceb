// The names of rooms, zones and things. They give way to one another and not to people, or they would never keep still.

/** @import { Floor, Show, StoryMap } from "../core/types.js" */
/** @import { Sight } from "./sight.js" */
import { walk } from "../core/actions.js";
import { classes, h } from "../core/dom.js";
import { label } from "../core/format.js";
import { temperatureOf, thingsInView } from "./ground.js";
import { outlinesOf } from "./outlines.js";
import { LINE, Spacing, around, beside, shortened, widthOf } from "./spacing.js";

/** Sizes of type, in pixels. A room's name is between the two, by the scale of the map. */
const [SMALL, LARGE] = [9, 11];
/** Things are named once a metre is this many pixels. */
const CLOSE = 24;
/** From the middle of a thing to its edge, in metres. */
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
  const [{ map }, spacing] = [show.story, new Spacing()];
  const things = thingsInView(show, sight).filter(({ layer }) => layer === sight.layer);
  const size = Math.min(LARGE, Math.max(SMALL, 0.65 * scale));
  const small = scale >= CLOSE ? things.filter(({ id }) => !middleOf(show.story, id)) : [];
  small.forEach((thing) => spacing.take(around(thing, scale, THING * scale)));

  const roomName = (/** @type {StoryMap["rooms"][number]} */ room) => {
    const runs = outlinesOf(map, sight.layer).headings.get(room.id);
    if (room.layer !== sight.layer || !runs) return null;
    const [cell, isKnown] = [scale * map.cell_size, sight.knows(room.id)];
    const name = shortened(label(show, room.id), size, (runs[0].length + 0.5) * cell);
    const degrees = sight.draws("Temperature") && isKnown ? temperatureOf(show.state, room.id) : undefined;
    const warmth = degrees === undefined ? "" : `${Math.round(degrees)}°`;
    const { x, y, height } = reserved.take(spacing.takeBest(headings(name, warmth, size, runs, cell)));
    return h(
      "text",
      {
        key: room.id,
        class: classes("room-name", !isKnown && "unknown"),
        "font-size": size,
        x,
        y: y + size,
        ...wayIn(show, room),
      },
      name,
      h("tspan", height > LINE ? { x, dy: size + 2 } : { dx: 4 }, warmth),
    );
  };
  const zoneName = (/** @type {StoryMap["zones"][number]} */ { id, corners }) => {
    const box = spacing.takeClear(inCorners(corners, scale, widthOf(id, SMALL)));
    return box && h("text", { key: id, class: "zone-name", x: box.x, y: box.y + SMALL + 1 }, id);
  };
  const thingName = (/** @type {typeof things[number]} */ thing) => {
    const name = label(show, thing.id).toLowerCase();
    const middle = middleOf(show.story, thing.id);
    const boxes = beside(middle ?? thing, scale, middle ? -LINE / 2 : THING * scale + 1, widthOf(name, SMALL));
    const box = spacing.takeClear(boxes.filter((it) => isOnFloor(map, sight.layer, it, scale)));
    if (!box) return [];
    return [
      {
        box,
        text: h("text", { key: thing.id, class: "thing-name", x: box.x + box.width / 2, y: box.y + SMALL }, name),
      },
    ];
  };
  return {
    areas: h("g", {}, map.rooms.map(roomName), sight.draws("Zones") && map.zones.map(zoneName)),
    things: scale >= CLOSE ? things.flatMap(thingName) : [],
  };
}

/**
 * The middle of a thing that fills several cells, in metres.
 * @param {Show["story"]} story
 * @param {string} id
 */
function middleOf({ entities, map }, id) {
  const cells = entities.find((entity) => entity.id === id)?.cells ?? [];
  const mean = (/** @type {number} */ axis) => cells.reduce((sum, cell) => sum + cell[axis] + 0.5, 0) / cells.length;
  return cells.length > 1 ? { x: mean(0) * map.cell_size, y: mean(1) * map.cell_size } : null;
}

/**
 * For the keyboard, a room's name is the way to walk there.
 * @param {Show} show
 * @param {StoryMap["rooms"][number]} room
 */
function wayIn(show, room) {
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && walk(show, room);
  return (
    show.state.players.length > 0 && { role: "button", tabindex: 0, "aria-label": `Walk to ${room.name}`, onkeydown }
  );
}

/**
 * Where a room's name and temperature could go, on one line if the room is wide enough.
 * @param {string} name
 * @param {string} warmth
 * @param {number} size
 * @param {Floor[]} runs
 * @param {number} cell In pixels.
 */
function headings(name, warmth, size, runs, cell) {
  const whole = widthOf(`${name} ${warmth}`, size);
  const isOneLine = !warmth || whole < runs[0].length * cell - 6;
  const [width, height] = isOneLine ? [whole, LINE] : [widthOf(name, size), 2 * LINE];
  return runs.flatMap(({ column, row, length }) => {
    const indents = width < (length - 1) * cell ? [0, 1] : [0];
    return indents.map((indent) => ({ x: (column + indent) * cell + 4, y: row * cell + 2, width, height }));
  });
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
 * @param {import("./spacing.js").Box} box
 * @param {number} scale
 */
function isOnFloor({ layers, cell_size }, layer, { x, y, width, height }, scale) {
  const cell = (/** @type {number} */ pixels) => Math.floor(pixels / scale / cell_size);
  const isClear = (/** @type {string | undefined} */ row) =>
    /^\.+$/.test(row?.slice(cell(x + 2), cell(x + width - 2) + 1) ?? "");
  return isClear(layers[layer][cell(y + 3)]) && isClear(layers[layer][cell(y + height - 3)]);
}
