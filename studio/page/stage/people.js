// The characters on the map. Shape tells them apart as well as colour: a player is ringed, a tracked person square.

/** @import { Character, Show } from "../core/types.js" */
/** @import { Spacing } from "./spacing.js" */
import { attempt, confirmIfErasing } from "../core/actions.js";
import { classes, h } from "../core/dom.js";
import { label } from "../core/format.js";
import { ui, update } from "../core/store.js";
import { SIDE_COLOURS, healthRing, inWords, rosterEntryOf } from "./roster.js";
import { around, beside, widthOf } from "./spacing.js";

/** Each is dark enough for white letters. */
const COLOURS = [
  "#b3362b",
  "#1f63b5",
  "#1c7a52",
  "#7a45b0",
  "#a35a00",
  "#0d7285",
  "#b02f72",
  "#5b6b16",
  "#4b4fc4",
  "#7a5240",
];
/** A seat is not told of sides, so it must not seem to show them. */
const SIDELESS_COLOURS = COLOURS.filter((colour) => !Object.values(SIDE_COLOURS).includes(colour));
/** In pixels, as the style sheet has it. */
const NAME_SIZE = 11;
/** How far an arrow key moves a tracked person, in metres. */
const NUDGE = 0.5;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Show} show
 * @param {string} id
 */
export function colourOf(show, id) {
  const { side } = rosterEntryOf(show, id);
  if (side) return SIDE_COLOURS[side];
  if (!show.seat) return COLOURS[show.state.characters.findIndex((who) => who.id === id) % COLOURS.length];
  // A seat's list of characters changes as they come and go, so a place in it would not keep its colour.
  const number = [...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return SIDELESS_COLOURS[number % SIDELESS_COLOURS.length];
}

/**
 * @param {Show} show
 * @param {string} id
 */
export function initialsOf(show, id) {
  const words = label(show, id)
    .split(/\s+/)
    .map((word) => [...word]);
  return words.length > 1 ? `${words[0][0]}${words.at(-1)?.[0] ?? ""}`.toUpperCase() : words[0].slice(0, 2).join("");
}

/** @param {number} scale Pixels to a metre. */
export function radiusAt(scale) {
  return Math.min(15, Math.max(8.5, 0.42 * scale));
}

/** @param {string} id */
export function inspect(id) {
  update({ character: id, tab: "Cast", orderReply: "", layer: null });
}

/**
 * @param {Show} show
 * @param {Character} who
 * @param {number} scale Pixels to a metre.
 */
export function figure(show, who, scale) {
  const { id, x, y, facing, holder } = who;
  const [isPlayer, isTracked] = [show.state.players.includes(id), show.story.hosted.includes(id)];
  // Someone who is carried, or is inside another, is a badge on their shoulder.
  const [r, shift] = holder === null ? [radiusAt(scale), 0] : [0.7 * radiusAt(scale), radiusAt(scale)];
  const entry = rosterEntryOf(show, id);
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const arrow = isTracked ? ARROWS[event.key] : undefined;
    const report = arrow && {
      id,
      x: x + NUDGE * arrow[0],
      y: y + NUDGE * arrow[1],
      facing: Math.atan2(arrow[1], arrow[0]),
    };
    if (report) confirmIfErasing(() => attempt("track", report));
    else if (event.key === "Enter" && !show.seat) inspect(id);
    else return;
    event.preventDefault();
  };
  return h(
    "g",
    {
      key: id,
      class: classes("figure", isTracked && "tracked", !who.visible && "unseen", id === ui.dragged?.id && "dragged"),
      "data-id": id,
      role: "button",
      tabindex: 0,
      "aria-label": label(show, id),
      style: { transform: `translate(${x * scale + shift}px, ${y * scale - shift}px)`, color: colourOf(show, id) },
      onkeydown,
    },
    h("title", {}, [label(show, id), inWords(entry), who.doing].filter(Boolean).join(": ")),
    h("circle", { key: "halo", class: classes("halo", id === ui.character && "selected"), r: r + 7 }),
    holder === null &&
      h("path", {
        class: "nose",
        d: `M${r - 2} -6L${r + (isPlayer ? 11 : 7)} 0L${r - 2} 6z`,
        transform: `rotate(${(facing * 180) / Math.PI})`,
      }),
    healthRing(entry, (isTracked ? 1.2 * r : r) + (isPlayer ? 6 : 2)),
    isPlayer && h("circle", { key: "ring", class: "ring", r: r + 3 }),
    isTracked
      ? h("rect", { class: "body", x: -r, y: -r, width: 2 * r, height: 2 * r, rx: 4 })
      : h("circle", { class: "body", r }),
    h("text", { "font-size": r * 0.95 }, initialsOf(show, id)),
  );
}

/**
 * The names of as many people as there is room for.
 * @param {Show} show
 * @param {Character[]} people
 * @param {number} scale Pixels to a metre.
 * @param {Spacing} spacing
 */
export function names(show, people, scale, spacing) {
  const reach = radiusAt(scale) + (people.some(({ id }) => rosterEntryOf(show, id).health) ? 6 : 3);
  people.forEach((who) => spacing.take(around(who, scale, reach)));
  const name = (/** @type {Character} */ who) => {
    const text = label(show, who.id);
    const box = who.holder === null && spacing.takeClear(beside(who, scale, reach + 1, widthOf(text, NAME_SIZE)));
    const style = box && { transform: `translate(${box.x + box.width / 2}px, ${box.y + NAME_SIZE}px)` };
    return style && h("text", { key: who.id, class: "name", style }, text);
  };
  return h("g", {}, people.map(name));
}
