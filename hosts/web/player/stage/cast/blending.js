// Blending the channels of a performance into one pose. Each is a pose that the story has declared under its name.

/** @import { CharacterNow, Point, Pose } from "../../types.js" */

/**
 * Every field of a pose, with `hands` shared out. A hand is out from the body's middle, forward and up, from between the
 * shoulders.
 * @typedef {object} WholePose
 * @property {Point} left_hand
 * @property {Point} right_hand
 * @property {Point} swing
 * @property {Point} step
 * @property {number} tempo
 * @property {number} lean
 * @property {number} rock
 * @property {number} nod
 * @property {number} kneel
 * @property {number} lie
 * @property {number} frown
 * @property {number} stare
 * @property {number} smile
 */

/** @type {WholePose} */
export const AT_REST = {
  left_hand: [0.25, 0.04, -0.54],
  right_hand: [0.25, 0.04, -0.54],
  swing: [0, 0, 0],
  step: [0, 0, 0],
  tempo: 0,
  lean: 0,
  rock: 0,
  nod: 0,
  kneel: 0,
  lie: 0,
  frown: 0,
  stare: 0,
  smile: 0,
};
/** @type {Record<string, Pose[]>} For whatever the story gives no pose. */
const STOCK = {
  talking: [{ right_hand: [0.24, 0.3, -0.26], swing: [0.03, 0.01, 0.04], tempo: 1.1 }],
  working: [{ hands: [0.12, 0.34, -0.28], swing: [0.02, 0.03, 0.03], tempo: 1.5, lean: 8, nod: 12 }],
  carrying: [{ right_hand: [0.24, 0.26, -0.34] }],
};
/** Each pose of several is held for this many seconds, but for the last, which stays. */
const SECONDS_A_POSE = 1.5;

/**
 * The pose that a figure should be moving toward. Later channels override earlier ones, in the fields that they have.
 * @param {CharacterNow} who
 * @param {{poses: Record<string, Pose[]>, isCarrying: boolean, playedFor: (name: string) => number}} context
 */
export function blend({ postures, action, speech, delivery }, { poses, isCarrying, playedFor }) {
  const whole = structuredClone(AT_REST);
  /** @type {(name: string | null | undefined, stock?: Pose[], weight?: number) => void} */
  const play = (name, stock = [], weight = undefined) => {
    if (!name) return;
    const turns = Object.hasOwn(poses, name) ? poses[name] : stock;
    const pose = turns[Math.min(turns.length - 1, Math.floor(playedFor(name) / SECONDS_A_POSE))];
    if (pose) lay(whole, pose, weight);
  };
  if (isCarrying) lay(whole, STOCK.carrying[0]);
  if (speech && !delivery) lay(whole, STOCK.talking[0]);
  for (const posture of postures) play(posture);
  for (const [name, weight] of Object.entries(delivery?.weights ?? {})) play(name, [], weight);
  play(action, postures.length > 0 ? [] : STOCK.working);
  play(delivery?.gesture, STOCK.talking);
  play(delivery?.pace);
  play(delivery?.performance, STOCK.talking);
  return whole;
}

/**
 * @param {WholePose} whole
 * @param {Pose} pose
 * @param {number} [weight] With one, so much of the pose is added to what is there, as an emotion's is.
 */
function lay(whole, { hands, ...rest }, weight) {
  const fields = /** @type {Record<string, number | Point>} */ (/** @type {unknown} */ (whole));
  for (const [field, given] of Object.entries({ ...(hands ? { left_hand: hands, right_hand: hands } : {}), ...rest })) {
    if (weight === undefined) fields[field] = given;
    else if (field.endsWith("_hand")) fields[field] = mixed(fields[field], given, 1 - weight, weight);
    else fields[field] = mixed(fields[field], given, 1, weight);
  }
}

/**
 * Moves a pose some of the way toward another.
 * @param {WholePose} pose
 * @param {WholePose} goal
 * @param {number} share
 */
export function approach(pose, goal, share) {
  for (const field of /** @type {(keyof WholePose)[]} */ (Object.keys(goal))) {
    Object.assign(pose, { [field]: mixed(pose[field], goal[field], 1 - share, share) });
  }
}

/**
 * So much of one number or point, and so much of another.
 * @param {number | Point} one
 * @param {number | Point} other
 * @param {number} ofOne
 * @param {number} ofOther
 */
function mixed(one, other, ofOne, ofOther) {
  if (typeof one === "number") return one * ofOne + Number(other) * ofOther;
  return /** @type {Point} */ (one.map((part, axis) => part * ofOne + /** @type {Point} */ (other)[axis] * ofOther));
}
