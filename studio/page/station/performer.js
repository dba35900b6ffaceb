// A simple figure for each expressive character, with what each of its channels is playing.

/** @import { Character, Show } from "../core/types.js" */
/** @import { Pose } from "./pose.js" */
import { h } from "../core/dom.js";
import { fixed, label, spaced } from "../core/format.js";
import { bar } from "../core/widgets.js";
import { colourOf } from "../stage/people.js";
import { lineOf } from "../stage/speech.js";
import { poseOf } from "./pose.js";

/** The shoulders' distance from the middle, and their height above the floor. */
const [SHOULDER, TALL] = [14, 84];

/** @param {Show} show */
export function performers(show) {
  const wasExpressive = (/** @type {string} */ id) =>
    show.story.entities.some((entity) => entity.id === id && entity.expressive);
  return show.state.characters
    .filter(({ id, delivery }) => delivery || wasExpressive(id))
    .map((who) => performer(show, who));
}

/**
 * @param {Show} show
 * @param {Character} who
 */
function performer(show, who) {
  const { gesture, performance, pace, emotion, weights = {} } = who.delivery ?? {};
  const channels = [
    ["Gesture", performance ?? gesture],
    ["Pacing", pace],
    ["Emotion", emotion],
  ];
  const weight = (/** @type {[string, number]} */ [name, level]) =>
    h("li", {}, h("span", { class: "spring" }, spaced(name)), bar(level), fixed(level, 1));
  const line = lineOf(show, who);
  return h(
    "section",
    { key: who.id, class: "performer", "aria-label": `${label(show, who.id)}'s delivery` },
    drawing(poseOf(who), colourOf(show, who.id)),
    h("h2", {}, label(show, who.id), h("span", { class: "doing" }, spaced(who.doing))),
    h(
      "dl",
      { class: "pairs" },
      channels.flatMap(([name, id]) => [h("dt", {}, name), h("dd", { "data-channel": name }, spaced(id ?? "–"))]),
    ),
    h("ul", { class: "weights" }, Object.entries(weights).map(weight)),
    h("p", { class: "saying" }, line && `“${line.text}”`),
  );
}

/**
 * @param {Pose} pose
 * @param {string} color
 */
function drawing(pose, color) {
  const { hands, aside, nearness, posture } = pose;
  const hem = posture === "low" ? TALL - 26 : TALL - 6;
  const stance =
    posture === "fallen"
      ? "translate(60px, -18px) rotate(-90deg) scale(1)"
      : `translate(${aside}px, 0) rotate(0deg) scale(${nearness})`;
  return h(
    "svg",
    { viewBox: "-80 -146 160 154", "aria-hidden": true, style: { color } },
    h("ellipse", { class: "shadow", rx: 52, ry: 5 }),
    h(
      "g",
      { class: "stance", style: { transform: stance } },
      h("path", { class: "feet", d: posture === "low" ? "" : "M-9 -8V-1h-5M9 -8V-1h5" }),
      h(
        "g",
        { class: "stance", style: { transform: `translateY(${posture === "low" ? -hem : -TALL}px)` } },
        h("path", { class: "robe", d: `M${-SHOULDER} 0Q0 -9 ${SHOULDER} 0L24 ${hem}H-24z` }),
        face(pose),
        arm(-1, hands[0], hands[1]),
        arm(1, hands[2], hands[3]),
      ),
    ),
  );
}

/**
 * @param {number} side
 * @param {number} x
 * @param {number} y
 */
function arm(side, x, y) {
  // The nearer the hand is to the shoulder, the further out the elbow goes.
  const slack = Math.max(0, 48 - Math.hypot(x - side * SHOULDER, y));
  const d = `M${side * SHOULDER} 3Q${(side * SHOULDER + x) / 2 + side * (4 + slack)} ${y / 2 + 0.8 * slack} ${x} ${y}`;
  return h(
    "g",
    {},
    h("path", { class: "arm", d }),
    h("circle", { class: "hand", r: 5, style: { transform: `translate(${x}px, ${y}px)` } }),
  );
}

/** @param {Pose} pose */
function face({ frown, alarm, smile, jaw, eyesShut }) {
  const brow = (/** @type {number} */ side) =>
    `M${side * 3} ${-7 - 3 * alarm + 3 * frown}L${side * 11} ${-7 - 3 * alarm - 2 * frown}`;
  const eye = (/** @type {number} */ side) =>
    h("ellipse", { class: "eye", cx: side * 6.5, cy: -1, rx: 2, ry: eyesShut ? 0.4 : 2 + 1.4 * alarm });
  const corner = 9 - 1.5 * smile;
  return h(
    "g",
    { transform: "translate(0 -23)" },
    h("circle", { class: "hand", r: 18 }),
    eye(-1),
    eye(1),
    h("path", { class: "brows", d: brow(-1) + brow(1) }),
    h("path", {
      class: "mouth",
      d: `M-6 ${corner}Q0 ${9 + 4 * smile} 6 ${corner}Q0 ${9 + 4 * smile + 13 * jaw} -6 ${corner}z`,
    }),
  );
}
