// Calling the methods of `play/src/page/` in the WebAssembly. The worker and the export both do.

import { read, write } from "../../src/instance.js";

/** A request that was refused, and has changed nothing. */
export class Refusal extends Error {}

/**
 * Gives a function that calls the page's methods, on an instance of its own.
 * @param {BufferSource} wasm
 * @returns {Promise<(method: string, params?: object) => any>}
 */
export async function startEngine(wasm) {
  const exports = /** @type {any} */ ((await WebAssembly.instantiate(wasm)).instance.exports);
  return (method, params) => {
    const request = write(exports, JSON.stringify({ jsonrpc: "2.0", id: 0, method, params }));
    const { result, error } = JSON.parse(read(exports, exports.callboard_page(request)));
    if (error) throw new Refusal(error.message);
    return result;
  };
}
