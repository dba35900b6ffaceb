// Choices that the browser remembers from one visit to the next. If it refuses storage they are simply not remembered,
// and the game tells the player so.

import * as storage from "idb-keyval";

/**
 * @param {string} name
 * @returns {Promise<any>} Undefined if there is none.
 */
export async function recall(name) {
  try {
    return await storage.get(`callboard ${name}`);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {(stored: any) => unknown} change Gives the new value, from the one that was stored.
 */
export async function remember(name, change) {
  try {
    await storage.update(`callboard ${name}`, change);
  } catch (error) {
    console.warn(`The ${name} could not be stored.`, error);
  }
}
