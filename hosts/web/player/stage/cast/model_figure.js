// A figure that is a story's own glTF model. It plays clips and morph targets where a jointed one takes poses.

/** @import { AnimationAction, AnimationClip, Mesh, Object3D } from "three" */
/** @import { Motion } from "./figure.js" */

import { AnimationMixer, Box3, Group, Vector3 } from "three";
import { ease } from "../space.js";

/** How far a clip outweighs those under it, in the joints that both move. A gesture may so leave the legs to walk. */
const PRECEDENCE = 20;

export class ModelFigure {
  group = new Group();
  /** @type {Map<string, AnimationAction>} By the model's names, in lower case. */
  #actions = new Map();
  /** @type {Mesh[]} */
  #morphing = [];
  /** @type {AnimationAction[]} */
  #playing = [];
  /** @type {Map<string, number>} The level of each morph target that the story has ever set. Clips have the rest. */
  #morphs = new Map();
  #mixer;
  #names;
  #height;

  /**
   * @param {{scene: Object3D, clips: AnimationClip[]}} model
   * @param {{height: number, names: Record<string, string>}} character `names` are the model's, by the story's.
   */
  constructor({ scene, clips }, { height, names }) {
    const box = new Box3().setFromObject(scene, true);
    const fitted = new Group().add(scene);
    fitted.scale.setScalar(height / (box.max.y - box.min.y || height));
    fitted.position.y = -box.min.y * fitted.scale.y;
    this.group.add(fitted);
    this.#mixer = new AnimationMixer(scene);
    this.#names = new Map(Object.entries(names));
    this.#height = height;
    for (const clip of clips)
      this.#actions.set(clip.name.toLowerCase(), this.#mixer.clipAction(clip).setEffectiveWeight(0).play());
    scene.traverse((part) => {
      if (/** @type {Mesh} */ (part).morphTargetDictionary) this.#morphing.push(/** @type {Mesh} */ (part));
    });
  }

  /** The names of the clips that it is playing, the one that matters most first. */
  get clips() {
    return this.#playing.map((action) => action.getClip().name);
  }

  /** @param {"left" | "right"} side */
  hand(side) {
    return this.group.localToWorld(
      new Vector3(side === "left" ? 0.16 : -0.16, 0.55, 0.15).multiplyScalar(this.#height),
    );
  }

  head() {
    return this.group.localToWorld(new Vector3(0, this.#height - 0.16, 0));
  }

  /** @param {Motion} motion */
  move({ seconds, playing, weights, walking, jaw, isBlinking, isSpeaking }) {
    const names = [...playing, ...(walking > 0.3 ? ["walk"] : []), ...(isSpeaking ? ["talk"] : []), "idle"];
    const actions = names.flatMap((name) => this.#actions.get(this.#own(name)) ?? []);
    for (const action of actions) if (!this.#playing.includes(action)) action.time = 0;
    this.#playing = actions;
    for (const action of this.#actions.values()) {
      // Easing the rank, and not the weight, makes one clip give way to another evenly.
      const rank = Math.log(action.weight * (PRECEDENCE - 1) + 1) / Math.log(PRECEDENCE);
      const goal = actions.includes(action) ? actions.length - actions.indexOf(action) : 0;
      action.weight = (PRECEDENCE ** (rank + (goal - rank) * ease(seconds, 8)) - 1) / (PRECEDENCE - 1);
    }
    this.#mixer.update(seconds);

    for (const name of this.#morphs.keys()) this.#morphs.set(name, 0);
    for (const [name, level] of Object.entries({ ...weights, jaw, blink: Number(isBlinking) }))
      this.#morphs.set(this.#own(name), level);
    for (const { morphTargetDictionary = {}, morphTargetInfluences: levels = [] } of this.#morphing) {
      for (const [name, index] of Object.entries(morphTargetDictionary)) {
        levels[index] += ((this.#morphs.get(name.toLowerCase()) ?? levels[index]) - levels[index]) * ease(seconds, 25);
      }
    }
  }

  /** @param {string} name */
  #own(name) {
    return (this.#names.get(name) ?? name).toLowerCase();
  }
}
