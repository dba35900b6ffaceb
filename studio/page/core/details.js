// What a frame does not carry, and the page asks for only while it is on show: a character's mind, for one.

/** @import { Candidate, Inspection, SeatLink, Show, View, Why } from "./types.js" */
import { call } from "./socket.js";
import { update } from "./store.js";

/** The least time between rounds of questions, which leaves the server time to play. */
const REST_MILLISECONDS = 200;

/**
 * @typedef {{
 *   view: View,
 *   why: Why,
 *   candidates: {candidates: Candidate[]},
 *   "studio.inspect": Inspection,
 *   "studio.seats": {classroom: boolean, seats: SeatLink[]},
 * }} Answers
 */

/** The questions of the page as it is being drawn, as JSON. */
let wanted = /** @type {Set<string>} */ (new Set());
/** @type {Map<string, unknown>} */
let answers = new Map();
/** @type {?Show} */
let answeredFor = null;
/** @type {?{show: Show, questions: string[]}} */
let due = null;
let isAsking = false;

/**
 * The latest answer to a question, if there is one yet. It is asked again as the play moves, until it is not wanted.
 * @template {keyof Answers} M
 * @param {M} method
 * @param {object} [params]
 */
export function detail(method, params = {}) {
  const question = JSON.stringify([method, params]);
  wanted.add(question);
  return /** @type {Answers[M] | undefined} */ (answers.get(question));
}

/**
 * Asks what the page has just been drawn without, or with from an earlier frame.
 * @param {Show} show
 */
export function refreshDetails(show) {
  const isStale = [...wanted].some((question) => show !== answeredFor || !answers.has(question));
  due = isStale ? { show, questions: [...wanted] } : null;
  wanted = new Set();
  if (!isAsking) askWhileDue();
}

async function askWhileDue() {
  isAsking = true;
  while (due) {
    const { show, questions } = due;
    due = null;
    answers = new Map(await Promise.all(questions.map(ask)));
    answeredFor = show;
    update({});
    await new Promise((wake) => setTimeout(wake, REST_MILLISECONDS));
  }
  isAsking = false;
}

/**
 * @param {string} question
 * @returns {Promise<[string, unknown]>}
 */
async function ask(question) {
  const [method, params] = JSON.parse(question);
  // An edit may have removed what is asked about, and the next frame will say so.
  return [question, await call(method, params).catch(() => undefined)];
}
