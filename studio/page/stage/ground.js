// The floor plan: rooms and their temperatures, walls, doors and things. It is drawn in cells.

/** @import { Show, State, Story, Thing } from "../core/types.js" */
/** @import { Sight } from "./sight.js" */
import { classes, h } from "../core/dom.js";
import { label } from "../core/format.js";
import { outlinesOf, pathOf } from "./outlines.js";

/** In degrees Celsius: the temperature that has no tint, and how far from it a tint is at its deepest. */
const [MILD, RANGE] = [16, 14];

/**
 * @param {Show} show
 * @param {Sight} sight
 * @param {number} scale Pixels to a metre.
 */
export function ground(show, sight, scale) {
  const { map } = show.story;
  const { rooms, walls, doorways, raised, rough } = outlinesOf(map, sight.layer);
  const floor = (/** @type {[?string, string]} */ [id, d]) => {
    const degrees = sight.draws("Temperature") ? temperatureOf(show.state, id) : undefined;
    return h("path", { key: id, class: "floor", d, style: { fill: tint(degrees) } });
  };
  const veil = (/** @type {[?string, string]} */ [id, d]) =>
    id !== null && !sight.sees(id) && h("path", { key: id, class: classes("veil", !sight.knows(id) && "unknown"), d });
  return h(
    "g",
    { transform: `scale(${scale * map.cell_size})` },
    patterns,
    // Where a storey has no floor, the stairs that lead up to it show through.
    h("path", { class: "raised", d: sight.layer > 0 ? outlinesOf(map, sight.layer - 1).raised : "" }),
    h("g", {}, [...rooms].map(floor)),
    h("path", { class: "raised", d: raised }),
    h("path", { class: "rough", d: rough }),
    h("g", {}, [...rooms].map(veil)),
    h("path", { class: "walls", d: walls }),
    h("path", { class: "doorways", d: doorways }),
    scenery(show, sight),
  );
}

/**
 * @param {State} state
 * @param {?string} room
 */
export function temperatureOf({ rooms }, room) {
  const degrees = rooms.find(({ id }) => id === room)?.properties.temperature;
  return typeof degrees === "number" ? degrees : undefined;
}

/** @param {number} [degrees] */
function tint(degrees = MILD) {
  const depth = Math.min(1, Math.abs(degrees - MILD) / RANGE) ** 0.7;
  return `color-mix(in srgb, var(${degrees < MILD ? "--cold" : "--warm"}) ${Math.round(depth * 100)}%, var(--floor))`;
}

const patterns = h(
  "defs",
  {},
  h("pattern", { id: "treads", width: 0.34, height: 1, patternUnits: "userSpaceOnUse" }, h("path", { d: "M.17 0v1" })),
  h(
    "pattern",
    { id: "ripples", width: 0.5, height: 0.5, patternUnits: "userSpaceOnUse" },
    h("path", { d: "M0 .25q.125-.2.25 0t.25 0" }),
  ),
);

/**
 * @param {Show} show
 * @param {Sight} sight
 */
function scenery(show, sight) {
  const door = (/** @type {State["doors"][number]} */ { id, open, locked }) => {
    const standing = locked ? "locked" : open ? "open" : "shut";
    const runs = sight.knows(id) ? cellsOf(show.story, id, sight.layer) : [];
    const lock = locked && runs[0] && h("path", { class: "lock", d: padlock(runs[0]) });
    return h(
      "g",
      { key: id, class: `door ${standing}` },
      h("title", {}, `${label(show, id)}: ${standing}`),
      h("path", { d: pathOf(runs) }),
      lock,
    );
  };
  const thing = (/** @type {Thing} */ { id, x, y, layer }) => {
    const [runs, size] = [cellsOf(show.story, id, sight.layer), show.story.map.cell_size];
    const title = h("title", {}, label(show, id));
    if (runs.length > 1) return h("path", { key: id, class: "thing large", d: pathOf(runs) }, title);
    const d = `M${x / size} ${y / size - 0.25}l.25 .25l-.25 .25l-.25 -.25z`;
    return layer === sight.layer && h("path", { key: id, class: "thing", d }, title);
  };
  return h("g", {}, thingsInView(show, sight).map(thing), show.state.doors.map(door));
}

/**
 * @param {Show} show
 * @param {Sight} sight
 */
export function thingsInView({ state }, { knows }) {
  return state.things.filter(({ id, room, holder, visible }) => holder === null && visible && knows(id, room));
}

/**
 * The cells of one storey that a door or a thing fills, each as a run.
 * @param {Story} story
 * @param {string} id
 * @param {number} layer
 */
export function cellsOf({ entities }, id, layer) {
  const cells = entities.find((entity) => entity.id === id)?.cells ?? [];
  return cells.filter(([, , own]) => own === layer).map(([column, row]) => ({ column, row, length: 1 }));
}

/** @param {{column: number, row: number}} cell */
function padlock({ column, row }) {
  return `M${column + 0.28} ${row + 0.48}h.44v.3h-.44zm.09 0v-.12a.13 .13 0 0 1 .26 0v.12`;
}
