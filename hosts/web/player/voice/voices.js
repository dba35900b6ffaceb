// Playing each line's recording from where its speaker stands, with their jaw following it.

/** @import { Event } from "../../src/protocol.js" */
/** @import { Stage } from "../stage/stage.js" */
/** @import { Frame } from "../types.js" */

import { Vector3 } from "three";
import { toScene } from "../stage/space.js";
import { PlacedSound, PlainSound } from "./sound.js";

/** Story time that moves by more than this many seconds at once has been skipped. */
const LONGEST_STEP = 1;
/** A line that began no more than this many seconds ago is played from its start. */
const GRACE = 0.35;
/** Less than a tick, in seconds. */
const INSTANT = 0.05;
/** The listener stands back from the player, toward the camera, so that someone beside them is not in one ear alone. */
const STEP_BACK = new Vector3(0, 0, -2.5);
/** Where someone is taken to be who is heard and not seen. */
const OUT_OF_SIGHT = new Vector3(0, 0, -8);

/**
 * @typedef {{asset: string, began: number, ends: number}} Line Its times are the story's.
 * @typedef {Line & {sound?: PlacedSound | PlainSound, hasFailed?: boolean}} Voiced
 */

export class Voices {
  /** @type {Map<string, Voiced>} Each speaker's latest line. */
  #lines = new Map();
  #context = new AudioContext();
  #isMuted = false;
  #time = 0;
  #addresses;
  #stage;

  /**
   * @param {Record<string, string>} addresses By asset.
   * @param {() => Stage | undefined} stage With none, as in the text-only view, there is no sound.
   */
  constructor(addresses, stage) {
    this.#addresses = new Map(Object.entries(addresses));
    this.#stage = stage;
    // A browser lets a page make no sound until it has been touched.
    for (const touch of ["click", "keydown"]) addEventListener(touch, () => this.#context.resume(), { capture: true });
    this.#moveJaws();
  }

  /** @param {boolean} isMuted */
  mute(isMuted) {
    this.#isMuted = isMuted;
    if (isMuted) this.#cutAll();
  }

  /**
   * A pause in the story lets a line run to its end. Skipping, undoing and interrupting cut it.
   * @param {Frame} frame
   * @param {Event[]} [events] They tell of speakers who are out of sight.
   */
  show(frame, events = []) {
    const stage = this.#stage();
    if (!stage || frame.t < this.#time || frame.t > this.#time + LONGEST_STEP) this.#cutAll();
    this.#time = frame.t;
    if (!stage || this.#isMuted) return;
    for (const event of events) {
      if (event.type === "say_end" && event.interrupted) this.#cut(event.who);
      if (event.type === "say" && event.asset)
        this.#note(event.who, { asset: event.asset, began: event.t, ends: event.t + event.seconds });
    }
    for (const { id, speech } of frame.characters) {
      const { asset, began = 0, ends = 0 } = speech ?? {};
      if (asset && stage.cast.actor(id)) this.#note(id, { asset, began, ends });
      else if (!asset && frame.t + INSTANT < (this.#lines.get(id)?.ends ?? 0)) this.#cut(id);
    }
    for (const [who, line] of this.#lines) {
      if (!line.sound && frame.t < line.ends && this.#context.state === "running") this.#play(line, frame.t);
      line.sound?.moveTo(placeOf(who, frame, stage));
    }
  }

  /**
   * @param {string} who
   * @param {Line} line
   */
  #note(who, line) {
    const latest = this.#lines.get(who);
    if (latest?.asset === line.asset && Math.abs(latest.began - line.began) < INSTANT) return;
    this.#cut(who);
    if (this.#addresses.has(line.asset)) this.#lines.set(who, line);
  }

  /**
   * @param {Voiced} line
   * @param {number} now
   */
  #play(line, now) {
    line.sound = location.protocol === "file:" ? new PlainSound() : new PlacedSound(this.#context);
    const from = now - line.began > GRACE ? now - line.began : 0;
    line.sound.play(this.#addresses.get(line.asset) ?? "", from).catch((error) => {
      line.hasFailed = true;
      console.warn(`\`${line.asset}\` could not be played:`, error);
    });
  }

  /** @param {string} who */
  #cut(who) {
    this.#lines.get(who)?.sound?.stop();
    this.#lines.delete(who);
  }

  #cutAll() {
    for (const who of this.#lines.keys()) this.#cut(who);
  }

  /** The jaw of someone who speaks with no recording is left to flap. */
  #moveJaws() {
    for (const actor of this.#stage()?.cast.visible ?? []) {
      const line = this.#lines.get(actor.id);
      const isSayingAnother = actor.now.speech && actor.now.speech.asset !== line?.asset;
      actor.jaw = isSayingAnother || line?.hasFailed ? undefined : line?.sound?.loudness;
    }
    requestAnimationFrame(() => this.#moveJaws());
  }
}

/**
 * Where a speaker is from the listener, who faces as the camera does.
 * @param {string} who
 * @param {Frame} frame
 * @param {Stage} stage
 */
function placeOf(who, { characters, who: player }, { camera }) {
  const [speaker, listener] = [who, player].map((wanted) => characters.find(({ id }) => id === wanted));
  if (!speaker) return OUT_OF_SIGHT;
  const apart = toScene(speaker.position).sub(listener ? toScene(listener.position) : camera.target);
  return apart.applyQuaternion(camera.lens.quaternion.clone().invert()).add(STEP_BACK);
}
