// Numbers and names, as the page writes them.

/** @import { Show, Value } from "./types.js" */

/**
 * Such as `1:30`.
 * @param {number} seconds
 */
export function clock(seconds) {
  const whole = Math.max(0, Math.floor(seconds + 1e-6));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/**
 * To some decimal places. An exact half goes to the even digit, as it does in the words that the server writes.
 * @param {number} value
 * @param {number} places
 */
export function fixed(value, places) {
  const [isHalf, scale] = [Math.abs(value * 2 ** (places + 1)) % 2 === 1, 10 ** places];
  return (isHalf ? (2 * Math.round((value * scale) / 2)) / scale : value).toFixed(places);
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${fixed(share * 100, 0)}%`;
}

/** @param {Value} value */
export function plain(value) {
  if (typeof value !== "number") return String(value ?? "nobody");
  return value !== 0 && Math.abs(value) < 0.005 ? value.toExponential(0) : String(Number(fixed(value, 2)));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

/** @param {string} text */
export function sentence(text) {
  return capitalised(/[.!?]$/.test(text) ? text : `${text}.`);
}

/** @param {string} id */
export function spaced(id) {
  return id.replaceAll("_", " ");
}

/**
 * What an entity is called on a label: with a capital, and without an article.
 * @param {Show} show
 * @param {string} id
 */
export function label({ names }, id) {
  return capitalised((names.get(id) ?? spaced(id)).replace(/^(the|an?) /i, ""));
}

/**
 * A file and line without the folders before them.
 * @param {string} source
 */
export function shortSource(source) {
  return source.replace(/^.*[\\/]/, "");
}
