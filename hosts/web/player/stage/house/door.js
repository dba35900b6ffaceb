// A door, in its frame. It is cut away with the wall that it is in.

/** @import { Entity } from "../../types.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Room } from "./room.js" */

import { Box3, Group, Mesh } from "three";
import { Parts, newPaint, shade } from "../parts.js";
import { ease, fromScene, toScene } from "../space.js";
import { isOpen } from "./grid.js";
import { HIGH, LOW, TRIM } from "./walls.js";

const WOOD = "#8a5a3a";
const BRASS = "#e2b854";
/** The heights of a door, and of one out of doors, in metres. */
const HEIGHT = 2.05;
const GATE = 0.95;
/** A doorway wider than this many metres has two leaves. */
const WIDEST_LEAF = 1.3;
/** How far it opens, in radians. */
const SWING = 1.45;

export class Door {
  group = new Group();
  /** As it was last seen. One that has never been is drawn shut. */
  isOpen = false;
  /** @type {Mesh[]} */
  #leaves = [];
  #paint = newPaint();
  #angle = 0;
  /** The room on the side nearer the camera. */
  #front;

  /**
   * @param {Entity} entity
   * @param {Grid} grid
   * @param {Map<string, Room>} rooms
   */
  constructor({ id, footprint, look }, grid, rooms) {
    this.id = id;
    const span = new Box3().setFromPoints(footprint.map(toScene));
    const roomBeside = (/** @type {import("three").Vector3} */ end, /** @type {number[]} */ [across, down]) => {
      const [column, row] = grid.columnAt(fromScene(end));
      const run = grid.surfaceAt(column + across, row + down, end.y);
      return isOpen(run) ? rooms.get(run.room ?? "") : undefined;
    };
    const runsEast = Boolean(roomBeside(span.max, [0, 1]) && roomBeside(span.min, [0, -1]));
    this.#front = roomBeside(span.max, runsEast ? [0, 1] : [1, 0]);
    /** The rooms on either side. */
    this.rooms = [this.#front, roomBeside(span.min, runsEast ? [0, -1] : [-1, 0])].filter((room) => room !== undefined);
    span.getCenter(this.group.position);
    this.group.rotation.y = runsEast ? 0 : Math.PI / 2;

    const width = (runsEast ? span.max.x - span.min.x : span.max.z - span.min.z) + grid.cell;
    const frame = new Parts();
    for (const side of [-1, 1]) frame.box([0.1, HIGH, 0.33], [(side * width) / 2, 0, 0], TRIM);
    const lintel = new Parts();
    lintel.box([width, 0.1, 0.33], [0, HEIGHT, 0], TRIM);
    lintel.box([width, HIGH - HEIGHT - 0.17, 0.24], [0, HEIGHT + 0.1, 0], this.#front?.decor.wall ?? TRIM);
    lintel.box([width, 0.07, 0.31], [0, HIGH - 0.07, 0], TRIM);
    this.lintel = new Mesh(lintel.geometry(), this.#paint);
    const hinges = width > WIDEST_LEAF ? [-1, 1] : [-1];
    for (const side of hinges) {
      const leaf = new Mesh(leafOf((width - 0.1) / hinges.length, -side, look.colour ?? WOOD), this.#paint);
      leaf.position.x = (side * (width - 0.1)) / 2;
      this.#leaves.push(leaf);
    }
    this.group.add(new Mesh(frame.geometry(), this.#paint), this.lintel, ...this.#leaves);
  }

  /** The box in which a click is on it. An open door leaves its doorway free to be walked to. */
  get box() {
    return this.#leaves.reduce((box, leaf) => box.expandByObject(leaf), new Box3());
  }

  /** @param {number} seconds */
  animate(seconds) {
    this.#angle += ((this.isOpen ? SWING : 0) - this.#angle) * ease(seconds, 7);
    for (const leaf of this.#leaves) leaf.rotation.y = -Math.sign(leaf.position.x) * this.#angle;
    const isAGate = this.#front?.decor.isOutdoors ?? false;
    const raised = isAGate || !this.#front?.group.visible ? 0 : this.#front.raised;
    const cut = isAGate ? GATE : LOW + 0.2;
    this.group.scale.y = (cut + raised * (HIGH - cut)) / HIGH;
    this.lintel.visible = raised > 0.6;
    const tints = this.rooms.filter((room) => room.group.visible).map((room) => room.tint);
    this.#paint.color.lerp(tints.sort((one, other) => other.r - one.r)[0] ?? this.#paint.color, ease(seconds, 5));
  }
}

/**
 * A panelled leaf, with its hinge at the origin.
 * @param {number} width
 * @param {number} way Whether it reaches along +x or -x.
 * @param {string} colour
 */
function leafOf(width, way, colour) {
  const parts = new Parts();
  parts.box([width, HEIGHT, 0.06], [(way * width) / 2, 0, 0], colour);
  for (const foot of [0.2, 1.1])
    parts.box([width * 0.66, 0.72, 0.08], [(way * width) / 2, foot, 0], shade(colour, 0.72));
  parts.ball([0.04, 0.04, 0.09], [way * width * 0.9, 1, 0], BRASS);
  return parts.geometry();
}
