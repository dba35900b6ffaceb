import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

/** The sorts of file that a story or its world can be made of. */
const STORY_FILE = /\.(ron|rhai|yarn|map|obj|tmx|tmj|tsx|tsj|tx|tj|json|world|tiled-project)$/i;

/**
 * Reads the story files in a folder and below it, as the `files` of `Drama.open`. WebAssembly cannot read a disk itself.
 * @param {string} folder
 * @returns {Promise<Record<string, Uint8Array>>}
 */
export async function readFiles(folder) {
  /** @type {Record<string, Uint8Array>} */
  const files = {};
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    if (entry.isDirectory()) {
      for (const [inner, bytes] of Object.entries(await readFiles(path))) files[`${entry.name}/${inner}`] = bytes;
    } else if (STORY_FILE.test(entry.name)) {
      files[entry.name] = await readFile(path);
    }
  }
  return files;
}
