// One recording as it plays.

/** @import { Vector3 } from "three" */

/** A jaw follows the loudness of each such part of a second. */
const LEVELS_A_SECOND = 30;
/** A voice is at its loudest within this many metres, and fades by this much with each such distance beyond. */
const FADING = { refDistance: 3, rolloffFactor: 0.5 };

/** A recording that comes from a place, and tells how loud it is. */
export class PlacedSound {
  /** @type {number[]} */
  #levels = [];
  /** When its start was played, or would have been, by the context's clock. */
  #began = 0;
  #isStopped = false;
  /** @type {AudioBufferSourceNode | undefined} */
  #source;
  #context;
  #panner;

  /** @param {AudioContext} context */
  constructor(context) {
    this.#context = context;
    this.#panner = new PannerNode(context, FADING);
  }

  /**
   * Settles when the sound is over.
   * @param {string} address
   * @param {number} from How many seconds of it to leave out.
   */
  async play(address, from) {
    const context = this.#context;
    const buffer = await context.decodeAudioData(await (await fetch(address)).arrayBuffer());
    if (this.#isStopped) return;
    const source = (this.#source = new AudioBufferSourceNode(context, { buffer }));
    source.connect(this.#panner).connect(context.destination);
    source.start(0, from);
    this.#levels = levelsOf(buffer);
    this.#began = context.currentTime - from;
    await new Promise((resolve) => (source.onended = resolve));
    this.#panner.disconnect();
  }

  /** @param {Vector3} place In metres from the listener, with `x` to their right and `z` behind them. */
  moveTo({ x, y, z }) {
    this.#panner.positionX.value = x;
    this.#panner.positionY.value = y;
    this.#panner.positionZ.value = z;
  }

  /** From 0 to 1, which is its loudest moment. */
  get loudness() {
    return this.#levels[Math.floor((this.#context.currentTime - this.#began) * LEVELS_A_SECOND)] ?? 0;
  }

  stop() {
    this.#isStopped = true;
    this.#source?.stop();
  }
}

/** A page that is opened as a file may play a recording but not read it, so this has no place and no known loudness. */
export class PlainSound {
  loudness = undefined;
  #audio = new Audio();

  /**
   * @param {string} address
   * @param {number} from
   */
  async play(address, from) {
    const audio = Object.assign(this.#audio, { src: address, currentTime: from });
    await audio.play();
    await new Promise((resolve) => (audio.onpause = resolve));
  }

  moveTo() {}

  stop() {
    this.#audio.pause();
  }
}

/** @param {AudioBuffer} buffer */
function levelsOf(buffer) {
  const samples = buffer.getChannelData(0);
  const length = buffer.sampleRate / LEVELS_A_SECOND;
  const levels = Array.from({ length: Math.ceil(samples.length / length) }, (_, index) =>
    Math.sqrt(samples.subarray(index * length, (index + 1) * length).reduce((sum, it) => sum + it * it, 0)),
  );
  const loudest = levels.reduce((loudest, level) => Math.max(loudest, level), Number.MIN_VALUE);
  return levels.map((level) => level / loudest);
}
