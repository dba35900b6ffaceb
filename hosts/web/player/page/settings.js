// How this person likes to play.

/** @typedef {{isTextOnly: boolean, isByTurns: boolean, isMuted: boolean}} Settings */

import { recall, remember } from "./preferences.js";

/**
 * What they last chose, unless the address has `?text` or `?turns`.
 * @param {URLSearchParams} query
 * @returns {Promise<Settings>}
 */
export async function loadSettings(query) {
  const stored = await recall("settings");
  return {
    isTextOnly: query.has("text") || Boolean(stored?.isTextOnly),
    isByTurns: query.has("turns") || query.has("text") || Boolean(stored?.isByTurns),
    isMuted: Boolean(stored?.isMuted),
  };
}

/**
 * Only what they chose is remembered, and not what the address or a lack of WebGL has forced on this visit.
 * @param {Settings} settings Changed in place.
 * @param {Partial<Settings>} changes
 */
export function changeSettings(settings, changes) {
  Object.assign(settings, changes);
  remember("settings", (stored) => ({ ...stored, ...changes }));
}
