// The names on the map. One that finds no room is left out, and is still there to be had by pointing.

/** @import { Character, Floor, Show } from "../core/types.js" */
/** @import { Spot } from "./camera.js" */
/** @import { Sight } from "./sight.js" */
/** @import { Spacing } from "./spacing.js" */
import { walk } from "../core/actions.js";
import { h } from "../core/dom.js";
import { label } from "../core/format.js";
import { temperatureOf, thingsInView } from "./ground.js";
import { outlinesOf } from "./outlines.js";
import { radiusAt } from "./people.js";
import { widthOf } from "./spacing.js";

/** In pixels. */
const [SIZE, SMALL, LINE] = [11, 10, 13];
/** Things are named once a metre is this many pixels. */
const CLOSE = 32;
/** From the middle of a thing to its edge, in metres. */
const THING = 0.25;

/**
 * @param {Show} show
 * @param {Sight} sight
 * @param {Character[]} people
 * @param {number} scale Pixels to a metre.
 * @param {Spacing} spacing
 */
export function labels(show, sight, people, scale, spacing) {
  const { map } = show.story;
  const reach = radiusAt(scale) + 3;
  const things = thingsInView(show, sight).filter(({ layer }) => layer === sight.layer);
  const around = (/** @type {Spot} */ { x, y }, /** @type {number} */ pixels) =>
    spacing.take({ x: x * scale - pixels, y: y * scale - pixels, width: 2 * pixels, height: 2 * pixels });
  things.forEach((thing) => around(thing, THING * scale));
  // A room's name gives way to things and not to people, or it would never keep still.
  const rooms = [...outlinesOf(map, sight.layer).headings].map(([id, runs]) =>
    roomName(show, sight, id, runs, scale, spacing),
  );
  people.forEach((who) => around(who, reach));

  const beside = (/** @type {string} */ kind, /** @type {{id: string, x: number, y: number}} */ { id, x, y }) => {
    const [text, size, gap] =
      kind === "name" ? [label(show, id), SIZE, reach + 1] : [label(show, id), SMALL, THING * scale + 1];
    const width = widthOf(text, size);
    const corners = [
      [-width / 2, gap],
      [-width / 2, -gap - LINE],
      [gap, -LINE / 2],
      [-gap - width, -LINE / 2],
    ];
    const box = spacing.takeClear(
      corners.map(([dx, dy]) => ({ x: x * scale + dx, y: y * scale + dy, width, height: LINE })),
    );
    const style = box && { transform: `translate(${box.x + width / 2}px, ${box.y + size}px)` };
    return style && h("text", { key: id, class: kind, style }, text);
  };
  const zoneName = (/** @type {typeof map.zones[number]} */ { id, corners }) => {
    const width = widthOf(id, SMALL - 1);
    const inCorner = (/** @type {number[]} */ [across, down]) => {
      const [x, y] = corners.toSorted((one, other) => (other[0] - one[0]) * across + (other[1] - one[1]) * down)[0];
      return {
        x: x * scale - (across > 0 ? width + 3 : -3),
        y: y * scale - (down > 0 ? LINE : -1),
        width,
        height: LINE - 1,
      };
    };
    const xs = corners.map(([x]) => x * scale);
    const fits = width < Math.max(...xs) - Math.min(...xs);
    const box =
      fits &&
      spacing.takeClear(
        [
          [-1, -1],
          [1, -1],
          [-1, 1],
          [1, 1],
        ].map(inCorner),
      );
    return box && h("text", { key: id, class: "zone-name", x: box.x, y: box.y + SMALL }, id);
  };
  return h(
    "g",
    {},
    rooms,
    people.filter(({ holder }) => holder === null).map((who) => beside("name", who)),
    sight.draws("Zones") && map.zones.map(zoneName),
    scale >= CLOSE && things.map((thing) => beside("thing-name", thing)),
  );
}

/**
 * A room's name and temperature. For the keyboard, it is also the way to walk there.
 * @param {Show} show
 * @param {Sight} sight
 * @param {string} id
 * @param {Floor[]} runs
 * @param {number} scale
 * @param {Spacing} spacing
 */
function roomName(show, sight, id, runs, scale, spacing) {
  const [cell, name] = [scale * show.story.map.cell_size, label(show, id)];
  const degrees = sight.draws("Temperature") && sight.knows(id) ? temperatureOf(show.state, id) : undefined;
  const warmth = degrees === undefined ? "" : `${Math.round(degrees)}°`;
  const isOneLine = widthOf(`${name} ${warmth}`, SIZE) < runs[0].length * cell - 6;
  const size = {
    width: widthOf(isOneLine ? `${name} ${warmth}` : name, SIZE),
    height: isOneLine || !warmth ? LINE : 2 * LINE,
  };
  const along = (/** @type {Floor} */ { column, row, length }) =>
    [0, 1]
      .filter((indent) => indent === 0 || size.width < (length - 1) * cell)
      .map((indent) => ({ x: (column + indent) * cell + 4, y: row * cell + 2, ...size }));
  const { x, y } = spacing.takeBest(runs.flatMap(along));

  const room = show.story.map.rooms.find((each) => each.id === id);
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && room && walk(show, room);
  const button = show.state.players.length > 0 && {
    role: "button",
    tabindex: 0,
    "aria-label": `Walk to ${room?.name}`,
    onkeydown,
  };
  return h(
    "text",
    { key: id, class: "room-name", "data-id": id, x, y: y + SIZE, ...button },
    name,
    warmth && h("tspan", isOneLine ? { dx: 4 } : { x, dy: LINE }, warmth),
  );
}
