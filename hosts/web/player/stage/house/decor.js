// How each room is floored and papered.

/** @import { Entity } from "../../types.js" */

import { CanvasTexture, RepeatWrapping, SRGBColorSpace } from "three";
import { cluesTo, hashOf } from "../guessing.js";

/**
 * @typedef {object} Floor
 * @property {string} [colour] Without one, it takes the room's.
 * @property {string} [edge] Out of doors, the colour of the low wall or hedge round it.
 * @property {string} words A room that has one of these in its id has this floor, unless the story says.
 * @property {[number, number]} slabs How many pieces its pattern has, across and down.
 * @property {number} variety How much they differ, from 0 to 1.
 * @property {number} joints How dark the lines between them are, from 0 to 1.
 *
 * @typedef {{floor: string, floorColour: string, wall: string, isOutdoors: boolean}} Decor
 */

/** @type {Record<string, Floor>} */
export const FLOORS = {
  boards: { colour: "#c08f5e", words: "", slabs: [1, 8], variety: 0.2, joints: 0.4 },
  tiles: {
    colour: "#d9d2bf",
    words: "kitchen bathroom pantry scullery dairy",
    slabs: [4, 4],
    variety: 0.05,
    joints: 0.2,
  },
  stone: {
    colour: "#a5a19a",
    words: "cellar porch crypt cave dungeon vault stairwell store",
    slabs: [2, 3],
    variety: 0.2,
    joints: 0.4,
  },
  carpet: { words: "bedroom parlor parlour library", slabs: [32, 32], variety: 0.09, joints: 0 },
  metal: { colour: "#8a939c", words: "lift engine", slabs: [2, 2], variety: 0.12, joints: 0.55 },
  grass: {
    colour: "#7fa356",
    edge: "#4a7040",
    words: "garden green field lawn meadow paddock park orchard wood",
    slabs: [24, 24],
    variety: 0.17,
    joints: 0,
  },
  earth: {
    colour: "#b79c76",
    edge: "#9a8f80",
    words: "yard courtyard street road lane alley square market jetty quay wharf towpath path slipway beach terrace",
    slabs: [16, 16],
    variety: 0.11,
    joints: 0,
  },
  snow: { colour: "#f1f5ff", edge: "#c9d3e6", words: "", slabs: [12, 12], variety: 0.05, joints: 0 },
};
const PAPERS = ["#7fa08e", "#c08572", "#7792b4", "#cfae6a", "#a287ab", "#63999c", "#cb9a96"];
/** The side of a floor's pattern, in metres and in pixels. */
export const PATTERN_METRES = 2;
const PATTERN_PIXELS = 256;

/**
 * @param {Entity} room
 * @param {number} index Its place among the rooms, by which neighbours come to differ.
 * @returns {Decor}
 */
export function decorOf(room, index) {
  const guess = cluesTo(room).map((clue) =>
    Object.keys(FLOORS).find((name) => clue && FLOORS[name].words.split(" ").includes(clue)),
  );
  const floor = room.look.floor ?? guess.find(Boolean) ?? "boards";
  const { colour, edge } = FLOORS[floor];
  const wall = room.look.colour ?? edge ?? PAPERS[index % PAPERS.length];
  return { floor, floorColour: colour ?? wall, wall, isOutdoors: edge !== undefined };
}

/**
 * A floor's pattern, in greys.
 * @param {string} name
 */
export function patternOf(name) {
  const { slabs, variety, joints } = FLOORS[name];
  const canvas = Object.assign(document.createElement("canvas"), { width: PATTERN_PIXELS, height: PATTERN_PIXELS });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [width, height] = slabs.map((count) => PATTERN_PIXELS / count);
  const gap = joints > 0 ? 1.5 : -1;
  pen.fillStyle = `hsl(0 0% ${100 * (1 - joints)}%)`;
  pen.fillRect(0, 0, PATTERN_PIXELS, PATTERN_PIXELS);
  for (let row = 0; row < slabs[1]; row++) {
    const stagger = name === "boards" || name === "stone" ? hashOf(`row ${row}`) * width : 0;
    for (let column = 0; column < slabs[0]; column++) {
      const chequer = name === "tiles" && (row + column) % 2 === 1 ? 0.26 : 0;
      pen.fillStyle = `hsl(0 0% ${100 * (1 - chequer - variety * hashOf(`${column * 31} ${row * 17}`))}%)`;
      // Each is drawn twice, so that one which runs off the right comes back on the left.
      for (const shift of [0, -PATTERN_PIXELS])
        pen.fillRect(column * width + stagger + shift, row * height, width - gap, height - gap);
    }
  }
  const texture = new CanvasTexture(canvas);
  return Object.assign(texture, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    colorSpace: SRGBColorSpace,
    anisotropy: 4,
  });
}
