import { ProtocolError } from "./errors.js";
import { Instance } from "./instance.js";
import { Methods } from "./protocol.js";
import { engineIn } from "./unpack.js";

export * from "./errors.js";
export * from "./protocol.js";

/**
 * @typedef {object} Options
 * @property {string} [story] A built-in story's name or, with `files`, a path among those.
 * @property {Record<string, string | Uint8Array | ArrayBuffer>} [files] The story's files, by path.
 * @property {string} [language] A tag such as "fr", which names fr.po in the story's folder, or a path among `files`.
 * @property {number} [seed] The same seed and inputs give the same drama, in every host.
 * @property {import("./protocol.js").Mode} [director]
 * @property {import("./protocol.js").Attendance} [attendance]
 * @property {boolean} [strict] Whether a misspelt parameter is an error.
 * @property {object} [module] `callboard.wasm` as a `WebAssembly.Module`, if it is not beside this script.
 */

/** One playthrough of a story, with the protocol's methods and results. Time moves only in `step`. */
export class Drama extends Methods {
  #instance;

  /**
   * Starts a story.
   * @param {Options} given
   */
  static async open(given) {
    if (typeof given !== "object") throw new TypeError('give `Drama.open` options, such as { story: "haunt" }');
    const { files, module, ...options } = given;
    if (files instanceof Promise) throw new TypeError("`files` is a promise: put `await` before it");
    if (files instanceof Map) throw new TypeError("`files` must be a plain object: use `Object.fromEntries`");
    const encoded = files && Object.fromEntries(Object.entries(files).map(([path, it]) => [path, asJson(it)]));
    const instance = await WebAssembly.instantiate(await engineOf(module ?? (await ownModule())));
    return new Drama(new Instance(instance, JSON.stringify({ ...options, files: encoded }, onlyFinite)));
  }

  /**
   * Use `Drama.open`.
   * @private
   * @param {Instance} instance
   */
  constructor(instance) {
    super();
    if (!(instance instanceof Instance)) throw new TypeError("start a drama with `await Drama.open(options)`");
    this.#instance = instance;
  }

  /**
   * Gives the reply to a JSON-RPC message, as text. It is empty for a notification.
   * @param {string} message
   */
  ask(message) {
    return this.#instance.ask(message);
  }

  /**
   * Calls any method by its name, and gives its result.
   * @param {string} method
   * @param {object} [params]
   * @returns {any}
   */
  call(method, params) {
    const request = JSON.stringify({ jsonrpc: "2.0", id: 0, method, params }, onlyFinite);
    const { result, error } = JSON.parse(this.ask(request));
    if (error) throw new ProtocolError(error.message, error.code);
    return result;
  }

  /** Lets go of the drama's memory, which otherwise happens when nothing refers to it. */
  close() {
    this.#instance.close();
  }
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

/** Compiles the module once. A download that fails is tried again for the next drama. */
function ownModule() {
  compiling ??= bytesAt(new URL("./callboard.wasm", import.meta.url))
    .then(WebAssembly.compile)
    .catch((error) => {
      compiling = undefined;
      throw error;
    });
  return compiling;
}

/** @type {WeakMap<WebAssembly.Module, Promise<WebAssembly.Module>>} */
const engines = new WeakMap();

/**
 * The engine that a module carries or is. Each is unpacked once.
 * @param {WebAssembly.Module} module
 */
function engineOf(module) {
  const engine = engines.get(module) ?? engineIn(module).then((bytes) => (bytes ? WebAssembly.compile(bytes) : module));
  engines.set(module, engine);
  return engine;
}

/** @param {URL} url */
async function bytesAt(url) {
  // Node.js cannot fetch a file, and a bundler for browsers would trip over an `import` of its file system.
  if (url.protocol === "file:" && globalThis.process) return process.getBuiltinModule("node:fs").readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be fetched: ${response.status}`);
  return response.arrayBuffer();
}

/** @param {string | Uint8Array | ArrayBuffer} contents */
function asJson(contents) {
  if (typeof contents === "string") return contents;
  return { base64: btoa(Array.from(new Uint8Array(contents), (byte) => String.fromCharCode(byte)).join("")) };
}

/**
 * JSON would have null for NaN or an infinity, and so the parameter would seem to have been left out.
 * @param {string} _name
 * @param {unknown} value
 */
function onlyFinite(_name, value) {
  if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`${value} cannot be sent as JSON`);
  return value;
}
