// The characters that are in sight.

/** @import { Entity, Frame, StageSet } from "../../types.js" */
/** @import { House } from "../house/house.js" */

import { Color, Group, Mesh, MeshBasicMaterial, RingGeometry } from "three";
import { Actor } from "./actor.js";

const UNTINTED = new Color("#ffffff");
const OWN = "#f2c873";
const POSSESSING = "#8fe0ee";

export class Cast {
  group = new Group();
  /** @type {Actor[]} Those who are drawn now. */
  visible = [];
  /** @type {Map<string, Actor>} Those who have ever been. */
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
    const characters = entities.filter(({ kinds }) => kinds.includes("character"));
    this.#entities = new Map(characters.map((entity, index) => [entity.id, { entity, index }]));
    this.#poses = poses;
    this.#stage = stage;
    this.group.add(this.#ring);
  }

  /** @param {string | undefined} id */
  actor(id) {
    return this.#made.get(id ?? "");
  }

  /** @param {Frame} frame */
  show({ who, characters, things }) {
    const { house, models, leavesOut } = this.#stage;
    const wereVisible = new Set(this.visible);
    for (const actor of wereVisible) actor.group.visible = false;
    this.visible = [];
    for (const now of characters) {
      const known = this.#entities.get(now.id);
      const isInsideSomeone = this.#entities.has(now.holder ?? "");
      if (!known || leavesOut(known.entity) || isInsideSomeone || !house.shows(now.room, now.position[2])) continue;
      const actor =
        this.#made.get(now.id) ??
        new Actor(known.entity, now, { index: known.index, poses: this.#poses, model: models[now.id] });
      if (!this.#made.has(now.id)) this.group.add(actor.group);
      this.#made.set(now.id, actor);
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
    for (const actor of this.visible)
      actor.animate(seconds, this.#stage.house.rooms.get(actor.now.room ?? "")?.tint ?? UNTINTED);
    this.#ring.visible = this.#ringed?.group.visible ?? false;
    if (this.#ringed) this.#ring.position.copy(this.#ringed.group.position).y += 0.05;
  }
}
