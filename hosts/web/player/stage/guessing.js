// Choosing a look for whatever the story gives none.

/** @import { Entity } from "../types.js" */

/**
 * A number from 0 to 1 that seems random, but is always the same for one name.
 * @param {string} name
 */
export function hashOf(name) {
  // This is FNV-1a, stirred once more so that names which differ in their last letter come out far apart.
  let hash = 2166136261;
  for (const letter of name) hash = Math.imul(hash ^ letter.charCodeAt(0), 16777619);
  return (Math.imul(hash ^ (hash >>> 15), 2246822507) >>> 0) / 2 ** 32;
}

/**
 * One of the choices, which is always the same for one name.
 * @template T
 * @param {T[]} choices
 * @param {string} name
 */
export function pickFor(choices, name) {
  return choices[Math.floor(hashOf(name) * choices.length)];
}

/**
 * The words by which something's look is guessed if the story gives none: those of its id from the last, then its kinds,
 * and then what a player may call it.
 * @param {Entity} entity
 */
export function cluesTo({ id, kinds, words }) {
  return [...id.split("_").reverse(), ...kinds, ...words].flatMap((clue) => [clue, clue.replace(/s$/, "")]);
}
