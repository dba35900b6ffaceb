// One character on the stage: where it is between ticks, and what its figure does.

/** @import { CharacterNow, Entity, Pose } from "../../types.js" */

import { Box3, Color, Group, MathUtils, Vector3 } from "three";
import { hashOf } from "../guessing.js";
import { loadModel } from "../models.js";
import { ease, toScene, turnFor, wrapped } from "../space.js";
import { FULL_HEIGHT } from "./anatomy.js";
import { AT_REST, approach, blend } from "./blending.js";
import { Figure } from "./figure.js";
import { ModelFigure } from "./model_figure.js";
import { costumeOf } from "./wardrobe.js";

/** A figure takes a little longer than a tick to reach its place, so that a late tick does not halt it. */
const GLIDE_SECONDS = 0.13;
/** A move of more than this many metres at once is a jump in time, and is not walked. */
const LONGEST_GLIDE = 2.5;
/** How far the legs go round their cycle for each metre that is walked. */
const RADIANS_A_METRE = 4.6;
/** How far a head turns to a side, in radians. */
const WIDEST_GAZE = 1.25;
const WHITE = new Color("#ffffff");

export class Actor {
  group = new Group();
  /** @type {Figure | ModelFigure} */
  figure;
  /** @type {number | undefined} How far open its jaw is, from 0 to 1, for a voice to set. Otherwise it flaps. */
  jaw;
  /** @type {number | undefined} The way that it faces while it stands, in place of the story's. */
  facing;
  isCarrying = false;
  pose = structuredClone(AT_REST);
  /** A pose that eases toward the wanted one. `pose` eases toward this in turn, so that each change starts gently. */
  #lead = structuredClone(AT_REST);
  /** Where the story has it. The figure is drawn away from here by its pose's `step`. */
  #place = new Vector3();
  /** How many seconds it has left to reach its place. */
  #glideLeft = 0;
  #stride = 0;
  #walking = 0;
  #swing = 0;
  #turn = 0;
  #clock;
  /** @type {Map<string, number>} When each of the poses that it is playing began. */
  #began = new Map();
  #poses;

  /**
   * @param {Entity} entity
   * @param {{index: number, poses: Record<string, Pose[]>, model?: string}} stage
   */
  constructor(entity, { index, poses, model }) {
    const costume = costumeOf(entity, index);
    const height = (this.height = MathUtils.clamp(entity.height ?? FULL_HEIGHT, 0.2, 10));
    this.id = entity.id;
    this.colour = costume.colour;
    /** @type {CharacterNow} As it was last shown. */
    this.now = { id: entity.id, position: [0, 0, 0], facing: 0, visible: true, intangible: false, postures: [] };
    this.figure = new Figure(costume, height);
    this.group.add(this.figure.group).visible = false;
    this.#poses = poses;
    this.#clock = 10 * hashOf(entity.id);
    if (!model) return;
    loadModel(model, (loaded) => {
      this.figure = new ModelFigure(loaded, { height, names: entity.look.clips ?? {} });
      this.group.clear().add(this.figure.group);
    });
  }

  /** Where its head is, in the scene. */
  get head() {
    return this.figure.head();
  }

  /** The box in which a click is on it. */
  get box() {
    return new Box3().setFromPoints([this.group.position, this.head]).expandByScalar(0.28);
  }

  /**
   * Where it holds the first thing that it carries, or the second.
   * @param {number} index
   */
  hand(index) {
    return index < 2 ? this.figure.hand(index === 0 ? "right" : "left") : undefined;
  }

  /**
   * @param {CharacterNow} now
   * @param {boolean} isNew It was not drawn a moment ago.
   */
  show(now, isNew) {
    if (String(now.position) !== String(this.now.position)) this.#glideLeft = GLIDE_SECONDS;
    this.now = now;
    if (isNew || toScene(now.position).distanceTo(this.#place) > LONGEST_GLIDE) {
      this.group.position.copy(this.#place.copy(toScene(now.position)));
      this.group.rotation.y = turnFor(this.facing ?? now.facing);
    }
    if (isNew) this.#takePose(Infinity);
  }

  /**
   * @param {number} seconds
   * @param {Color} tint
   */
  animate(seconds, tint) {
    const { speech, delivery, visible, intangible } = this.now;
    this.#clock += seconds;
    this.#takePose(seconds);
    this.#walk(seconds);
    this.#look(seconds);
    this.#swing += 2 * Math.PI * this.pose.tempo * seconds;
    const flapping =
      speech && (delivery?.jaw ?? 1) > 0 ? Math.abs(Math.sin(this.#clock * 9) * Math.sin(this.#clock * 3.7 + 1)) : 0;
    this.figure.move({
      seconds,
      pose: this.pose,
      playing: this.#playing(),
      weights: delivery?.weights ?? {},
      beat: Math.sin(this.#swing),
      breath: this.pose.lie > 0.5 ? 0 : Math.sin(this.#clock * 1.7),
      stride: this.#stride,
      walking: this.#walking,
      turn: this.#turn,
      jaw: this.jaw ?? flapping,
      isBlinking: delivery ? delivery.blinking : this.#clock % 4.3 < 0.13,
      isSpeaking: Boolean(speech),
      solidity: !visible ? 0.55 : intangible ? 0.85 : 1,
      // People are lit a little better than their room, so that they stand out from it.
      tint: tint.clone().lerp(WHITE, 0.35),
    });
    this.group.updateMatrixWorld();
  }

  #playing() {
    const { delivery, action, postures } = this.now;
    return [delivery?.performance, delivery?.gesture, delivery?.pace, action, ...postures.toReversed()].flatMap(
      (name) => name ?? [],
    );
  }

  /** @param {number} seconds */
  #takePose(seconds) {
    this.#began = new Map(this.#playing().map((name) => [name, this.#began.get(name) ?? this.#clock]));
    const playedFor = (/** @type {string} */ name) => this.#clock - (this.#began.get(name) ?? 0);
    approach(
      this.#lead,
      blend(this.now, { poses: this.#poses, isCarrying: this.isCarrying, playedFor }),
      ease(seconds, 7),
    );
    approach(this.pose, this.#lead, ease(seconds, 9));
  }

  /** @param {number} seconds */
  #walk(seconds) {
    const before = this.group.position.clone();
    this.#place.lerp(toScene(this.now.position), seconds >= this.#glideLeft ? 1 : seconds / this.#glideLeft);
    const isTravelling = this.#glideLeft > 0;
    this.#glideLeft = Math.max(0, this.#glideLeft - seconds);
    const facing = isTravelling ? this.now.facing : (this.facing ?? this.now.facing);
    this.group.rotation.y += wrapped(turnFor(facing) - this.group.rotation.y) * ease(seconds, 9);
    const [right, forward, up] = this.pose.step;
    this.group.position.set(-right, up, forward).applyEuler(this.group.rotation).add(this.#place);

    const metres = before.sub(this.group.position).setY(0).length();
    this.#stride += (metres * RADIANS_A_METRE * FULL_HEIGHT) / this.height;
    this.#walking += (Math.min(1, metres / seconds / 0.9) - this.#walking) * ease(seconds, 10);
  }

  /** @param {number} seconds */
  #look(seconds) {
    const way = this.now.gaze && toScene(this.now.gaze).sub(this.#place);
    const turn = way && way.lengthSq() > 0.01 ? wrapped(Math.atan2(way.x, way.z) - this.group.rotation.y) : 0;
    this.#turn +=
      (MathUtils.clamp(turn, -WIDEST_GAZE, WIDEST_GAZE) * (1 - this.pose.lie) - this.#turn) * ease(seconds, 7);
  }
}
