// Choosing what to name, and whose words to show.

/** @import { Vector3 } from "three" */
/** @import { Entity, Frame, Panel } from "../types.js" */
/** @import { Cast } from "./cast/cast.js" */
/** @import { House } from "./house/house.js" */
/** @import { Label } from "./labels.js" */
/** @import { Things } from "./things/things.js" */

import { toScene } from "./space.js";

/** The most bubbles and the most characters' names that are shown, the nearest first. */
const BUBBLES = 3;
const NAMES = 8;
/** A thing is named within this many metres of the player, or when it is pointed at or hinted at. */
const NEAR = 2.6;

/**
 * The labels for one picture, those that matter most first.
 * @param {{frame: Frame, panel: Panel, subject: Vector3, pointedAt?: string, you: string}} now
 * @param {{entities: Map<string, Entity>, house: House, cast: Cast, things: Things}} stage
 * @returns {Label[]}
 */
export function captionsOf({ frame, panel, subject, pointedAt, you }, { entities, house, cast, things }) {
  /** @type {(sort: Label["sort"], id: string, at: Vector3) => Label} */
  const label = (sort, id, at) => ({
    sort,
    id,
    at,
    name: id === frame.who ? you : (entities.get(id)?.name ?? id),
    isHinted: id === panel.hint,
  });
  const distance = (/** @type {Label} */ { at }) => Math.hypot(at.x - subject.x, at.z - subject.z);
  const isSingledOut = (/** @type {Label} */ { id, isHinted }) => id === pointedAt || Boolean(isHinted);
  const nearestFirst = (/** @type {Label[]} */ labels) =>
    labels.sort(
      (one, other) => Number(isSingledOut(other)) - Number(isSingledOut(one)) || distance(one) - distance(other),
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
  const doors = house.doors.filter(({ id, group }) => group.visible && (id === pointedAt || id === panel.hint));
  // A way down is named over its stairwell, and not on the floor below.
  const level = house.rooms.get(cast.actor(frame.who)?.now.room ?? "")?.bounds.level ?? -Infinity;
  const exits = (panel.exits ?? []).map(({ room, position }) =>
    label("room", room, toScene(position).setY(Math.max(level, position[2]) + 0.1)),
  );
  return [
    ...bubbles.map((it) => ({ ...it, sort: /** @type {const} */ ("bubble"), isHinted: false })),
    ...named.map((it) => ({ ...it, text: undefined })),
    ...exits,
    ...props.filter((it) => isSingledOut(it) || (frame.who !== undefined && distance(it) < NEAR)),
    ...doors.map(({ id, box, group }) => label("thing", id, group.position.clone().setY(box.max.y))),
  ];
}
