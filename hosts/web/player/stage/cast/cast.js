// The characters that are in sight.

/** @import { Entity, Frame, StageSet } from "../../types.js" */
/** @import { House } from "../house/house.js" */

import { GreaterDepth, Group, Mesh, MeshBasicMaterial, RingGeometry } from "three";
import { ofKind } from "../../entities.js";
import { Actor } from "./actor.js";

/** The colours of the ring at the feet of the player, and of someone whom they possess. */
const OWN = "#f2c873";
const POSSESSING = "#8fe0ee";
/** So many figures are built as the page loads, so that walking into a crowd costs nothing. The rest are built when seen. */
const BUILT_AT_ONCE = 40;

export class Cast {
  group = new Group();
  /** @type {Actor[]} Those who are drawn now. */
  visible = [];
  /** @type {Map<string, Actor>} Those whose figures have been built. */
  #made = new Map();
  /** Lies at the feet of the player, or of whomever they possess. */
  #ring = new Mesh(
    new RingGeometry(0.36, 0.42, 32).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ transparent: true, opacity: 0.8 }),
  );
  /** @type {Actor | undefined} */
  #ringed;
  #entities;
  #poses;
  #stage;

  /**
   * @param {StageSet} set
   * @param {{house: House, models: Record<string, string>, leavesOut: (entity: Entity) => boolean}} stage
   */
  constructor({ entities, poses }, stage) {
    const characters = ofKind(entities, "character");
    this.#entities = new Map(characters.map((entity, index) => [entity.id, { entity, index }]));
    this.#poses = poses;
    this.#stage = stage;
    // A fainter ring shows through whatever hides the first.
    const hidden = this.#ring.clone();
    hidden.material = Object.assign(this.#ring.material.clone(), {
      depthFunc: GreaterDepth,
      opacity: 0.3,
      depthWrite: false,
    });
    hidden.material.color = this.#ring.material.color;
    this.group.add(this.#ring.add(hidden));
    for (const known of [...this.#entities.values()].slice(0, BUILT_AT_ONCE)) this.#make(known);
  }

  /**
   * Someone who is drawn now.
   * @param {string | undefined} id
   */
  actor(id) {
    return this.visible.find((actor) => actor.id === id);
  }

  /** @param {Frame} frame */
  show({ who, characters, things }) {
    const { house, leavesOut } = this.#stage;
    const wereVisible = new Set(this.visible);
    for (const actor of wereVisible) actor.group.visible = false;
    this.visible = [];
    for (const now of characters) {
      const known = this.#entities.get(now.id);
      const isInsideSomeone = this.#entities.has(now.holder ?? "");
      if (!known || leavesOut(known.entity) || isInsideSomeone || !house.shows(now.room, now.position[2])) continue;
      const actor = this.#made.get(now.id) ?? this.#make(known);
      actor.isCarrying = things.some(({ holder }) => holder === now.id);
      actor.show(now, !wereVisible.has(actor));
      actor.group.visible = true;
      this.visible.push(actor);
    }
    const host = this.actor(characters.find(({ id }) => id === who)?.holder);
    this.#ringed = host ?? this.actor(who);
    this.#ring.material.color.set(host ? POSSESSING : OWN);
  }

  /** @param {number} seconds */
  animate(seconds) {
    for (const actor of this.visible) actor.animate(seconds, this.#stage.house.tintIn(actor.now.room));
    this.#ring.visible = Boolean(this.#ringed);
    if (this.#ringed) this.#ring.position.copy(this.#ringed.group.position).y += 0.05;
  }

  /** @param {{entity: Entity, index: number}} known */
  #make({ entity, index }) {
    const actor = new Actor(entity, { index, poses: this.#poses, model: this.#stage.models[entity.id] });
    this.#made.set(entity.id, actor);
    this.group.add(actor.group);
    return actor;
  }
}
