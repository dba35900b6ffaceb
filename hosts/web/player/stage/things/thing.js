// One thing: its shape, and how it stands where it is.

/** @import { Entity, Point } from "../../types.js" */
/** @import { Grid } from "../house/grid.js" */
/** @import { Shape } from "./shape.js" */

import { Box3, Group, Mesh, Vector3 } from "three";
import { cluesTo } from "../guessing.js";
import { loadModel } from "../models.js";
import { Parts, newPaint } from "../parts.js";
import { toScene } from "../space.js";
import { FURNITURE } from "./furniture.js";
import { PROPS } from "./props.js";
import { BRIGHTS, DARK_WOOD, WOOD } from "./shape.js";

/** @type {Record<string, Shape>} */
export const SHAPES = { ...FURNITURE, ...PROPS };
/** Things that suggest no shape take these in turn, and the bright colours too, so that they can be told apart. */
const PARCELS = ["box", "sack", "pot"];
/** The height of the stand on which a small thing is first found, so that it is not lost on the floor. */
const STAND = 0.6;
/** The way to a wall, with the turn that puts a thing's back to it. The first two face the camera. */
const BACKINGS = [
  [0, -1, 0],
  [-1, 0, Math.PI / 2],
  [1, 0, -Math.PI / 2],
  [0, 1, Math.PI],
];

/**
 * The shape that the story gives a thing, or else any that its id, its kinds or its words suggest.
 * @param {Entity} entity
 */
export function shapeOf(entity) {
  const suggested = (/** @type {string} */ clue) =>
    Object.keys(SHAPES).find((name) => name === clue || (clue && SHAPES[name].words.split(" ").includes(clue)));
  return entity.look.shape ?? cluesTo(entity).map(suggested).find(Boolean);
}

export class Thing {
  group = new Group();
  /** The thing itself, without any stand. */
  body = new Group();
  paint = newPaint();
  /** Where it is going, if it is on the floor. */
  goal = new Vector3();
  isBurning = false;
  /** @type {Mesh | undefined} */
  #stand;
  #entity;
  #grid;
  #home;

  /**
   * @param {Entity} entity
   * @param {{index: number, grid: Grid, isCutAway: boolean, model?: string}} stage `index` is its place in the story.
   */
  constructor(entity, { index, grid, isCutAway, model }) {
    this.id = entity.id;
    const known = shapeOf(entity);
    this.shape = SHAPES[known ?? PARCELS[index % PARCELS.length]];
    this.#entity = entity;
    this.#grid = grid;
    const home = (this.#home = this.#findHome(isCutAway));
    const colour = entity.look.colour ?? (known ? this.shape.colour : undefined) ?? BRIGHTS[index % BRIGHTS.length];
    const parts = new Parts();
    const isFlat = this.shape.stands === "flat";
    this.shape.build(parts, { width: isFlat ? grid.cell : home.width, depth: isFlat ? grid.cell : home.depth, colour });
    this.body.add(this.#mesh(isFlat ? this.#overEachCell(parts, colour) : parts));
    this.group.add(this.body);
    if (this.shape.stands === "small") {
      const stand = new Parts();
      stand.cylinder([0.04, 0.2, 0.08], [0, 0, 0], DARK_WOOD);
      stand.cylinder([0.04, 0.04, STAND - 0.04], [0, 0, 0], DARK_WOOD);
      stand.cylinder([0.3, 0.3, 0.04], [0, STAND - 0.04, 0], WOOD);
      this.group.add((this.#stand = this.#mesh(stand)));
    }
    if (model) loadModel(model, (loaded) => this.body.clear().add(loaded.scene));
    this.paint.color.set(0);
  }

  /** The box in which a click is on it. */
  get box() {
    return new Box3().setFromObject(this.body).expandByScalar(this.shape.stands === "small" ? 0.12 : 0);
  }

  /** Where something that it holds rests. */
  get top() {
    const { position, scale } = this.group;
    return position.clone().setY(position.y + scale.y * (this.body.position.y + this.shape.size[1]));
  }

  /** How many metres its top is across, and from back to front. */
  get surface() {
    const { x: scale } = this.group.scale;
    return { width: scale * this.#home.width, depth: scale * this.#home.depth };
  }

  /** Where its flame is. */
  get flamePosition() {
    return this.shape.flame ? this.group.localToWorld(new Vector3(...this.shape.flame)) : this.top;
  }

  /** @param {Point | undefined} position Undefined while something holds it. */
  put(position) {
    const { starts, footprint } = this.#entity;
    const isAtHome = position !== undefined && (footprint.length > 0 || String(position) === String(starts));
    if (position) this.goal.copy(isAtHome ? this.#home.middle : toScene(position));
    this.group.rotation.y = isAtHome ? this.#home.turn : 0;
    if (this.#stand) this.#stand.visible = isAtHome;
    this.body.position.y = this.#stand && isAtHome ? STAND : 0;
  }

  /** @param {Parts} parts */
  #mesh(parts) {
    return Object.assign(new Mesh(parts.geometry(), this.paint), {
      castShadow: this.shape.size[1] > 0.06,
      receiveShadow: true,
    });
  }

  /**
   * Repeats a flat shape over all the cells that the thing fills.
   * @param {Parts} tile
   * @param {string} colour
   */
  #overEachCell(tile, colour) {
    const all = new Parts();
    const solid = tile.geometry();
    const cells = this.#entity.footprint.map((cell) => toScene(cell).sub(this.#home.middle));
    for (const cell of cells) all.add(solid, [1, 1, 1], cell.toArray(), colour);
    return cells.length > 0 ? all : tile;
  }

  /**
   * Its size and its place at the start, with its back to any wall that it is beside.
   * @param {boolean} isCutAway The near walls are not there to be stood against.
   */
  #findHome(isCutAway) {
    const { footprint, starts = [0, 0, 0] } = this.#entity;
    const { cell } = this.#grid;
    const span = new Box3().setFromPoints((footprint.length > 0 ? footprint : [starts]).map(toScene));
    const middle = span.getCenter(new Vector3()).setY(span.min.y);
    const cells = span.getSize(new Vector3()).addScalar(cell);
    const [width, , depth] = this.shape.size;
    if (this.shape.stands === "flat") return { middle, turn: 0, width, depth };

    const isWall = (/** @type {number[]} */ [x, y]) => {
      const [column, row] = this.#grid.columnAt([
        middle.x + (x * (cells.x + cell)) / 2,
        middle.z + (y * (cells.z + cell)) / 2,
        0,
      ]);
      return this.#grid.surfaceAt(column, row, middle.y)?.wall !== undefined;
    };
    const liesAlong = (/** @type {number[]} */ [x]) => cells.x === cells.z || (x === 0) === cells.x > cells.z;
    const backing = BACKINGS.slice(0, isCutAway ? 2 : 4)
      .filter(liesAlong)
      .find(isWall);
    const turn = backing?.[2] ?? (cells.z > cells.x ? Math.PI / 2 : 0);
    const [along, out] = Math.abs(turn) === Math.PI / 2 ? [cells.z, cells.x] : [cells.x, cells.z];
    const size = { width: along > cell ? along - 0.1 : width, depth: out > cell ? out - 0.1 : depth };
    if (backing && this.shape.stands === "wall") {
      const gap = (out + cell - size.depth) / 2 - 0.17;
      middle.add(new Vector3(backing[0] * gap, 0, backing[1] * gap));
    }
    return { middle, turn, ...size };
  }
}
