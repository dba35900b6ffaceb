// The files of a site: `index.html`, and a folder `player` with all the rest.

/** @import { Site } from "../../player/types.js" */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { PACKAGE } from "./paths.js";

const PLAYER = join(PACKAGE, "player");
/** The licences that must go with the code in a site, by whose code it is. */
const LICENCES = {
  Callboard: "../../LICENSE",
  "three.js": "node_modules/three/LICENSE",
  "idb-keyval": "node_modules/idb-keyval/LICENCE",
};

/**
 * Gives the contents of each file, by its address. The story and the engine are scripts, since a page that is opened as
 * a file can load nothing else.
 * @param {{site: Site, wasm: Uint8Array, copies: Map<string, Uint8Array | string>}} parts `copies` are by address.
 */
export async function siteFiles({ site, wasm, copies }) {
  const worker = await bundled("drama/worker.js");
  const licence = (/** @type {string[]} */ [name, path]) => `${name}\n\n${readFileSync(join(PACKAGE, path), "utf8")}`;
  return new Map([
    ["player/engine.js", `globalThis.callboardEngine = "${gzipSync(wasm, { level: 9 }).toString("base64")}";\n`],
    ["player/story.js", `globalThis.callboardSite = JSON.parse(${JSON.stringify(JSON.stringify(site))});\n`],
    ["player/player.js", await bundled("main.js", { "globalThis.CALLBOARD_WORKER": JSON.stringify(worker) })],
    ["player/player.css", await bundled("styles/player.css")],
    ["player/icon.svg", readFileSync(join(PLAYER, "icon.svg"))],
    ["player/licences.txt", Object.entries(LICENCES).map(licence).join("\n\n")],
    ...copies,
    ["index.html", page({ title: site.title, loading: site.words["page.loading"] })],
  ]);
}

/**
 * @param {string} entry
 * @param {Record<string, string>} [define]
 */
async function bundled(entry, define = {}) {
  const { outputFiles } = await build({
    entryPoints: [join(PLAYER, entry)],
    bundle: true,
    minify: true,
    write: false,
    define,
  });
  return outputFiles[0].text;
}

/** @param {Record<string, string>} words For the template's placeholders. */
function page(words) {
  const escaped = (/** @type {string} */ text) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return readFileSync(join(PLAYER, "index.html"), "utf8").replace(/\{(\w+)\}/g, (_, name) => escaped(words[name]));
}
