// How this person likes to play.

/** @typedef {{isTextOnly: boolean, isByTurns: boolean, isMuted: boolean}} Settings */

import * as storage from "idb-keyval";

const KEY = "callboard settings";

/**
 * What they last chose, unless the address has `?text` or `?turns`. A browser that refuses storage is reported by the game.
 * @param {URLSearchParams} query
 * @returns {Promise<Settings>}
 */
export async function loadSettings(query) {
  const stored = await Promise.resolve(KEY)
    .then(storage.get)
    .catch(() => undefined);
  return {
    isTextOnly: query.has("text") || Boolean(stored?.isTextOnly),
    isByTurns: query.has("turns") || query.has("text") || Boolean(stored?.isByTurns),
    isMuted: Boolean(stored?.isMuted),
  };
}

/** @param {Settings} settings */
export async function keepSettings(settings) {
  await Promise.resolve()
    .then(() => storage.set(KEY, settings))
    .catch(() => undefined);
}
