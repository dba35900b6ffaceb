// The two ways of looking at the stage: down into a doll's house, or level with one character at life size.

/** @import { Point } from "../types.js" */
/** @import { Bounds, Grid } from "./house/grid.js" */

import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import { SIDES, isOpen } from "./house/grid.js";
import { ease, toScene } from "./space.js";

const { clamp, degToRad } = MathUtils;
/** How far round from the south toward the east the camera is. */
export const AZIMUTH = degToRad(24);
/** The way from what is looked at to the camera. */
const FROM = new Vector3().setFromSphericalCoords(1, degToRad(54), AZIMUTH);
/** How many metres the picture is across, at least and at most. A narrow picture shows fewer, so figures stay large. */
const NARROWEST = 8;
const WIDEST = 20;
const PIXELS_A_METRE = 40;

export class HouseCamera {
  lens = new PerspectiveCamera(26, 1, 2, 250);
  target = new Vector3();
  /** The way to the key light. */
  light = new Vector3(-0.25, 1, 0.62);
  #zoom = 1;
  #across = 0;

  /** @param {number} factor Over 1 goes nearer. */
  zoom(factor) {
    this.#zoom = clamp(this.#zoom * factor, 0.4, 2.6);
  }

  /**
   * Shows the whole of a room if it fits, and otherwise the part that someone is in.
   * @param {number} seconds
   * @param {{subject: Vector3, room?: Bounds, width: number}} scene `width` is the picture's, in pixels.
   */
  follow(seconds, { subject, room, width }) {
    const { west, east, north, south, level } = room ?? {
      west: 0,
      east: Infinity,
      north: 0,
      south: Infinity,
      level: subject.y,
    };
    const { aspect, fov } = this.lens;
    // How many metres across the picture must be to hold the room, seen at its slant, and a margin.
    const whole = Math.max(
      east - west + 0.4 * (south - north) + 4.5,
      (0.62 * (south - north) + 0.25 * (east - west) + 5.5) * aspect,
    );
    const across = clamp(whole, NARROWEST, clamp(width / PIXELS_A_METRE, NARROWEST, WIDEST)) / this.#zoom;
    // Along an axis, the camera stays near the middle of a room that fits, and follows the subject in a longer one.
    /** @type {(at: number, low: number, high: number, seen: number) => number} */
    const within = (at, low, high, seen) =>
      high - low <= 2 * seen ? MathUtils.lerp((low + high) / 2, at, 0.2) : clamp(at, low + seen, high - seen);
    const goal = new Vector3(
      within(subject.x, west, east, across * 0.33),
      Math.max(level, subject.y) + 0.9,
      within(subject.z, north, south, (across * 0.27) / aspect),
    );
    const share = this.#across === 0 ? 1 : ease(seconds, 3);
    this.target.lerp(goal, share);
    this.#across += (across - this.#across) * share;
    this.lens.position.copy(this.target).addScaledVector(FROM, this.#across / aspect / 2 / Math.tan(degToRad(fov / 2)));
    this.lens.lookAt(this.target);
  }
}

/** How far the audience stands from a screen, and the height of their eyes, in metres. */
const AUDIENCE = { distance: 3.2, eyes: 1.45 };
/** The picture begins this many metres below the character's feet, so that a step forward stays in it. */
const APRON = 0.22;

/** Makes a screen a window on the place where a character starts, with the nearest wall behind them. */
export class LifeSizeCamera {
  lens = new PerspectiveCamera();
  target;
  light;
  /** The way that someone faces to look out of the screen, in the story's radians. */
  outward;
  /** How many metres behind them the wall is. */
  toWall;
  #height;

  /**
   * @param {Grid} grid
   * @param {Point} home
   * @param {number} height The picture's, in metres.
   */
  constructor(grid, home, height) {
    const [column, row] = grid.columnAt(home);
    // How many open cells there are before a wall, or -1 if none is near.
    const clearance = (/** @type {number[]} */ [x, y]) =>
      [1, 2, 3, 4, 5, 6, 7, 8].findIndex(
        (cells) => !isOpen(grid.surfaceAt(column + x * cells, row + y * cells, home[2])),
      );
    const walls = SIDES.filter((side) => clearance(side) >= 0).sort((one, other) => clearance(one) - clearance(other));
    const [x, y] = walls[0] ?? SIDES[0];
    this.outward = Math.atan2(-y, -x);
    const cells = clearance([x, y]) + 1;
    this.toWall = grid.surfaceAt(column + x * cells, row + y * cells, home[2])?.wall ? cells * grid.cell : Infinity;
    this.target = toScene(home);
    this.light = new Vector3(-x - 0.55 * y, 0.8, -y + 0.55 * x);
    this.#height = height;
    this.lens.position
      .copy(this.target)
      .add(new Vector3(-x * AUDIENCE.distance, AUDIENCE.eyes, -y * AUDIENCE.distance));
    this.lens.lookAt(this.target.x, this.lens.position.y, this.target.z);
  }

  zoom() {}

  /** The lens stays level and is shifted, so that uprights are upright. What is well in front of the screen is cut off. */
  follow() {
    const near = AUDIENCE.distance - 1.1;
    const scale = near / AUDIENCE.distance;
    const half = (this.#height * this.lens.aspect * scale) / 2;
    const bottom = (-APRON - AUDIENCE.eyes) * scale;
    this.lens.projectionMatrix.makePerspective(-half, half, bottom + this.#height * scale, bottom, near, 60);
    this.lens.projectionMatrixInverse.copy(this.lens.projectionMatrix).invert();
  }
}
