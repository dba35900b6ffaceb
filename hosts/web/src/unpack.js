// In a packed package, `callboard.wasm` is a module with no code, which carries the engine compressed with xz. That is a
// quarter smaller than npm's own gzip makes it, and stays as small on a server that compresses nothing.

import xz from "xz-decompress";

/** The name of the custom section that holds the engine. */
export const PACKED_SECTION = "callboard.xz";

/**
 * The bytes of the engine that a module carries, or undefined if the module is the engine itself.
 * @param {WebAssembly.Module} module
 * @returns {Promise<ArrayBuffer | undefined>}
 */
export async function engineIn(module) {
  const [packed] = WebAssembly.Module.customSections(module, PACKED_SECTION);
  return packed && new Response(new xz.XzReadableStream(new Blob([packed]).stream())).arrayBuffer();
}
