// Each room's name and temperature, written where its floor is clear.

/** @import { Floor, Show, StoryMap } from "../core/types.js" */
/** @import { Sight } from "./sight.js" */
/** @import { Spacing } from "./spacing.js" */
import { walk } from "../core/actions.js";
import { classes, h } from "../core/dom.js";
import { label } from "../core/format.js";
import { temperatureOf } from "./ground.js";
import { outlinesOf } from "./outlines.js";
import { LINE, shortened, widthOf } from "./spacing.js";

/** Sizes of type, in pixels. The scale of the map chooses between them. */
const [SMALLEST, LARGEST] = [9, 11];
/** From a wall to the name, in pixels. */
const INSET = 4;
/** The most cells by which a name moves along its row to clear the furniture. */
const LONGEST_SHIFT = 8;

/**
 * @param {Show} show
 * @param {Sight} sight
 * @param {number} scale Pixels to a metre.
 * @param {Spacing} furniture What the names should not cover.
 */
export function roomNames(show, sight, scale, furniture) {
  const { map } = show.story;
  const [size, cell] = [Math.min(LARGEST, Math.max(SMALLEST, 0.65 * scale)), scale * map.cell_size];
  return map.rooms.flatMap((room) => {
    const runs = outlinesOf(map, sight.layer).headings.get(room.id);
    if (room.layer !== sight.layer || !runs) return [];
    const isKnown = sight.knows(room.id);
    const name = shortened(label(show, room.id), size, (runs[0].length + 0.5) * cell);
    const degrees = sight.draws("Temperature") && isKnown ? temperatureOf(show.state, room.id) : undefined;
    const warmth = degrees === undefined ? "" : `${Math.round(degrees)}°`;
    const box = furniture.takeBest(placesFor(name, warmth, size, runs, cell));
    const text = h(
      "text",
      {
        key: room.id,
        class: classes("room-name", !isKnown && "unknown"),
        "font-size": size,
        x: box.x,
        y: box.y + size,
        ...wayIn(show, room),
      },
      name,
      h("tspan", box.height > LINE ? { x: box.x, dy: size + 2 } : { dx: 4 }, warmth),
    );
    return [{ box, text }];
  });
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
 * Where a name and temperature could go, from the top left, and on one line if the room is wide enough.
 * @param {string} name
 * @param {string} warmth
 * @param {number} size
 * @param {Floor[]} runs
 * @param {number} cell In pixels.
 */
function placesFor(name, warmth, size, runs, cell) {
  const whole = widthOf(`${name} ${warmth}`, size);
  const isOneLine = !warmth || whole < runs[0].length * cell - 6;
  const [width, height] = isOneLine ? [whole, LINE] : [widthOf(name, size), 2 * LINE];
  return runs.flatMap(({ column, row, length }) => {
    const spare = Math.min(LONGEST_SHIFT, Math.max(0, Math.floor(length - (width + INSET) / cell)));
    const box = (/** @type {number} */ shift) => ({
      x: (column + shift) * cell + INSET,
      y: row * cell + 2,
      width,
      height,
    });
    return Array.from({ length: spare + 1 }, (_, shift) => box(shift));
  });
}
