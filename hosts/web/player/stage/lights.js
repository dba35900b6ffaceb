// The stage's lamps, and its fires.

/** @import { Vector3 } from "three" */
/** @import { Fire } from "./fires.js" */

import * as THREE from "three";
import { Parts } from "./parts.js";
import { ease } from "./space.js";

/** Every light costs every pixel, and changing their number recompiles the shaders, so only the nearest fires give any. */
const FIRELIGHTS = 2;
const FLAME_LIMIT = 120;
/** Shadows are cast within this many metres of the camera's target. */
const SHADOW_REACH = 14;

export class Lights {
  group = new THREE.Group();
  #key = new THREE.DirectionalLight("#ffeedd", 1.55);
  /** Hangs over the player, and makes a pool of light round them. */
  #lamp = new THREE.PointLight("#ffcf94", 0, 12, 1.3);
  #firelights = Array.from({ length: FIRELIGHTS }, () => new THREE.PointLight("#ff8a35", 0, 8, 1.4));
  #flames = new THREE.InstancedMesh(flame(), new THREE.MeshBasicMaterial({ vertexColors: true }), FLAME_LIMIT);
  #from;

  /** @param {Vector3} from The way to the key light. */
  constructor(from) {
    this.#from = from.clone().setLength(20);
    const { shadow } = this.#key;
    this.#key.castShadow = true;
    shadow.mapSize.setScalar(2048);
    Object.assign(shadow, { normalBias: 0.04, radius: 3, intensity: 0.8 });
    Object.assign(shadow.camera, {
      left: -SHADOW_REACH,
      right: SHADOW_REACH,
      top: SHADOW_REACH,
      bottom: -SHADOW_REACH,
      far: 50,
    });
    this.#flames.frustumCulled = false;
    const sky = new THREE.HemisphereLight("#dfe4ff", "#9c7f6a", 1.35);
    this.group.add(sky, this.#key, this.#key.target, this.#lamp, ...this.#firelights, this.#flames);
  }

  /**
   * @param {{seconds: number, clock: number}} time
   * @param {{target: Vector3, lamp: Vector3, light: number, fires: Fire[]}} scene
   */
  animate({ seconds, clock }, { target, lamp, light, fires }) {
    // Moving by whole metres keeps the edges of shadows from crawling.
    this.#key.target.position.copy(target).round();
    this.#key.position.copy(this.#key.target.position).add(this.#from);
    this.#lamp.position.copy(lamp);
    this.#lamp.intensity += (2.2 + 2.8 * Math.min(1, light) - this.#lamp.intensity) * ease(seconds, 4);

    const nearest = fires
      .toSorted((one, other) => one.at.distanceTo(target) - other.at.distanceTo(target))
      .slice(0, FLAME_LIMIT);
    const flicker = (/** @type {number} */ index) =>
      1 + 0.13 * Math.sin(clock * 11 + index * 2) + 0.09 * Math.sin(clock * 17.3 + index);
    this.#firelights.forEach((firelight, index) => {
      const fire = nearest.at(index);
      firelight.intensity = fire ? 4.2 * fire.size * flicker(index) : 0;
      if (fire) firelight.position.copy(fire.at).y += 0.45;
    });
    this.#flames.count = nearest.length;
    this.#flames.visible = nearest.length > 0;
    nearest.forEach(({ at, size }, index) => {
      const turn = new THREE.Quaternion().setFromEuler(
        new THREE.Euler(0, 0.5 * Math.sin(clock * 3 + index), 0.07 * Math.sin(clock * 7 + index)),
      );
      this.#flames.setMatrixAt(
        index,
        new THREE.Matrix4().compose(at, turn, new THREE.Vector3(size, size * flicker(index), size)),
      );
    });
    this.#flames.instanceMatrix.needsUpdate = true;
  }
}

function flame() {
  const parts = new Parts();
  /** @type {[number, number, number, string][]} */
  const tongues = [
    [0, -0.02, 1, "#ff7b2b"],
    [-0.15, 0, 0.68, "#ff9a30"],
    [0.15, 0, 0.76, "#f2612a"],
    [0.01, 0.09, 0.58, "#ffe08a"],
  ];
  for (const [x, z, size, colour] of tongues) {
    parts.ball(0.14 * size, [x, 0.13 * size, z], colour);
    parts.cylinder([0, 0.13 * size, 0.42 * size], [x, 0.18 * size, z], colour);
  }
  return parts.geometry();
}
