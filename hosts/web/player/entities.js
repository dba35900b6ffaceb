// Picking out a set's entities.

/** @import { Entity } from "./types.js" */

/**
 * Those of one kind, in the story's order.
 * @param {Entity[]} entities
 * @param {"character" | "room" | "door" | "thing"} kind
 */
export function ofKind(entities, kind) {
  return entities.filter(({ kinds }) => kinds.includes(kind));
}
