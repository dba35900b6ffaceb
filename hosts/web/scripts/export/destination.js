// The folder that a site is written to. An earlier export there is replaced, and nothing else ever is.

import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Refusal } from "../../player/drama/engine.js";
import { isFile } from "./paths.js";

/** For each name that a site takes: the file that shows it to be an export's, and some text that this file then holds. */
const SIGNATURES = [
  { name: "index.html", file: "index.html", text: '<meta name="generator" content="Callboard"' },
  { name: "player", file: "player/engine.js", text: "globalThis.callboardEngine" },
];
/** The names that `models.js` and `sounds.js` give to their copies, by folder. */
const COPIES = { "player/models": /^\d+\.(glb|gltf)$/, "player/sounds": /^[0-9a-f]{16}\.\w+$/ };

/**
 * Refuses a folder in which a site would overwrite something of the user's.
 * @param {string} folder
 */
export function checkDestination(folder) {
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new Refusal(`\`${folder}\` is a file, and not a folder`);
  for (const { name, file, text } of SIGNATURES) {
    const isExported = isFile(join(folder, file)) && readFileSync(join(folder, file), "utf8").includes(text);
    if (existsSync(join(folder, name)) && !isExported)
      throw new Refusal(`\`${join(folder, name)}\` is not from an export, and would be lost. Choose another folder`);
  }
}

/**
 * Writes a site's files, in place of any earlier export's models and sounds. Files that the user has added stay.
 * @param {string} folder
 * @param {Map<string, Uint8Array | string>} files By address.
 */
export function writeSite(folder, files) {
  for (const [address, pattern] of Object.entries(COPIES)) {
    const copies = join(folder, address);
    const names = existsSync(copies) ? readdirSync(copies) : [];
    for (const name of names.filter((name) => pattern.test(name))) rmSync(join(copies, name));
  }
  for (const [address, contents] of files) {
    mkdirSync(dirname(join(folder, address)), { recursive: true });
    writeFileSync(join(folder, address), contents);
  }
}
