// The glTF models that a story's looks name.

/** @import { StageSet } from "../../player/types.js" */

import { readFileSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { Refusal } from "../../player/drama/engine.js";
import { isFile } from "./paths.js";

const GLB_MAGIC = "glTF";
/** A `.glb` begins with its header, and then the length and the type of its JSON. */
const GLB_JSON_LENGTH_AT = 12;
const GLB_JSON_AT = 20;
/** Each needs a decoder that is larger than the rest of the player. */
const COMPRESSIONS = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_texture_basisu"];

/**
 * Gives the address of each entity's model, and the contents of the files at those addresses.
 * @param {StageSet} set
 * @param {string} root The folder that the story's paths are from.
 */
export function modelsOf(set, root) {
  /** @type {Record<string, string>} */
  const models = {};
  /** @type {Map<string, string>} By the path on disk. */
  const addresses = new Map();
  /** @type {Map<string, Uint8Array | string>} */
  const copies = new Map();
  for (const { id, look } of set.entities) {
    if (!look.model || !look.source) continue;
    const path = resolve(root, dirname(look.source.file), look.model);
    const extension = extname(path).toLowerCase() === ".gltf" ? ".gltf" : ".glb";
    const address = addresses.get(path) ?? `player/models/${addresses.size + 1}${extension}`;
    try {
      if (!addresses.has(path)) copies.set(address, wholeModel(path));
    } catch (error) {
      const place = `${look.source.file}:${look.source.line}`;
      throw new Refusal(
        `cannot use the model \`${look.model}\`: ${/** @type {Error} */ (error).message}\n  --> ${place}`,
      );
    }
    addresses.set(path, address);
    models[id] = address;
  }
  return { models, copies };
}

/**
 * A model as one file. The buffers and images that a `.gltf` names are put inside it.
 * @param {string} path
 */
function wholeModel(path) {
  if (!isFile(path)) throw new Error("there is no such file");
  const bytes = readFileSync(path);
  const isBinary = bytes.toString("latin1", 0, GLB_MAGIC.length) === GLB_MAGIC;
  const json = isBinary ? bytes.subarray(GLB_JSON_AT, GLB_JSON_AT + bytes.readUInt32LE(GLB_JSON_LENGTH_AT)) : bytes;
  const model = JSON.parse(new TextDecoder().decode(json));
  if (!model.asset?.version?.startsWith("2")) throw new Error("it is not glTF 2");
  const compression = COMPRESSIONS.find((name) => model.extensionsRequired?.includes(name));
  if (compression) throw new Error(`it needs ${compression}. Export it without compression`);

  for (const part of [...(model.buffers ?? []), ...(model.images ?? [])]) {
    if (!part.uri || part.uri.startsWith("data:")) continue;
    if (isBinary) throw new Error(`it names \`${part.uri}\`. Export it with its textures inside it`);
    const file = resolve(dirname(path), decodeURIComponent(part.uri));
    if (!isFile(file)) throw new Error(`it names \`${part.uri}\`, and there is no such file`);
    part.uri = `data:application/octet-stream;base64,${readFileSync(file, "base64")}`;
  }
  return isBinary ? bytes : JSON.stringify(model);
}
