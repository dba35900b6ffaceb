// What the user can do to the play. Its effects come back in frames, to this tab as to any other.

/** @import { Control, Reply, Show } from "./types.js" */
import { sentence } from "./format.js";
import { call } from "./socket.js";
import { playerOf, ui, update } from "./store.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];

/**
 * Calls a method, and shows the user why if it is refused.
 * @param {string} method
 * @param {object} [params]
 * @returns {Promise<any>} Its result, or nothing if it was refused.
 */
export async function attempt(method, params) {
  try {
    const result = await call(method, params);
    update({ complaint: "" });
    return result;
  } catch (error) {
    update({ complaint: sentence(/** @type {Error} */ (error).message) });
  }
}

/** @param {boolean} playing */
export function setPlaying(playing) {
  return attempt("studio.pace", { playing });
}

/** @param {number} speed */
export function setSpeed(speed) {
  return attempt("studio.pace", { speed });
}

/** @param {number} t */
export function seek(t) {
  update({ reply: "" });
  return attempt("studio.seek", { t });
}

/**
 * Pauses a little later. After a rewind it winds forward instead, so that stepping loses nothing.
 * @param {Show} show
 * @param {number} seconds
 */
export function step({ state, timeline }, seconds) {
  if (state.t < timeline.end) return seek(state.t + seconds);
  setPlaying(false);
  return attempt("step", { seconds });
}

/**
 * @param {Show} show
 * @param {string} text
 */
export async function command(show, text) {
  heed(show, await attempt("studio.type", { text, who: playerOf(show) }));
}

/**
 * @param {Show} show
 * @param {{x: number, y: number, layer: number}} spot
 */
export async function walk(show, { x, y, layer }) {
  heed(show, await attempt("studio.walk", { x, y, layer, who: playerOf(show) }));
}

/** @param {Control} control */
export function press({ id, label, confirm }) {
  update({ search: "" });
  confirmIf(confirm, label, async () => {
    const outcome = await attempt("control", { id });
    if (outcome?.unchanged) update({ complaint: `“${label}” changed nothing.` });
    else if (outcome) setPlaying(true);
  });
}

/**
 * Does something, but asks first if it cannot be undone.
 * @param {boolean} isDrastic
 * @param {string} label
 * @param {() => void} act
 */
export function confirmIf(isDrastic, label, act) {
  if (isDrastic) update({ dialog: "confirm", drastic: { label, act } });
  else act();
}

/**
 * A command that does something starts the clock, or it would seem to have done nothing. A trainee has no clock.
 * @param {Show} show
 * @param {Reply | undefined} reply
 */
function heed({ seat }, reply) {
  const isReplyTabular = reply?.paragraphs?.some(({ tone }) => tone === "entry") ?? false;
  update({ reply: reply?.message ?? "", isReplyTabular, layer: null, player: reply?.who ?? ui.player });
  if (!seat && reply?.status === "ok" && reply.actions?.length !== 0) setPlaying(true);
}
