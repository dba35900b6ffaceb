// A stand-in for a real renderer. Gestures, paces and emotions are the story's own names, so a pose is guessed from the
// English words in them; a gesture with none that is known still gets a pose, and always the same one.

/** @import { Character } from "../core/types.js" */

/**
 * Where the left and right hands are, in the figure's own units: x from its middle, y down from its shoulders.
 * @typedef {[number, number, number, number]} Hands
 *
 * @typedef {object} Pose
 * @property {Hands} hands
 * @property {number} aside How far it has stepped to the right.
 * @property {number} nearness Its size, which shows a step forward or back.
 * @property {"standing" | "low" | "fallen"} posture
 * @property {number} frown From -1 (brows drawn up in the middle) to 1 (drawn down).
 * @property {number} alarm From 0 to 1.
 * @property {number} smile From -1 to 1.
 * @property {number} jaw From 0 to 1.
 * @property {boolean} eyesShut
 */

/** @type {[RegExp, Hands][]} The first that matches is used. */
const HANDS = [
  [/\bface\b|weep|cover/, [-6, -20, 6, -20]],
  [/temple|\bhead\b|\bears\b/, [-17, -33, 17, -33]],
  [/finger.*(heaven|sky|\bup\b)/, [-22, 42, 26, -48]],
  [/heaven|\bsky\b|raise|throws? up|cheer/, [-34, -44, 34, -44]],
  [/heart|breast/, [-22, 42, -4, 12]],
  [/clasp|pray|chest|cupped|wring/, [-3, 12, 3, 12]],
  [/point|jab|finger/, [-22, 42, 60, -4]],
  [/sweep|shoo|wave/, [-22, 42, 52, -24]],
  [/ward|push|shield|flinch|stop/, [-24, -10, 24, -10]],
  [/wide|spread|arms out|flung/, [-58, 0, 58, 0]],
  [/shrug/, [-40, 2, 40, 2]],
  [/\bone\b|reach|offer/, [-22, 42, 46, 16]],
  [/palms|open|search|\bpat/, [-42, 26, 42, 26]],
];
/** @type {Hands} */
const AT_REST = [-23, 44, 23, 44];

/**
 * @param {Character} who
 * @returns {Pose}
 */
export function poseOf({ delivery, doing }) {
  const words = (/** @type {?string | undefined} */ name) => (name ?? "").toLowerCase().replaceAll("_", " ");
  const [movement, state] = [
    words(delivery?.performance ?? delivery?.gesture),
    words(`${doing} ${delivery?.performance ?? ""}`),
  ];
  const weight = (/** @type {RegExp} */ names) =>
    Math.max(
      0,
      ...Object.entries(delivery?.weights ?? {}).map(([name, level]) => (names.test(words(name)) ? level : 0)),
    );
  const [anger, sorrow] = [weight(/anger|angry|rage|fury/), weight(/sorrow|sad|grief/)];

  const pace = /return/.test(words(delivery?.pace)) ? "" : words(delivery?.pace);
  const stride = (/** @type {RegExp} */ one, /** @type {RegExp} */ other) =>
    (Number(one.test(pace)) - Number(other.test(pace))) * (/half|small/.test(pace) ? 0.5 : 1);
  const posture = /\b(lying|dead|fall)/.test(state)
    ? "fallen"
    : /\b(kneel|sink|sit|crouch)/.test(state)
      ? "low"
      : "standing";
  return {
    hands: movement ? handsFor(movement) : /hands? on/.test(state) ? handsFor(state) : resting(weight(/wring|fidget/)),
    // It faces the operator, so its left is on the right.
    aside: 14 * stride(/left/, /right/),
    nearness: 1 + 0.1 * stride(/forward/, /back/),
    posture,
    frown: anger - sorrow,
    alarm: weight(/shock|fear|surprise/),
    smile: weight(/joy|happy|smile/) - Math.max(anger, sorrow),
    jaw: delivery?.jaw ?? 0,
    eyesShut: posture === "fallen" || Boolean(delivery?.blinking),
  };
}

/** @param {string} movement */
function handsFor(movement) {
  const sum = [...movement].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return (HANDS.find(([words]) => words.test(movement)) ?? HANDS[sum % HANDS.length])[1];
}

/**
 * @param {number} wringing From 0 to 1.
 * @returns {Hands}
 */
function resting(wringing) {
  return wringing > 0.3 ? [-3, 34, 3, 34] : AT_REST;
}
