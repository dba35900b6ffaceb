// Puts the engine, compressed, inside a module that has nothing else. `src/unpack.js` takes it out.

import { execFileSync } from "node:child_process";
import { PACKED_SECTION, engineIn } from "../src/unpack.js";

/** WebAssembly's magic number and version, and then the id of a custom section. */
const OPENING = Buffer.from("\0asm\x01\0\0\0\0");
/** Code has no alignment to make use of, and the dictionary need only hold the whole file. */
const XZ_SETTINGS = ["--check=crc32", "--lzma2=preset=9e,dict=8MiB,lc=4,pb=0,nice=128,depth=512"];

/** @param {Buffer} engine */
export function packed(engine) {
  const compressed = execFileSync("xz", XZ_SETTINGS, { input: engine, maxBuffer: Infinity });
  return Buffer.concat([OPENING, withLength(Buffer.concat([withLength(Buffer.from(PACKED_SECTION)), compressed]))]);
}

/**
 * The engine in a `callboard.wasm`, whether or not that is packed.
 * @param {Uint8Array<ArrayBuffer>} file
 */
export async function unpacked(file) {
  return new Uint8Array((await engineIn(await WebAssembly.compile(file))) ?? file);
}

/**
 * Some bytes after their number, which is written seven bits at a time, as WebAssembly has it.
 * @param {Buffer} bytes
 */
function withLength(bytes) {
  const digits = [0, 7, 14, 21].map((shift) => ((bytes.length >> shift) & 0x7f) | (shift < 21 ? 0x80 : 0));
  return Buffer.concat([Buffer.from(digits), bytes]);
}
