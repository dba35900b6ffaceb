// The glTF models that a story supplies.

/** @import { AnimationClip, Object3D } from "three" */
/** @import { GLTF } from "three/addons/loaders/GLTFLoader.js" */

import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

/** @type {Map<string, Promise<GLTF>>} */
const loading = new Map();

/**
 * Gives a copy of a model once it has loaded. If it never does, whatever it was to replace stays.
 * @param {string} address
 * @param {(model: {scene: Object3D, clips: AnimationClip[]}) => void} use
 */
export async function loadModel(address, use) {
  const model = loading.get(address) ?? new GLTFLoader().loadAsync(address);
  loading.set(address, model);
  try {
    const { scene, animations } = await model;
    const copy = clone(scene);
    copy.traverse((part) => (part.castShadow = true));
    use({ scene: copy, clips: animations });
  } catch (error) {
    console.warn(`The model ${address} could not be loaded.`, error);
  }
}
