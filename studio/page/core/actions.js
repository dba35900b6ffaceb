// What the user can do to the play. Its effects come back in frames, to this tab as to any other.

/** @import { Control, Reply, Show } from "./types.js" */
import { clock, sentence } from "./format.js";
import { call } from "./socket.js";
import { playerOf, present, ui, update } from "./store.js";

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

/** @param {Show} show */
export function playOrPause({ timeline }) {
  if (timeline.playing) setPlaying(false);
  else confirmIfErasing(() => setPlaying(true));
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
export function command(show, text) {
  confirmIfErasing(async () => heed(show, await attempt("studio.type", { text, who: playerOf(show) })));
}

/**
 * @param {Show} show
 * @param {{x: number, y: number, layer: number}} spot
 */
export function walk(show, { x, y, layer }) {
  confirmIfErasing(async () => heed(show, await attempt("studio.walk", { x, y, layer, who: playerOf(show) })));
}

/** @param {Control} control */
export function press({ id, label, confirm }) {
  update({ search: "" });
  const act = async () => {
    const outcome = await attempt("control", { id });
    if (outcome?.unchanged) update({ complaint: `“${label}” changed nothing.` });
    else if (outcome) setPlaying(true);
  };
  confirmIfErasing(() => confirmIf(confirm, label, act));
}

/**
 * Does something, but asks first if it cannot be undone.
 * @param {boolean} isDrastic
 * @param {string} label
 * @param {() => void} act
 */
export function confirmIf(isDrastic, label, act) {
  const warning = "This cannot be undone, except by rewinding the whole exercise.";
  if (isDrastic) update({ dialog: "confirm", drastic: { label, warning, act } });
  else act();
}

/**
 * Does something that plays on, but asks first if that would erase the rest of an exercise: a play with several
 * players, tracked people or notes. A writer, who goes back in order to play on, is not asked.
 * @param {() => void} act
 */
export function confirmIfErasing(act) {
  const show = present();
  if (!show) return;
  const { state, story, timeline } = show;
  const isExercise = state.players.length > 1 || story.hosted.length > 0 || timeline.notes.length > 0;
  const warning =
    `This erases what happened from ${clock(state.t)} to ${clock(timeline.end)}, and its marks in the review. ` +
    "To look without erasing, step or drag the timeline.";
  if (isExercise && state.t < timeline.end) {
    update({ dialog: "confirm", drastic: { label: "Play on from here", warning, act } });
  } else {
    act();
  }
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
