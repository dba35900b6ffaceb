// Small parts that several panels use.

/** @import { Attributes, Child } from "./dom.js" */
import { h } from "./dom.js";
import { percent } from "./format.js";

/** Outlines on a grid of 16 by 16. */
const ICONS = {
  play: "M4.5 2.5v11l9-5.5z",
  pause: "M4 3h2v10H4zM10 3h2v10h-2z",
  start: "M3.5 3v10M13 3v10L6 8z",
  back: "M8 4v8L2 8zM14 4v8L8 8z",
  step: "M12.5 3v10M3 3v10l7-5z",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  left: "M10 3 5 8l5 5",
  right: "m6 3 5 5-5 5",
  tick: "m3 8.5 3.5 3.5L13 4.5",
  cross: "m4 4 8 8M12 4l-8 8",
  flag: "M4 14V2.5h8.5L10.5 5.5l2 3H4",
  warning: "M8 2 1.5 13.5h13zM8 6.5v3M8 11.5v.1",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return h(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": true },
    h("path", { d: ICONS[name] }),
  );
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} title
 * @param {Attributes} attributes
 */
export function iconButton(name, title, attributes) {
  return h("button", { type: "button", class: "square", title, "aria-label": title, ...attributes }, icon(name));
}

/**
 * A button that stays down while something is so.
 * @param {Child | Child[]} text
 * @param {boolean} isPressed
 * @param {() => void} onclick
 */
export function toggle(text, isPressed, onclick) {
  return h("button", { type: "button", "aria-pressed": isPressed, onclick }, text);
}

/**
 * @param {string} text
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function checkbox(text, checked, change) {
  const onchange = (/** @type {Event} */ event) => change(fieldOf(event).checked);
  return h("label", { class: "check", key: text }, h("input", { type: "checkbox", checked, onchange }), text);
}

/**
 * A bar that is filled from 0 to 1. It goes beside its number, never in its place.
 * @param {number} share
 */
export function bar(share) {
  const width = percent(Math.min(1, Math.max(0, share)));
  return h("span", { class: "bar", "aria-hidden": true }, h("span", { style: { width } }));
}

/**
 * @param {string} heading
 * @param {(Child | Child[])[]} children
 */
export function section(heading, ...children) {
  return h("section", { key: heading, "aria-label": heading }, h("h3", {}, heading), ...children);
}

/** @param {string} text */
export function aside(text) {
  return h("p", { class: "quiet" }, text);
}

/** @param {Event} event */
export function fieldOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget);
}

/**
 * A handler for a form's `submit`, which stays on the page.
 * @param {(fields: FormData, form: HTMLFormElement) => void} use
 */
export function submitting(use) {
  return (/** @type {Event} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    use(new FormData(form), form);
  };
}
