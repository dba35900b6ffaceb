// The fixed shapes of one storey, as SVG paths in cells. They are worked out once for each story.

/** @import { Floor, StoryMap } from "../core/types.js" */

/**
 * @typedef {object} Outlines
 * @property {string} walls
 * @property {string} doorways
 * @property {Map<?string, string>} rooms The floor of each, and of no room.
 * @property {Map<string, Floor[]>} headings The stretches of each room's floor that its name could be written along.
 * @property {string} raised Stairs and ledges.
 * @property {string} rough Terrain that walkers go round.
 */

/** A floor that is this many metres off its room's is a stair or a ledge. */
const RISE = 0.15;

/** @type {WeakMap<Floor[], Outlines>} */
const kept = new WeakMap();

/**
 * @param {StoryMap} map
 * @param {number} layer
 */
export function outlinesOf(map, layer) {
  const outlines = kept.get(map.floors[layer]) ?? trace(map, layer);
  kept.set(map.floors[layer], outlines);
  return outlines;
}

/** @param {{column: number, row: number, length: number}[]} runs */
export function pathOf(runs) {
  return runs.map(({ column, row, length }) => `M${column} ${row}h${length}v1h${-length}z`).join("");
}

/**
 * @param {StoryMap} map
 * @param {number} layer
 * @returns {Outlines}
 */
function trace(map, layer) {
  const floors = map.floors[layer];
  const heights = new Map(map.rooms.map(({ id, z }) => [id, z]));
  const isRaised = (/** @type {Floor} */ { room, z }) => Math.abs(z - (heights.get(room ?? "") ?? z)) > RISE;
  const lettered = (/** @type {RegExp} */ letters) =>
    map.layers[layer].flatMap((cells, row) =>
      [...cells.matchAll(letters)].map((run) => ({ column: run.index, row, length: run[0].length })),
    );
  const byRoom = [...Map.groupBy(floors, ({ room }) => room)];
  return {
    walls: pathOf(lettered(/#+/g)),
    doorways: pathOf(lettered(/\++/g)),
    rooms: new Map(byRoom.map(([room, runs]) => [room, pathOf(runs)])),
    headings: new Map(byRoom.flatMap(([room, runs]) => (room === null ? [] : [[room, headingsAmong(runs)]]))),
    raised: pathOf(floors.filter(isRaised)),
    rough: pathOf(floors.filter(({ terrain }) => terrain !== null)),
  };
}

/**
 * The topmost runs that are nearly the longest, which passes over doorways and alcoves.
 * @param {Floor[]} runs
 */
function headingsAmong(runs) {
  const longest = runs.reduce((most, { length }) => Math.max(most, length), 0);
  return runs.filter(({ length }) => length >= 0.7 * longest).slice(0, 4);
}
