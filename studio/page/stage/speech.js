// Speech bubbles.

/** @import { Character, Show } from "../core/types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Sight } from "./sight.js" */
/** @import { Spacing } from "./spacing.js" */
import { h } from "../core/dom.js";
import { entriesOf, ui } from "../core/store.js";
import { colourOf, radiusAt } from "./people.js";
import { widthOf } from "./spacing.js";

/** In pixels. The last two are as the style sheet has them. */
const [WIDEST, SIZE, LINE, PADDING] = [230, 12, 15, 8];
const MOST_LINES = 4;

/**
 * The line that a character is in the middle of.
 * @param {Show} show
 * @param {Character} who
 */
export function lineOf(show, { id, speech }) {
  const said = speech && entriesOf(show, "say").findLast(({ who, line }) => who === id && line === speech.line);
  // A seat is not told which line it is, and the last that it heard may be long over.
  return said && show.seat && said.t + said.seconds < show.state.t ? null : said;
}

/**
 * The bubbles, which are HTML so that they wrap, and the tails that join them to their speakers.
 * @param {Show} show
 * @param {Sight} sight
 * @param {Character[]} people
 * @param {Camera} camera
 * @param {Spacing} spacing
 */
export function speech(show, sight, people, camera, spacing) {
  const placed = (sight.draws("Speech") ? people : []).flatMap((who) => {
    const line = lineOf(show, who);
    if (!line || (sight.witness !== undefined && !Object.hasOwn(line.heard, sight.witness))) return [];
    const mouth = { x: who.x * camera.scale, y: who.y * camera.scale };
    const box = spacing.takeBest(placesFor(line.text, mouth, camera));
    return [{ key: who.id, text: line.text, color: colourOf(show, who.id), mouth, box }];
  });
  return {
    tails: placed.map(({ key, color, mouth, box }) => {
      const x2 = Math.min(box.x + box.width - PADDING, Math.max(box.x + PADDING, mouth.x));
      return h("line", {
        key,
        class: "tail",
        x1: mouth.x,
        y1: mouth.y,
        x2,
        y2: box.y + box.height / 2,
        style: { color },
      });
    }),
    bubbles: placed.map(({ key, text, color, box: { x, y, width } }) => {
      const style = {
        left: `${x + camera.left}px`,
        top: `${y + camera.top}px`,
        width: `${width}px`,
        "border-color": color,
      };
      return h("p", { key, class: "bubble", style }, h("span", {}, text));
    }),
  };
}

/**
 * Where a bubble could go, best first, each within the stage.
 * @param {string} text
 * @param {{x: number, y: number}} mouth
 * @param {Camera} camera
 */
function placesFor(text, mouth, { scale, left, top }) {
  const length = widthOf(text, SIZE);
  const width = Math.min(WIDEST, length) + 2 * PADDING + 4;
  const height = Math.min(MOST_LINES, Math.ceil(length / WIDEST)) * LINE + PADDING + 4;
  const gap = radiusAt(scale) + 20;
  const within = (/** @type {number} */ at, /** @type {number} */ least, /** @type {number} */ room) =>
    Math.max(least + 2, Math.min(at, least + room - 2));
  const [above, below, beside] = [-gap - height, gap, -height / 2];
  const offsets = [
    ...[above, below].flatMap((dy) => [
      [-width / 2, dy],
      [-gap, dy],
      [gap - width, dy],
    ]),
    [gap, beside],
    [-gap - width, beside],
    [-width / 2, above - height],
    [-width / 2, below + height],
  ];
  return offsets.map(([dx, dy]) => ({
    x: within(mouth.x + dx, -left, ui.stageSize.width - width),
    y: within(mouth.y + dy, -top, ui.stageSize.height - height),
    width,
    height,
  }));
}
