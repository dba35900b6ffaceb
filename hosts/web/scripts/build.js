// Builds the C library as WebAssembly, and writes the types and methods that its schema describes.
// With `--smallest`, which is for a package, it also leaves out what it can of Rust's own library, and packs the result.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Instance } from "../src/instance.js";
import { generate } from "./generate.js";
import { packed } from "./pack.js";

const PACKAGE = join(import.meta.dirname, "..");
const CHECKOUT = join(PACKAGE, "../..");
const TARGET = "wasm32-unknown-unknown";
/** As much as a native program's main thread has, so that the same stories compile. */
const STACK_BYTES = 8 << 20;
const EMPTY_STORY = 'Story(format: 1, plan: "a", legend: {"a": "a"}, rooms: {"a": ()})';

/**
 * Rust's library is built again for size, with no messages for panics, which nobody can see here. Rust has not settled
 * these flags, so an ordinary build does without them.
 */
const SMALLEST = {
  RUSTC_BOOTSTRAP: "1",
  RUSTFLAGS: "-Zunstable-options -Cpanic=immediate-abort -Zfmt-debug=shallow",
  CARGO_UNSTABLE_BUILD_STD: "std,panic_abort",
  CARGO_UNSTABLE_BUILD_STD_FEATURES: "optimize_for_size",
};
const isForPackage = process.argv.includes("--smallest");

/** @param {string} words */
function cargo(words) {
  const env = { ...process.env, ...(isForPackage ? SMALLEST : {}) };
  return execFileSync("cargo", words.split(" "), {
    cwd: CHECKOUT,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  }).toString();
}

const library = `--package callboard-c --crate-type cdylib --profile web --target ${TARGET}`;
cargo(`rustc --locked ${library} -- -C link-arg=-zstack-size=${STACK_BYTES}`);
const products = JSON.parse(cargo("metadata --format-version=1 --no-deps")).target_directory;
const built = join(products, TARGET, "web/callboard_c.wasm");

mkdirSync(join(PACKAGE, "dist"), { recursive: true });
// Together these make the compressed engine smaller, where `-Oz` makes it larger. The lowest kilobyte of memory is the far
// end of the stack, which nothing that works ever reaches.
const tidying = `--duplicate-function-elimination --dae --remove-unused-module-elements --vacuum --code-folding
  --remove-unused-brs --remove-unused-names --merge-blocks --vacuum --rse --optimize-instructions
  --precompute-propagate --simplify-locals-nostructure --vacuum --low-memory-unused
  --optimize-added-constants-propagate --vacuum --dae-optimizing --duplicate-function-elimination
  --optimize-instructions --remove-unused-brs --code-folding --merge-blocks`;
// In order of name, the copies of a generic function lie together, and so compress better. The names are then dropped.
const sorting = "--coalesce-locals --reorder-locals --reorder-functions-by-name --strip-debug --strip-producers";
const passes = `${tidying} ${sorting}`.split(/\s+/);
const output = join(PACKAGE, "dist/callboard.wasm");
const wasmOpt = join(PACKAGE, "node_modules/binaryen/bin/wasm-opt");
execFileSync(process.execPath, [wasmOpt, built, ...passes, "--output", output]);
const engine = readFileSync(output);
if (isForPackage) writeFileSync(output, packed(engine));
copyFileSync(join(CHECKOUT, "LICENSE"), join(PACKAGE, "dist/LICENSE"));

const { instance } = await WebAssembly.instantiate(engine);
const drama = new Instance(instance, JSON.stringify({ files: { "story.ron": EMPTY_STORY } }));
const { result } = JSON.parse(drama.ask('{"jsonrpc": "2.0", "id": 1, "method": "rpc.discover"}'));
writeFileSync(join(PACKAGE, "src/protocol.ts"), generate(result));
