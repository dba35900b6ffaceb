// A jointed figure, which takes a pose.

/** @import { Color } from "three" */
/** @import { WholePose } from "./blending.js" */
/** @import { Costume } from "./wardrobe.js" */

import { Group, MathUtils, Matrix4, Skeleton, SkinnedMesh, Sphere, Vector3 } from "three";
import { newPaint } from "../parts.js";
import { ARM, BROW_HEIGHT, FULL_HEIGHT, HIP_HEIGHT, SHOULDER, THIGH, bodyOf, skeleton } from "./anatomy.js";

/**
 * All that a body does in one moment.
 * @typedef {object} Motion
 * @property {number} seconds Since the last.
 * @property {WholePose} pose
 * @property {string[]} playing The names of what its channels are playing, the one that matters most first.
 * @property {Record<string, number>} weights Its emotion's.
 * @property {number} beat Where it is in its pose's swing, from -1 to 1.
 * @property {number} breath From -1 to 1.
 * @property {number} stride Where it is in its walk, in radians.
 * @property {number} walking From 0, standing, to 1.
 * @property {number} turn How far it looks to its left, in radians.
 * @property {number} jaw From 0 to 1.
 * @property {boolean} isBlinking
 * @property {boolean} isSpeaking
 * @property {number} solidity From 0 to 1. A ghost has less than 1.
 * @property {Color} tint
 */

const DOWN = new Vector3(0, -1, 0);
const GHOSTLY = "#5f9fb4";
const { clamp, degToRad } = MathUtils;

export class Figure {
  group = new Group();
  #bones = skeleton();
  #paint = newPaint();
  #girth;

  /**
   * @param {Costume} costume
   * @param {number} height
   */
  constructor(costume, height) {
    const bones = Object.values(this.#bones);
    const mesh = new SkinnedMesh(bodyOf(costume), this.#paint).add(this.#bones.hips);
    // Each solid is measured from its own bone, so there is no resting pose to undo.
    mesh.bind(
      new Skeleton(
        bones,
        bones.map(() => new Matrix4()),
      ),
      new Matrix4(),
    );
    mesh.boundingSphere = new Sphere(new Vector3(0, 0.9, 0), 1.6);
    mesh.castShadow = true;
    this.group.add(mesh).scale.setScalar(height / FULL_HEIGHT);
    // A child's head is large for its body.
    this.#bones.head.scale.setScalar(clamp(Math.sqrt(FULL_HEIGHT / height), 0.85, 1.3));
    this.#girth = costume.girth;
  }

  /** @param {"left" | "right"} side */
  hand(side) {
    return this.#bones[`${side} forearm`].localToWorld(new Vector3(0, -ARM, 0));
  }

  head() {
    return this.#bones.head.localToWorld(new Vector3(0, 0.16, 0));
  }

  /** @param {Motion} motion */
  move(motion) {
    const { pose, beat, breath, stride, walking, turn, solidity, tint } = motion;
    const { hips, chest, head, skirt } = this.#bones;
    const [kneel, lie] = [clamp(pose.kneel, 0, 1), clamp(pose.lie, 0, 1)];
    const standing = HIP_HEIGHT - kneel * (THIGH - 0.04) - walking * 0.035 * Math.sin(stride) ** 2;
    hips.position.y = MathUtils.lerp(standing, 0.16, lie);
    // One who lies is turned aside, so as not to be seen feet first.
    hips.rotation.set((-lie * Math.PI) / 2, 1.2 * lie, 0, "YXZ");
    skirt.scale.set(1 + 0.2 * kneel, 1 - 0.42 * kneel, 1 + 0.3 * kneel - 0.4 * lie);
    skirt.rotation.y = 0.2 * walking * Math.sin(stride);
    const lean = degToRad(pose.lean + pose.rock * beat) + 0.06 * walking + 0.01 * breath;
    chest.rotation.set(lean, 0.3 * turn - 0.1 * walking * Math.sin(stride), 0);
    head.rotation.set(degToRad(pose.nod) - 0.4 * lean - 0.04 * motion.jaw, 0.7 * turn, 0, "YXZ");
    this.#moveSide("left", 1, motion);
    this.#moveSide("right", -1, motion);
    this.#bones.mouth.scale.set(1, Math.max(0.01, motion.jaw), 1);
    this.#bones.jaw.position.y = 0.12 - 0.022 * motion.jaw;

    const isGhostly = solidity < 1;
    this.#paint.color.copy(tint);
    this.#paint.emissive.set(isGhostly ? GHOSTLY : 0).multiplyScalar(0.55);
    this.#paint.needsUpdate = this.#paint.transparent !== isGhostly;
    Object.assign(this.#paint, { transparent: isGhostly, opacity: solidity });
    this.group.children[0].castShadow = !isGhostly;
  }

  /**
   * @param {"left" | "right"} side
   * @param {number} x 1 for the left, and -1 for the right.
   * @param {Motion} motion
   */
  #moveSide(side, x, { pose, beat, breath, stride, walking, isBlinking }) {
    const bone = (/** @type {string} */ name) => this.#bones[`${side} ${name}`];
    const forward = x * walking * Math.sin(stride);
    const kneel = clamp(pose.kneel, 0, 1) * (1 - pose.lie);
    bone("thigh").rotation.x = -0.5 * forward;
    bone("shin").rotation.x = 0.75 * walking * Math.max(0, x * Math.cos(stride)) + (kneel * Math.PI) / 2;

    const [out, ahead, up] = pose[`${side}_hand`];
    // A hand that hangs swings with the walk, and one that is raised with the pose.
    const hangs = clamp((-up - 0.42) / 0.1, 0, 1);
    const [swingOut, swingAhead, swingUp] = pose.swing.map((reach) => reach * beat * (1 - hangs));
    const hand = new Vector3(
      x * (out + swingOut),
      SHOULDER.y + up + swingUp + 0.004 * breath,
      ahead + swingAhead - 0.2 * forward * hangs,
    );
    reach(bone("arm"), bone("forearm"), new Vector3(x * SHOULDER.x * this.#girth, SHOULDER.y, 0), hand);

    const [frown, stare, smile] = [pose.frown, pose.stare, pose.smile].map((amount) => clamp(amount, -1, 1));
    bone("eye").scale.y = isBlinking ? 0.1 : Math.max(0.1, 1 + (stare < 0 ? 0.9 : 0.45) * stare);
    bone("brow").rotation.z = x * 0.5 * frown;
    bone("brow").position.y = BROW_HEIGHT + 0.014 * stare - 0.008 * frown;
    bone("lip").rotation.z = x * (0.1 + 0.5 * smile);
  }
}

/**
 * Bends an arm so that its hand is at a point, or as near as it goes, with the elbow out and down.
 * @param {import("three").Bone} arm
 * @param {import("three").Bone} forearm
 * @param {Vector3} shoulder
 * @param {Vector3} hand
 */
function reach(arm, forearm, shoulder, hand) {
  const way = hand.sub(shoulder).clampLength(0.05, 2 * ARM - 0.002);
  const bend = new Vector3(Math.sign(shoulder.x), -0.8, -0.45).projectOnPlane(way);
  const upper = bend.setLength(Math.sqrt(ARM ** 2 - way.lengthSq() / 4)).addScaledVector(way, 0.5);
  arm.position.copy(shoulder);
  forearm.position.copy(shoulder).add(upper);
  forearm.quaternion.setFromUnitVectors(DOWN, way.sub(upper).normalize());
  arm.quaternion.setFromUnitVectors(DOWN, upper.normalize());
}
