// Runs the drama and its clock, away from the page's thread.

/** @import { Kept, Pace, Panel, Update } from "../types.js" */

import { Refusal, startEngine } from "./engine.js";

const TICK_MILLISECONDS = 100;
/** While nothing is told, the panel is worked out and the game is kept once in so many ticks. */
const TICKS_A_PANEL = 5;
const TICKS_A_KEEPING = 30;
const QUESTIONS = ["set", "completions"];

/** @type {(method: string, params?: object) => any} */
let call;
let seed = 0;
/** @type {Pace} */
let pace = { isByTurns: false, isInstant: false, isHeld: false, isStopped: true };
/** @type {Panel} */
let panel = {};
let latest = { busy: false, ended: false };
let ticks = 0;

/** @type {Record<string, (params: any) => unknown>} */
const OWN_METHODS = {
  /** @param {{engine: string}} params The WebAssembly, gzipped and in base 64. */
  async start({ engine }) {
    const packed = await (await fetch(`data:application/gzip;base64,${engine}`)).blob();
    call = await startEngine(
      await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
    );
  },
  /** @param {{name: string, options: {seed: number}, kept?: Kept}} params */
  open({ name, options, kept }) {
    call("load", { name, options: JSON.stringify(options), save: kept && JSON.stringify(kept) });
    seed = options.seed;
    pace = { ...pace, isStopped: true };
  },
  /** @param {Pace} params */
  pace(params) {
    pace = params;
    publish(call(pace.isInstant ? "finish" : "look"), { isNews: false });
  },
  keep: () => ({ ...call("keep"), seed }),
};

function isRunning() {
  const isChoosing = (panel.choices ?? []).length > 0;
  return !latest.ended && !pace.isStopped && (latest.busy || !(pace.isByTurns || pace.isHeld || isChoosing));
}

/**
 * @param {Update} update
 * @param {{isNews: boolean}} what Whether it is worth keeping even if it tells nothing.
 */
function publish(update, { isNews }) {
  const hasChanged = isNews || update.paragraphs.length > 0 || update.busy !== latest.busy;
  if (hasChanged || ticks % TICKS_A_PANEL === 0 || update.events.some((event) => event.type === "choices")) {
    update.panel = panel = call("panel");
  }
  if (hasChanged || ticks % TICKS_A_KEEPING === 0) update.kept = { ...call("keep"), seed };
  latest = update;
  postMessage({ update: { ...update, running: isRunning() } });
}

/**
 * @param {string} method
 * @param {object} params
 */
function answer(method, params) {
  if (Object.hasOwn(OWN_METHODS, method)) return OWN_METHODS[method](params);
  if (QUESTIONS.includes(method)) return call(method, params);
  if (pace.isByTurns && latest.busy && ["enter", "hear"].includes(method)) publish(call("finish"), { isNews: true });
  publish(call(method, params), { isNews: true });
  if (pace.isInstant) publish(call("finish"), { isNews: true });
}

const clock = setInterval(() => {
  if (!isRunning()) return;
  ticks += 1;
  publish(call("tick"), { isNews: false });
}, TICK_MILLISECONDS);

// After a trap the drama cannot be trusted, so nothing more is played or kept.
addEventListener("error", () => {
  clearInterval(clock);
  onmessage = null;
});

onmessage = async ({ data: { id, method, params } }) => {
  try {
    postMessage({ id, result: await answer(method, params) });
  } catch (error) {
    if (error instanceof Refusal) postMessage({ id, refusal: error.message });
    else reportError(error);
  }
};
