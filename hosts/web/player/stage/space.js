// The story has `z` up and `y` to the south. three.js has `y` up and `z` to the south.

/** @import { Point } from "../types.js" */

import { Color, Vector3 } from "three";

const DARK = new Color("#6672a8");
const LIT = new Color("#ffffff");
const UNSEEN = new Color("#757a9e");

/** @param {Point} point */
export function toScene([x, y, z]) {
  return new Vector3(x, z, y);
}

/**
 * The share of the way to its goal that something eased goes in so many seconds.
 * @param {number} seconds
 * @param {number} rate Higher is quicker: at 1, it is two thirds there in a second.
 */
export function ease(seconds, rate) {
  return 1 - Math.exp(-seconds * rate);
}

/**
 * The same angle, from -π to π.
 * @param {number} radians
 */
export function wrapped(radians) {
  return Math.atan2(Math.sin(radians), Math.cos(radians));
}

/**
 * A number from 0 to 1 that is always the same for one name.
 * @param {string} name
 */
export function luckOf(name) {
  let hash = 2166136261;
  for (const letter of name) hash = Math.imul(hash ^ letter.charCodeAt(0), 16777619);
  return (Math.imul(hash ^ (hash >>> 15), 2246822507) >>> 0) / 2 ** 32;
}

/**
 * @template T
 * @param {T[]} choices
 * @param {string} name
 */
export function pickFor(choices, name) {
  return choices[Math.floor(luckOf(name) * choices.length)];
}

/**
 * What the colours of a room, and of all in it, are multiplied by.
 * @param {number | undefined} light From 0 to 1, if the room is in view.
 */
export function tintOf(light) {
  return light === undefined ? UNSEEN.clone() : DARK.clone().lerp(LIT, Math.max(0, Math.min(1, light)) ** 0.8);
}

/**
 * The words by which something's look is guessed if the story gives none: those of its id from the last, then its kinds,
 * and then what a player may call it.
 * @param {import("../types.js").Entity} entity
 */
export function cluesTo({ id, kinds, words }) {
  return [...id.split("_").reverse(), ...kinds, ...words].flatMap((clue) => [clue, clue.replace(/s$/, "")]);
}
