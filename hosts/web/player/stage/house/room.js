// One room. It is built a square at a time as the camera comes near, so that a vast map costs no more than a small one.

/** @import { Texture, Vector3 } from "three" */
/** @import { Decor } from "./decor.js" */
/** @import { Bounds, Grid } from "./grid.js" */

import { Color, Group, Mesh } from "three";
import { newPaint } from "../parts.js";
import { ease } from "../space.js";
import { floorOf } from "./floors.js";
import { quartersOf } from "./quarters.js";
import { banistersOf, stairwellsOf } from "./stairwells.js";
import { LOW, wallsOf } from "./walls.js";

/** The side of a square, in cells. */
const SQUARE = 32;
/** What is further than this many metres from the camera's target is not drawn. */
export const HORIZON = 32;

export class Room {
  group = new Group();
  /** What its colours are to be multiplied by. */
  tint = new Color(0);
  /** Whether its back walls are to stand at their full height. */
  isRaised = false;
  /** How much of that height they have now, from 0 to 1. */
  raised = 0;
  /** @type {Map<string, {group: Group, floor: Mesh, high: Mesh}>} */
  #squares = new Map();
  #floorPaint = newPaint();
  #wallPaint = newPaint();
  /** @type {Grid | undefined} The map with its stairwells floored over, so that its walls go round them. */
  #covered;
  #grid;
  #isCutAway;

  /**
   * @param {{id: string, bounds: Bounds, decor: Decor, pattern: Texture, grid: Grid, isCutAway: boolean}} parts
   */
  constructor({ id, bounds, decor, pattern, grid, isCutAway }) {
    this.id = id;
    this.bounds = bounds;
    this.decor = decor;
    this.#grid = grid;
    this.#isCutAway = isCutAway;
    this.#floorPaint.map = pattern;
    // The two share one colour, so that they fade in together.
    this.#floorPaint.color = this.#wallPaint.color.set(0);
    this.stairwells = stairwellsOf(grid, id, bounds);
    if (this.stairwells.length > 0) this.group.add(new Mesh(banistersOf(grid, this.stairwells), this.#wallPaint));
  }

  /** The floors that can be clicked on. */
  get floors() {
    return [...this.#squares.values()].filter(({ group }) => group.visible).map(({ floor }) => floor);
  }

  /** @param {Vector3} target */
  buildAround(target) {
    for (const { group } of this.#squares.values()) group.visible = false;
    const { west, east, north, south } = this.bounds;
    const squareOf = (/** @type {number} */ metres) => Math.floor(metres / this.#grid.cell / SQUARE);
    const [left, right] = [Math.max(west, target.x - HORIZON), Math.min(east, target.x + HORIZON)].map(squareOf);
    const [top, bottom] = [Math.max(north, target.z - HORIZON), Math.min(south, target.z + HORIZON)].map(squareOf);
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const square = this.#squares.get(`${x} ${y}`) ?? this.#build(x * SQUARE, y * SQUARE);
        this.#squares.set(`${x} ${y}`, square);
        square.group.visible = true;
      }
    }
  }

  /** @param {number} seconds */
  animate(seconds) {
    this.#wallPaint.color.lerp(this.tint, ease(seconds, 5));
    this.raised += (Number(this.isRaised) - this.raised) * ease(seconds, 7);
    for (const { high } of this.#squares.values()) {
      high.scale.y = this.raised;
      high.visible = this.raised > 0.02;
    }
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #build(column, row) {
    const { level } = this.bounds;
    const square = { column, row, size: SQUARE };
    const quarters = quartersOf(this.#grid, this.id, square);
    const covered = (this.#covered ??= this.#grid.with(this.stairwells));
    const walled = covered === this.#grid ? quarters : quartersOf(covered, this.id, square);
    const walls = wallsOf(covered, walled, this.decor, { level, isCutAway: this.#isCutAway });
    const floor = new Mesh(floorOf(this.#grid, quarters, this.decor), this.#floorPaint);
    const high = new Mesh(walls.high, this.#wallPaint);
    floor.receiveShadow = high.receiveShadow = true;
    high.position.y = level + LOW;
    const group = new Group().add(floor, new Mesh(walls.low, this.#wallPaint), high);
    this.group.add(group);
    return { group, floor, high };
  }
}
