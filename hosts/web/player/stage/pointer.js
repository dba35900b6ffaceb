// What clicks, taps and keys on the stage ask for.

/** @import { Box3, Camera, Mesh } from "three" */
/** @import { Point } from "../types.js" */

import { Raycaster, Vector2, Vector3 } from "three";
import { fromScene } from "./space.js";

/**
 * @typedef {object} Listener
 * @property {(id: string, near: {x: number, y: number}) => void} onEntity
 * @property {(id: string) => void} onRoom
 * @property {(point: Point) => void} onFloor
 *
 * @typedef {object} Pickable
 * @property {Camera} lens
 * @property {() => {id: string, box: Box3}[]} entities
 * @property {() => Mesh[]} floors
 * @property {(factor: number) => void} zoom
 * @property {(way: number[]) => Point | undefined} ahead Where a walk in a direction would end.
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 };
/** A key that is held down asks for another walk this often, in milliseconds. */
const REPEAT = 700;

export class Pointer {
  /** @type {string | undefined} The entity that is under the mouse. */
  over;
  /** @type {Listener | undefined} */
  listener;
  #canvas;
  #stage;
  #lastWalk = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} labels
   * @param {Pickable} stage
   */
  constructor(canvas, labels, stage) {
    this.#canvas = canvas;
    this.#stage = stage;
    canvas.onpointermove = (event) => {
      const { entity, floor } = this.#pick(event);
      this.over = entity;
      canvas.style.cursor = entity ? "pointer" : floor ? "crosshair" : "";
    };
    canvas.onclick = (event) => {
      const { entity, floor } = this.#pick(event);
      if (entity) this.listener?.onEntity(entity, event);
      else if (floor) this.listener?.onFloor(floor);
    };
    labels.onclick = (event) => {
      const { id, sort } = /** @type {HTMLElement} */ (event.target).dataset;
      if (id && sort === "room") this.listener?.onRoom(id);
      else if (id) this.listener?.onEntity(id, event);
    };
    canvas.onkeydown = (event) => this.#press(event);
    canvas.onwheel = (event) => {
      event.preventDefault();
      stage.zoom(event.deltaY < 0 ? 1.08 : 1 / 1.08);
    };
    // A pinch zooms by how much the two fingers have spread.
    let spread = 0;
    const spreadOf = (/** @type {TouchEvent} */ { touches: [one, other] }) =>
      other ? Math.hypot(one.pageX - other.pageX, one.pageY - other.pageY) : 0;
    canvas.addEventListener("touchstart", (event) => (spread = spreadOf(event)), { passive: true });
    canvas.addEventListener(
      "touchmove",
      (event) => {
        if (spread > 0 && spreadOf(event) > 0) stage.zoom(spreadOf(event) / spread);
        spread = spreadOf(event);
      },
      { passive: true },
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, repeat, timeStamp, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || !(key in ARROWS || key in ZOOM_KEYS)) return;
    event.preventDefault();
    if (key in ZOOM_KEYS) return this.#stage.zoom(ZOOM_KEYS[key]);
    const goal = this.#stage.ahead(ARROWS[key]);
    if (!goal || (repeat && timeStamp - this.#lastWalk < REPEAT)) return;
    this.#lastWalk = timeStamp;
    this.listener?.onFloor(goal);
  }

  /**
   * The nearest entity under the pointer, unless a floor hides it.
   * @param {MouseEvent} event
   * @returns {{entity?: string, floor?: Point}}
   */
  #pick({ offsetX, offsetY }) {
    const caster = new Raycaster();
    const { clientWidth, clientHeight } = this.#canvas;
    caster.setFromCamera(
      new Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight),
      this.#stage.lens,
    );
    const floor = caster.intersectObjects(this.#stage.floors(), false).at(0);
    let nearest = { id: "", distance: floor?.distance ?? Infinity };
    for (const { id, box } of this.#stage.entities()) {
      const distance = caster.ray.intersectBox(box, new Vector3())?.distanceTo(caster.ray.origin) ?? Infinity;
      if (distance < nearest.distance) nearest = { id, distance };
    }
    return { entity: nearest.id || undefined, floor: floor && fromScene(floor.point) };
  }
}
