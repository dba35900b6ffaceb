// Writing a site: `index.html`, and a folder `player` with all the rest.

/** @import { Site } from "../../player/types.js" */

import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { Refusal } from "../../player/drama/engine.js";
import { isFile } from "./story.js";

const PACKAGE = join(import.meta.dirname, "../..");
const PLAYER = join(PACKAGE, "player");
const OWN_NAMES = ["index.html", "player"];
/** The licences that must go with the code in a site, by whose code it is. */
const LICENCES = {
  Callboard: "../../LICENSE",
  "three.js": "node_modules/three/LICENSE",
  "idb-keyval": "node_modules/idb-keyval/LICENCE",
};

/**
 * An earlier export is replaced, and nothing else ever is.
 * @param {string} folder
 */
export function checkDestination(folder) {
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new Refusal(`\`${folder}\` is a file, and not a folder`);
  const taken = OWN_NAMES.find((name) => existsSync(join(folder, name)));
  if (taken && !isFile(join(folder, "player/engine.js"))) {
    throw new Refusal(`\`${join(folder, taken)}\` is not from an export, and would be lost. Choose another folder`);
  }
}

/**
 * Gives the size of the site, in bytes. The story and the engine are scripts, since a page that is opened as a file can
 * load nothing else.
 * @param {string} folder
 * @param {{site: Site, wasm: Uint8Array, copies: Map<string, Uint8Array | string>}} parts `copies` are by address.
 */
export async function writeSite(folder, { site, wasm, copies }) {
  const worker = await bundled("drama/worker.js");
  const licence = (/** @type {string[]} */ [name, path]) => `${name}\n\n${readFileSync(join(PACKAGE, path), "utf8")}`;
  const files = new Map([
    ["player/engine.js", `globalThis.callboardEngine = "${gzipSync(wasm, { level: 9 }).toString("base64")}";\n`],
    ["player/story.js", `globalThis.callboardSite = JSON.parse(${JSON.stringify(JSON.stringify(site))});\n`],
    ["player/player.js", await bundled("main.js", { "globalThis.CALLBOARD_WORKER": JSON.stringify(worker) })],
    ["player/player.css", await bundled("styles/player.css")],
    ["player/icon.svg", readFileSync(join(PLAYER, "icon.svg"))],
    ["player/licences.txt", Object.entries(LICENCES).map(licence).join("\n\n")],
    ...copies,
    ["index.html", page({ title: site.title, loading: site.words["page.loading"] })],
  ]);
  rmSync(join(folder, "player"), { recursive: true, force: true });
  for (const [address, contents] of files) {
    mkdirSync(dirname(join(folder, address)), { recursive: true });
    writeFileSync(join(folder, address), contents);
  }
  return [...files.values()].reduce((sum, contents) => sum + Buffer.byteLength(contents), 0);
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
