// The recordings that a story's lines name.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { extname, resolve } from "node:path";
import { isFile } from "./paths.js";

/** An asset may be any name that a game knows, so only files of these kinds are published. */
const EXTENSIONS = [".opus", ".ogg", ".m4a", ".mp3", ".flac", ".wav"];
/** How many missing assets a warning names. */
const NAMED = 5;

/**
 * Gives the address of each asset and the contents of the files at those addresses, and warns of any that is no sound file.
 * An address comes from its file's contents, so a browser never plays an old recording from its cache.
 * @param {string[]} assets
 * @param {string} folder The story's own.
 */
export function soundsOf(assets, folder) {
  /** @type {Record<string, string>} */
  const sounds = {};
  /** @type {Map<string, Uint8Array>} */
  const copies = new Map();
  /** @type {string[]} */
  const missing = [];
  for (const asset of new Set(assets)) {
    const path = resolve(folder, asset);
    const extension = extname(path).toLowerCase();
    if (EXTENSIONS.includes(extension) && isFile(path)) {
      const bytes = readFileSync(path);
      sounds[asset] = `player/sounds/${createHash("sha256").update(bytes).digest("hex").slice(0, 16)}${extension}`;
      copies.set(sounds[asset], bytes);
    } else {
      missing.push(asset);
    }
  }
  if (missing.length > 0) {
    const shown = missing.slice(0, NAMED).map((asset) => JSON.stringify(asset));
    const rest = missing.length > NAMED ? ` and ${missing.length - NAMED} more` : "";
    console.error(`warning: some lines will be silent, since these are not sound files: ${shown.join(", ")}${rest}`);
  }
  return { sounds, copies };
}
