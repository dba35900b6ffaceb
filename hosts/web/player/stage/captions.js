// Choosing what to name, and whose words to show.

/** @import { Vector3 } from "three" */
/** @import { Entity, Frame, Panel, Point } from "../types.js" */
/** @import { Actor } from "./cast/actor.js" */
/** @import { Cast } from "./cast/cast.js" */
/** @import { House } from "./house/house.js" */
/** @import { Label, Silhouette } from "./labels.js" */
/** @import { Things } from "./things/things.js" */

import { STOREY } from "./house/grid.js";
import { BANISTER } from "./house/stairwells.js";
import { toScene } from "./space.js";

/** The most bubbles and the most characters' names that are shown, the nearest first. */
const BUBBLES = 3;
const NAMES = 8;
/** A thing is named within this many metres of the player, or when it is pointed at or hinted at. */
const NEAR = 2.6;

/**
 * The labels for one picture, those that matter most first, and what they should not cover.
 * @param {{frame: Frame, panel: Panel, subject: Vector3, pointedAt?: string, you: string}} now
 * @param {{entities: Map<string, Entity>, house: House, cast: Cast, things: Things}} stage
 * @returns {{labels: Label[], figures: Silhouette[]}}
 */
export function captionsOf({ frame, panel, subject, pointedAt, you }, { entities, house, cast, things }) {
  /** @type {(sort: Label["sort"], id: string, at: Vector3) => Label} */
  const label = (sort, id, at) => ({
    sort,
    id,
    at,
    name: id === frame.who ? you : (entities.get(id)?.name ?? id),
    isHinted: id === panel.hint,
    isSingledOut: id === panel.hint || id === pointedAt,
  });
  const distance = (/** @type {Label} */ { at }) => Math.hypot(at.x - subject.x, at.z - subject.z);
  const nearestFirst = (/** @type {Label[]} */ labels) =>
    labels.sort(
      (one, other) => Number(other.isSingledOut) - Number(one.isSingledOut) || distance(one) - distance(other),
    );

  const people = nearestFirst(
    cast.visible.map(({ id, head, height, colour, now }) => ({
      ...label("character", id, head.setY(head.y + 0.16 * height)),
      colour,
      text: now.speech?.text,
    })),
  );
  const bubbles = people.filter(({ text }) => text).slice(0, BUBBLES);
  const named = people.filter((person) => person.id !== frame.who && !bubbles.includes(person)).slice(0, NAMES);
  const lyingInSight = new Set(
    frame.things.filter((it) => !it.remembered && !cast.actor(it.holder)).map(({ id }) => id),
  );
  const inSight = things.visible.filter(({ id }) => id === pointedAt || lyingInSight.has(id));
  const props = nearestFirst(
    inSight.map(({ id, box, top }) => label("thing", id, top.setY(Math.max(top.y, box.max.y)))),
  );
  // A pile is named for what is at the bottom of it.
  const isNear = (/** @type {Label} */ it) => frame.who !== undefined && distance(it) < NEAR && !things.holderOf(it.id);
  const doors = house.doors.filter(({ id, group }) => group.visible && (id === pointedAt || id === panel.hint));
  const player = cast.actor(frame.characters.find(({ id }) => id === frame.who)?.holder) ?? cast.actor(frame.who);
  const exits = (panel.exits ?? []).map((exit) => label("room", exit.room, signpostOf(exit, player?.now.room, house)));
  const names = [
    ...named.map((it) => ({ ...it, text: undefined })),
    ...exits,
    ...props.filter((it) => it.isSingledOut || isNear(it)),
    ...doors.map(({ id, box, group }) => label("thing", id, group.position.clone().setY(box.max.y))),
  ];
  return {
    labels: [
      ...bubbles.map((it) => ({ ...it, sort: /** @type {const} */ ("bubble"), isHinted: false })),
      ...names.sort((one, other) => Number(other.isHinted) - Number(one.isHinted)),
    ],
    figures: cast.visible.map((actor) => silhouetteOf(actor, actor === player)),
  };
}

/**
 * Where a way out is named. A way down is named over its stairwell, and not on the floor below.
 * @param {{room: string, position: Point}} exit
 * @param {string | undefined} from
 * @param {House} house
 */
function signpostOf({ room, position }, from, { rooms, grid }) {
  const here = rooms.get(from ?? "");
  const level = here?.bounds.level ?? -Infinity;
  const at = toScene(position).setY(Math.max(level, position[2]) + 0.1);
  const isDown = (rooms.get(room)?.bounds.level ?? level) < level - STOREY;
  const overStairs = (isDown && here ? here.stairwells : []).map((it) =>
    toScene([(it.column + 0.5) * grid.cell, (it.row + 0.5) * grid.cell, it.z + BANISTER]),
  );
  return overStairs.sort((one, other) => one.distanceTo(at) - other.distanceTo(at)).at(0) ?? at;
}

/**
 * Anyone's face, and the whole of the player.
 * @param {Actor} actor
 * @param {boolean} isWhole
 * @returns {Silhouette}
 */
function silhouetteOf({ head, height, group }, isWhole) {
  const crown = head.clone().setY(head.y + 0.12 * height);
  if (isWhole) return { crown, base: group.position, slimness: 3 };
  return { crown, base: head.clone().setY(head.y - 0.12 * height), slimness: 1 };
}
