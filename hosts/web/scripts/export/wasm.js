// The WebAssembly that goes in a site.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { Refusal } from "../../player/drama/engine.js";
import { unpacked } from "../pack.js";
import { CHECKOUT, PACKAGE, USERS_FOLDER } from "./paths.js";

const BUILT = join(PACKAGE, "dist/callboard.wasm");

/** The engine, unpacked if it has to be. */
export function currentWasm() {
  return unpacked(currentFile());
}

/** The module that `CALLBOARD_WASM` names, or else the package's own, built first if it is missing or out of date. */
function currentFile() {
  const given = process.env.CALLBOARD_WASM;
  if (given) return readFileSync(resolve(USERS_FOLDER, given));
  if (changedAt(BUILT) < sourcesChangedAt()) {
    console.error("Building the engine as WebAssembly. The first time, this takes a few minutes.");
    if (spawnSync(process.execPath, [join(PACKAGE, "scripts/build.js")], { stdio: "inherit" }).status !== 0) {
      throw new Refusal("the engine could not be built. It needs Rust, and `rustup target add wasm32-unknown-unknown`");
    }
  }
  return readFileSync(BUILT);
}

/** When any crate's source, the standard library or a built-in world last changed. */
function sourcesChangedAt() {
  const crates = [...readdirSync(CHECKOUT), "hosts/c", "."].map((name) => join(CHECKOUT, name, "src"));
  const builtIn = ["compiler/std", "compiler/languages", "worlds"].map((folder) => join(CHECKOUT, folder));
  const folders = [...crates, ...builtIn].filter((it) => changedAt(it) > 0);
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name))),
  );
  return Math.max(...files.map(changedAt));
}

/**
 * 0 if there is no such file.
 * @param {string} path
 */
function changedAt(path) {
  return existsSync(path) ? statSync(path).mtimeMs : 0;
}
