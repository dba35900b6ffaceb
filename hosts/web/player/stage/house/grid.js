// The map's cells, by column and row.

/** @import { Point, Run, StageSet } from "../../types.js" */

import { ofKind } from "../../entities.js";

/**
 * @typedef {object} Bounds The edges of a room's cells, in metres.
 * @property {number} west
 * @property {number} east
 * @property {number} north
 * @property {number} south
 * @property {number} level The height of its floor.
 */

/** Floors that differ by more than this many metres are on different storeys. */
export const STOREY = 1.8;
/** A rise of up to this many metres from each cell to the next is drawn as a flight of steps. */
export const STEEPEST = 0.8;
/** Floor that is in no room is drawn as a room with this id, which no story can use. */
export const NO_ROOM = "no room";
/** The steps to the four cells round one, in columns and rows. */
export const SIDES = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
];

export class Grid {
  /** @type {Map<string, Bounds>} */
  bounds = new Map();
  /** @type {Map<number, Run[]>} */
  #rows = new Map();
  /** @type {Map<string, number[]>} The heights at which things start, by column. */
  #furnished = new Map();
  #set;

  /** @param {StageSet} set */
  constructor(set) {
    const { cell, runs, entities } = (this.#set = set);
    this.cell = cell;
    /** @type {Run[]} */
    this.runs = runs.map((run) => ({ ...run, room: run.wall === undefined ? (run.room ?? NO_ROOM) : undefined }));
    this.ground = runs.reduce((lowest, run) => (run.wall ? lowest : Math.min(lowest, run.z)), Infinity);
    for (const run of this.runs) {
      if (!this.#rows.has(run.row)) this.#rows.set(run.row, []);
      this.#rows.get(run.row)?.push(run);
    }
    for (const { starts, footprint } of ofKind(entities, "thing")) {
      for (const point of starts ? [starts, ...footprint] : []) {
        const column = this.columnAt(point).join();
        this.#furnished.set(column, [...(this.#furnished.get(column) ?? []), point[2]]);
      }
    }
    const levels = new Map(entities.map(({ id, starts }) => [id, starts?.[2] ?? 0])).set(NO_ROOM, this.ground);
    this.#giveStairsToLowerRooms(levels);
    for (const { room, door, row, column, length } of this.runs) {
      if (!room || door) continue;
      const level = levels.get(room) ?? 0;
      const { west, east, north, south } = this.bounds.get(room) ?? {
        west: Infinity,
        east: 0,
        north: Infinity,
        south: 0,
      };
      this.bounds.set(room, {
        west: Math.min(west, column * cell),
        east: Math.max(east, (column + length) * cell),
        north: Math.min(north, row * cell),
        south: Math.max(south, (row + 1) * cell),
        level,
      });
    }
  }

  /**
   * Every surface of a column.
   * @param {number} column
   * @param {number} row
   */
  surfacesIn(column, row) {
    return (this.#rows.get(row) ?? []).filter((run) => run.column <= column && column < run.column + run.length);
  }

  /**
   * What someone who stands at a height finds in a column: a wall, a doorway, a floor, or nothing.
   * @param {number} column
   * @param {number} row
   * @param {number} z
   */
  surfaceAt(column, row, z) {
    const runs = this.surfacesIn(column, row);
    const knee = z + 0.3;
    const wall = runs.find((run) => run.wall !== undefined && run.z <= knee && knee < run.z + run.wall);
    const floors = runs.filter((run) => run.wall === undefined && Math.abs(run.z - z) <= STOREY);
    const floor = floors.sort((one, other) => Math.abs(one.z - z) - Math.abs(other.z - z)).at(0);
    return wall ?? floor;
  }

  /**
   * The map as it would be with some more floor.
   * @param {Run[]} runs
   */
  with(runs) {
    return runs.length > 0 ? new Grid({ ...this.#set, runs: [...this.#set.runs, ...runs] }) : this;
  }

  /**
   * @param {Bounds} bounds
   * @param {{column: number, row: number}} cell
   */
  isWithin({ west, east, north, south }, { column, row }) {
    const [x, y] = [(column + 0.5) * this.cell, (row + 0.5) * this.cell];
    return west < x && x < east && north < y && y < south;
  }

  /**
   * Whether a thing starts in a column, on the storey of a height.
   * @param {number} column
   * @param {number} row
   * @param {number} z
   */
  isFurnished(column, row, z) {
    return (this.#furnished.get([column, row].join()) ?? []).some((height) => Math.abs(height - z) < STOREY);
  }

  /** @param {Point} point */
  columnAt([x, y]) {
    return [Math.floor(x / this.cell), Math.floor(y / this.cell)];
  }

  /**
   * The middle of the nearest cell of floor. A floor is drawn as far as the middle of its walls.
   * @param {Point} point
   */
  floorNear(point) {
    const [column, row] = this.columnAt(point);
    /** @type {Point[]} */
    const spots = [];
    for (const [across, down] of [[0, 0], ...SIDES, [-1, -1], [1, -1], [-1, 1], [1, 1]]) {
      const run = this.surfaceAt(column + across, row + down, point[2]);
      if (run && !run.wall) spots.push([(column + across + 0.5) * this.cell, (row + down + 0.5) * this.cell, run.z]);
    }
    const distance = (/** @type {Point} */ [x, y]) => Math.hypot(x - point[0], y - point[1]);
    return spots.sort((one, other) => distance(one) - distance(other)).at(0);
  }

  /**
   * The furthest floor that is reached by walking straight from a point for at most so many metres.
   * @param {Point} start
   * @param {number[]} way One of the `SIDES`.
   * @param {number} metres
   */
  floorAhead(start, [across, down], metres) {
    const [column, row] = this.columnAt(start);
    /** @type {Point | undefined} */
    let goal;
    for (let cells = 1; cells <= Math.max(1, metres / this.cell); cells++) {
      const run = this.surfaceAt(column + across * cells, row + down * cells, (goal ?? start)[2]);
      if (!run || run.wall) break;
      goal = [(column + across * cells + 0.5) * this.cell, (row + down * cells + 0.5) * this.cell, run.z];
    }
    return goal;
  }

  /**
   * The top of a flight may be part of the room above, but must be drawn with the room that it rises from.
   * @param {Map<string, number>} levels
   */
  #giveStairsToLowerRooms(levels) {
    const levelOf = (/** @type {Run} */ run) => levels.get(run.room ?? "") ?? Infinity;
    const sunken = this.runs.filter((run) => run.room && run.z < levelOf(run) - 0.2);
    for (const run of sunken.sort((one, other) => one.z - other.z)) {
      const around = SIDES.map(([across, down]) => this.surfaceAt(run.column + across, run.row + down, run.z));
      run.room =
        around.find((next) => next && levelOf(next) <= run.z && levelOf(next) < levelOf(run) - STOREY)?.room ??
        run.room;
    }
  }
}

/**
 * Whether something is floor that is no doorway.
 * @param {Run | undefined} run
 * @returns {run is Run & {wall: undefined, door: undefined}}
 */
export function isOpen(run) {
  return run !== undefined && run.wall === undefined && run.door === undefined;
}
