// Putting coloured solids together into one geometry, which takes one draw call.

/** @import { ColorRepresentation } from "three" */

import * as THREE from "three";

/**
 * @typedef {[number, number, number]} Triple
 * @typedef {{turn?: Triple}} Options `turn` is in radians, about the solid's middle.
 */

const BOX = new THREE.BoxGeometry();
const BALL = new THREE.SphereGeometry(1, 14, 10);
const BEAD = new THREE.SphereGeometry(1, 8, 5);
/** A ball whose radius is under this many metres needs few faces. */
const BEAD_RADIUS = 0.07;
const SIDES = 14;

export class Parts {
  /** The bone that moves the solids which are added next, if these are a figure's. */
  bone = 0;
  /** @type {Record<"position" | "normal" | "color" | "skinIndex", number[]>} */
  #arrays = { position: [], normal: [], color: [], skinIndex: [] };
  /** @type {number[]} */
  #corners = [];

  /**
   * @param {Triple} size
   * @param {Triple} foot The middle of its underside.
   * @param {ColorRepresentation} colour
   * @param {Options} [options]
   */
  box(size, [x, y, z], colour, options) {
    this.add(BOX, size, [x, y + size[1] / 2, z], colour, options);
  }

  /**
   * A cylinder, or a cone.
   * @param {Triple} size Its radius at the top and at the bottom, and its height.
   * @param {Triple} foot
   * @param {ColorRepresentation} colour
   * @param {Options & {depth?: number}} [options] A `depth` under 1 makes it an oval.
   */
  cylinder([top, bottom, height], [x, y, z], colour, options) {
    const solid = new THREE.CylinderGeometry(top, bottom, height, SIDES);
    this.add(solid, [1, 1, options?.depth ?? 1], [x, y + height / 2, z], colour, options);
  }

  /**
   * @param {number | Triple} radius
   * @param {Triple} middle
   * @param {ColorRepresentation} colour
   * @param {Options} [options]
   */
  ball(radius, middle, colour, options) {
    const radii = typeof radius === "number" ? /** @type {Triple} */ ([radius, radius, radius]) : radius;
    this.add(Math.max(...radii) < BEAD_RADIUS ? BEAD : BALL, radii, middle, colour, options);
  }

  /**
   * @param {THREE.BufferGeometry} solid
   * @param {Triple} scale
   * @param {Triple} middle
   * @param {ColorRepresentation} colour
   * @param {Options} [options]
   */
  add(solid, scale, middle, colour, { turn = [0, 0, 0] } = {}) {
    const rotation = new THREE.Quaternion().setFromEuler(new THREE.Euler(...turn));
    const placing = new THREE.Matrix4().compose(new THREE.Vector3(...middle), rotation, new THREE.Vector3(...scale));
    const turning = new THREE.Matrix3().getNormalMatrix(placing);
    const { r, g, b } = new THREE.Color(colour);
    const { position, normal } = solid.attributes;
    const first = this.#arrays.position.length / 3;
    for (const corner of solid.index?.array ?? []) this.#corners.push(first + corner);
    const [place, facing] = [new THREE.Vector3(), new THREE.Vector3()];
    for (let index = 0; index < position.count; index++) {
      place.fromBufferAttribute(position, index).applyMatrix4(placing);
      facing.fromBufferAttribute(normal, index).applyNormalMatrix(turning);
      this.#arrays.position.push(place.x, place.y, place.z);
      this.#arrays.normal.push(facing.x, facing.y, facing.z);
      this.#arrays.color.push(r, g, b);
      this.#arrays.skinIndex.push(this.bone, 0, 0, 0);
    }
  }

  /** @param {{hasBones?: boolean}} [options] */
  geometry({ hasBones = false } = {}) {
    const { skinIndex, ...plain } = this.#arrays;
    const geometry = new THREE.BufferGeometry().setIndex(this.#corners);
    for (const [name, numbers] of Object.entries(plain))
      geometry.setAttribute(name, new THREE.Float32BufferAttribute(numbers, 3));
    if (hasBones) {
      const weights = skinIndex.map((_, index) => Number(index % 4 === 0));
      geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(skinIndex, 4));
      geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(weights, 4));
    }
    return geometry;
  }
}

/** A material that shows the colours of a geometry's parts. Its own `color` is for the tint of the room that it is in. */
export function newPaint() {
  return new THREE.MeshLambertMaterial({ vertexColors: true });
}

/**
 * A colour made darker, or with a factor over 1 lighter.
 * @param {ColorRepresentation} colour
 * @param {number} factor
 */
export function shade(colour, factor) {
  return new THREE.Color(colour).multiplyScalar(factor);
}
