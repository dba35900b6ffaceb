// One drama behind the C interface, in a WebAssembly instance of its own. So the garbage collector can free it, and a
// trap in one drama cannot harm another.

import { CallboardError, StoryError } from "./errors.js";

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} callboard_argument
 * @property {(options: number) => number} callboard_open
 * @property {(drama: number, request: number) => number} callboard_ask
 * @property {() => number} callboard_last_error
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Instance {
  /** @type {Exports | undefined} */
  #exports;
  #drama;

  /**
   * @param {WebAssembly.Instance} instance
   * @param {string} options
   */
  constructor(instance, options) {
    this.#exports = /** @type {Exports} */ (instance.exports);
    this.#drama = this.#run((exports) => exports.callboard_open(write(exports, options)));
    if (this.#drama === 0) {
      throw new StoryError(this.#run((exports) => read(exports, exports.callboard_last_error())));
    }
  }

  /** @param {string} message */
  ask(message) {
    if (message.includes("\0")) throw new TypeError("a message cannot hold a zero character");
    return this.#run((exports) => read(exports, exports.callboard_ask(this.#drama, write(exports, message))));
  }

  close() {
    this.#exports = undefined;
  }

  /**
   * @template T
   * @param {(exports: Exports) => T} work
   */
  #run(work) {
    if (!this.#exports) throw new CallboardError("this drama has been closed");
    try {
      return work(this.#exports);
    } catch (cause) {
      this.close();
      throw new CallboardError("Callboard met a bug or ran out of memory, and this drama has been closed", { cause });
    }
  }
}

/**
 * Gives the address of a copy of the text.
 * @param {Exports} exports
 * @param {string} text
 */
export function write(exports, text) {
  const bytes = encoder.encode(text);
  const address = exports.callboard_argument(bytes.length);
  memoryFrom(exports, address).set(bytes);
  return address;
}

/**
 * @param {Exports} exports
 * @param {number} address
 */
export function read(exports, address) {
  const bytes = memoryFrom(exports, address);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

/**
 * A view cannot be kept, since it is lost when the memory grows. An address comes to us as a signed number.
 * @param {Exports} exports
 * @param {number} address
 */
function memoryFrom(exports, address) {
  return new Uint8Array(exports.memory.buffer, address >>> 0);
}
