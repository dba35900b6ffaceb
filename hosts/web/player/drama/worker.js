// Runs the drama and its clock, away from the page's thread.

/** @import { Kept, Pace, Panel, Update } from "../types.js" */

import { Refusal, startEngine } from "./engine.js";

const TICK_MILLISECONDS = 100;
/** While the story has nothing to tell, the panel is refreshed and the game is saved once in so many ticks. */
const TICKS_PER_PANEL = 5;
const TICKS_PER_SAVE = 30;
/** The engine's methods that change nothing. */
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
    publish(call(pace.isInstant ? "finish" : "look"));
  },
  keep,
};

/** @returns {Kept} */
function keep() {
  return { ...call("keep"), seed };
}

function isRunning() {
  const isChoosing = (panel.choices ?? []).length > 0;
  return !latest.ended && !pace.isStopped && (latest.busy || !(pace.isByTurns || pace.isHeld || isChoosing));
}

/**
 * Sends an update to the page. A game that has not moved is not saved, or a tab that was left open would overwrite the
 * progress made in another just by being closed.
 * @param {Update} update
 * @param {{mustSave?: boolean}} [options] Whether to save even if the update tells nothing.
 */
function publish(update, { mustSave = false } = {}) {
  const hasChanged = mustSave || update.paragraphs.length > 0 || update.busy !== latest.busy;
  if (hasChanged || ticks % TICKS_PER_PANEL === 0 || update.events.some((event) => event.type === "choices")) {
    update.panel = panel = call("panel");
  }
  if (hasChanged) update.kept = keep();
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
  if (pace.isByTurns && latest.busy && ["enter", "hear"].includes(method)) publish(call("finish"), { mustSave: true });
  publish(call(method, params), { mustSave: true });
  if (pace.isInstant) publish(call("finish"), { mustSave: true });
}

const clock = setInterval(() => {
  if (!isRunning()) return;
  ticks += 1;
  publish(call("tick"), { mustSave: ticks % TICKS_PER_SAVE === 0 });
}, TICK_MILLISECONDS);

// If the WebAssembly crashes, its drama cannot be trusted, so nothing more is played or saved.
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
