// The things that are seen or remembered.

/** @import { Entity, Frame, ThingNow } from "../../types.js" */
/** @import { Cast } from "../cast/cast.js" */
/** @import { House } from "../house/house.js" */

import { Group, Vector3 } from "three";
import { ease } from "../space.js";
import { placesOn, supportsOf } from "./piles.js";
import { Thing } from "./thing.js";

/** The largest that something is drawn in a hand, in metres. */
const HANDFUL = 0.6;

export class Things {
  group = new Group();
  /** @type {Map<string, Thing>} Those that have ever been shown. */
  #made = new Map();
  /** @type {{thing: Thing, now: ThingNow}[]} */
  #shown = [];
  #entities;
  #stage;

  /**
   * @param {Map<string, Entity>} entities
   * @param {{house: House, cast: Cast, isCutAway: boolean, models: Record<string, string>}} stage
   */
  constructor(entities, stage) {
    this.#entities = entities;
    this.#stage = stage;
  }

  get visible() {
    return this.#shown.map(({ thing }) => thing).filter(({ group }) => group.visible);
  }

  /**
   * Whoever carries a thing, or whatever it rests on.
   * @param {string} id
   */
  holderOf(id) {
    return this.#shown.find(({ now }) => now.id === id)?.now.holder;
  }

  /**
   * The other things that are in one pile with a thing, lowest first.
   * @param {string} id
   */
  piledWith(id) {
    const bottom = this.holderOf(id) ?? id;
    if (!this.#made.has(bottom)) return [];
    const onTop = this.#shown.filter(({ now }) => now.holder === bottom).map(({ now }) => now.id);
    return [bottom, ...onTop].filter((other) => other !== id);
  }

  /** @param {Frame} frame */
  show(frame) {
    const wereShown = new Set(this.#shown.map(({ thing }) => thing));
    for (const thing of wereShown) thing.group.visible = false;
    const drawn = frame.things.filter(({ room, position }) => this.#stage.house.shows(room, position[2]));
    const lying = drawn.filter(({ holder }) => !holder);
    const supports = supportsOf(lying.map(({ id, position }) => ({ id, position, shape: this.#thing(id).shape })));
    this.#shown = drawn.map((now) => ({
      thing: this.#thing(now.id),
      now: { ...now, holder: now.holder ?? supports.get(now.id) },
    }));
    for (const { thing, now } of this.#shown) {
      thing.put(now.holder ? undefined : now.position);
      if (!wereShown.has(thing)) thing.group.position.copy(thing.goal);
      thing.isBurning = Boolean(now.burning);
      thing.group.visible = true;
    }
  }

  /**
   * The cast must have moved first, so that what they carry keeps up.
   * @param {number} seconds
   */
  animate(seconds) {
    /** @type {Map<string, number>} How many things each holder has been given so far. */
    const loads = new Map();
    for (const { thing, now } of this.#shown) {
      thing.paint.color.lerp(this.#stage.house.tintIn(now.room), ease(seconds, 5));
      if (now.holder) {
        const index = loads.get(now.holder) ?? 0;
        loads.set(now.holder, index + 1);
        this.#hold(thing, now.holder, index);
      } else {
        thing.group.scale.setScalar(1);
        thing.group.position.lerp(thing.goal, ease(seconds, 12));
      }
    }
  }

  /**
   * A character shows the first two things that they have. A thing shows all that it holds, on top of it.
   * @param {Thing} thing
   * @param {string} holder
   * @param {number} index
   */
  #hold({ group, shape }, holder, index) {
    const [actor, under] = [this.#stage.cast.actor(holder), this.#made.get(holder)];
    const hand = actor?.hand(index);
    group.visible = Boolean(hand ?? under?.group.visible);
    group.scale.setScalar(Math.min(0.85, HANDFUL / Math.max(...shape.size)));
    if (actor && hand) {
      group.position.copy(hand).y -= Math.min(0.25, shape.size[1] / 2);
      group.rotation.y = actor.group.rotation.y - Math.PI / 2;
    } else if (under) {
      const count = this.#shown.filter(({ now }) => now.holder === holder).length;
      const { x, z, span } = placesOn(under.surface, count)[index];
      group.scale.setScalar(Math.min(group.scale.x, span / Math.max(shape.size[0], shape.size[2])));
      group.position.copy(under.top).add(new Vector3(x, 0, z).applyEuler(under.group.rotation));
      group.rotation.y = under.group.rotation.y;
    }
  }

  /** @param {string} id */
  #thing(id) {
    const { house, isCutAway, models } = this.#stage;
    let thing = this.#made.get(id);
    if (!thing) {
      thing = new Thing(/** @type {Entity} */ (this.#entities.get(id)), {
        index: [...this.#entities.keys()].indexOf(id),
        grid: house.grid,
        isCutAway,
        model: models[id],
      });
      this.#made.set(id, thing);
      this.group.add(thing.group);
    }
    return thing;
  }
}
