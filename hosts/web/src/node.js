import { statSync } from "node:fs";
import { readdir, readFile, realpath } from "node:fs/promises";
import { join } from "node:path";

/** The sorts of file that a story or its world can be made of. */
const STORY_FILE = /\.(ron|rhai|yarn|po|map|obj|tmx|tmj|tsx|tsj|tx|tj|json|world|tiled-project)$/i;

/**
 * Reads the story files in a folder and below it, as the `files` of `Drama.open`. WebAssembly cannot read a disk itself.
 * @param {string | URL} folder
 * @returns {Promise<Record<string, Uint8Array>>}
 */
export function readFiles(folder) {
  return readBelow(folder, []);
}

/**
 * Follows links to folders, but for one that leads back to a folder that is being read.
 * @param {string | URL} folder
 * @param {string[]} outer The real paths of the folders that this one is read for.
 * @returns {Promise<Record<string, Uint8Array>>}
 */
async function readBelow(folder, outer) {
  /** @type {Record<string, Uint8Array>} */
  const files = {};
  const real = await realpath(folder);
  for (const name of outer.includes(real) ? [] : await readdir(real)) {
    const path = join(real, name);
    if (name.startsWith(".") || name === "node_modules") continue;
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      const below = await readBelow(path, [...outer, real]);
      for (const [inner, bytes] of Object.entries(below)) files[`${name}/${inner}`] = bytes;
    } else if (STORY_FILE.test(name)) {
      files[name] = await readFile(path);
    }
  }
  return files;
}
