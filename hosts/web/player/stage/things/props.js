// The shapes of what stands about, indoors or out, and of what can be carried.

/** @import { Shape } from "./shape.js" */

import { PlaneGeometry } from "three";
import { shade } from "../parts.js";
import { BRASS, DARK_WOOD, IRON, LINEN, STONE, WOOD, spaced } from "./shape.js";

/** @type {{turn: [number, number, number]}} */
const ON_ITS_SIDE = { turn: [0, 0, Math.PI / 2] };
const SHEET = new PlaneGeometry().rotateX(-Math.PI / 2);

/** @type {Record<string, Shape>} */
export const PROPS = {
  none: { size: [1, 0.05, 1], words: "stairs steps ledge gallery", stands: "flat", build() {} },
  pool: {
    size: [1, 0.04, 1],
    colour: "#4f9bc4",
    words: "water pond puddle slime stream river",
    stands: "flat",
    // It has no sides, which would show as seams between its cells.
    build: (parts, { width, depth, colour }) => parts.add(SHEET, [width, 1, depth], [0, 0.04, 0], colour),
  },
  box: {
    size: [0.6, 0.48, 0.5],
    words: "crate container tin bin parcel",
    build(parts, { width, depth, colour }) {
      parts.box([width, 0.38, depth], [0, 0, 0], shade(colour, 0.8));
      parts.box([width + 0.05, 0.1, depth + 0.05], [0, 0.38, 0], colour);
      parts.box([width * 0.4, 0.14, depth + 0.02], [0, 0.14, 0], LINEN);
    },
  },
  barrel: {
    size: [0.7, 0.92, 0.7],
    colour: WOOD,
    words: "cask keg drum butt bucket pail",
    build(parts, { colour }) {
      parts.cylinder([0.35, 0.28, 0.46], [0, 0, 0], colour);
      parts.cylinder([0.28, 0.35, 0.46], [0, 0.46, 0], colour);
      for (const y of [0.2, 0.67]) parts.cylinder([0.33, 0.33, 0.05], [0, y, 0], IRON);
    },
  },
  pot: {
    size: [0.7, 0.75, 0.55],
    colour: "#bd7248",
    words: "jar urn vase jug still cauldron",
    build(parts, { colour }) {
      for (const [x, z, size] of [
        [-0.1, -0.05, 1],
        [0.27, 0.14, 0.62],
      ]) {
        parts.ball([0.27 * size, 0.32 * size, 0.27 * size], [x, 0.3 * size, z], shade(colour, 0.5 + size / 2));
        parts.cylinder([0.15 * size, 0.1 * size, 0.17 * size], [x, 0.57 * size, z], shade(colour, 0.7));
      }
    },
  },
  sack: {
    size: [0.6, 0.7, 0.5],
    colour: "#cdb78c",
    words: "flour grain",
    build(parts, { colour }) {
      parts.ball([0.3, 0.33, 0.25], [0, 0.27, 0], colour);
      parts.cylinder([0.13, 0.05, 0.15], [0, 0.56, 0], shade(colour, 0.8));
    },
  },
  heap: {
    size: [1.1, 0.3, 0.8],
    colour: "#d9bd6c",
    words: "straw hay pile bedding sheet sand rubble",
    build(parts, { width, depth, colour }) {
      parts.ball([width / 2, 0.2, depth / 2], [0, 0.02, 0], shade(colour, 0.8));
      parts.ball([width / 3.2, 0.2, depth / 3], [-width / 8, 0.12, 0], colour);
      parts.ball([width / 4.5, 0.15, depth / 4], [width / 4.5, 0.1, depth / 9], shade(colour, 1.15));
    },
  },
  plant: {
    size: [0.9, 1.7, 0.9],
    colour: "#55884a",
    words: "tree bush hedge flower fern",
    build(parts, { colour }) {
      parts.cylinder([0.06, 0.1, 0.9], [0, 0, 0], DARK_WOOD);
      parts.ball(0.42, [0, 1.28, 0], colour);
      parts.ball(0.3, [0.26, 1, 0.12], shade(colour, 1.25));
      parts.ball(0.28, [-0.26, 1.02, 0.05], shade(colour, 0.75));
    },
  },
  well: {
    size: [1.1, 0.7, 1.1],
    colour: STONE,
    words: "fountain pump",
    build(parts, { colour }) {
      parts.cylinder([0.52, 0.55, 0.65], [0, 0, 0], colour);
      parts.cylinder([0.39, 0.39, 0.02], [0, 0.64, 0], "#1d2a3a");
      for (const side of [-1, 1]) {
        parts.box([0.07, 1.1, 0.07], [side * 0.46, 0.6, 0], DARK_WOOD);
        parts.box([1.2, 0.05, 0.55], [0, 1.7, side * 0.22], "#8d4a3c", { turn: [side * 0.6, 0, 0] });
      }
    },
  },
  machine: {
    size: [0.8, 1.1, 0.55],
    colour: "#6d8791",
    words: "device engine mechanism loom polisher socket lift radio generator",
    stands: "wall",
    build(parts, { width, depth, colour }) {
      parts.box([width, 0.12, depth], [0, 0, 0], IRON);
      parts.box([width - 0.08, 0.98, depth - 0.08], [0, 0.12, 0], colour);
      parts.box([width - 0.22, 0.34, 0.03], [0, 0.66, depth / 2 - 0.04], IRON);
      spaced(width - 0.26, 0.18).forEach((x, index) =>
        parts.ball(0.05, [x, 0.83, depth / 2 - 0.02], ["#e2574c", LINEN, "#7ed07a"][index % 3]),
      );
      for (const y of [0.25, 0.35, 0.45]) parts.box([width - 0.3, 0.03, 0.02], [0, y, depth / 2 - 0.04], IRON);
    },
  },
  cart: {
    size: [1.1, 0.72, 0.6],
    colour: "#39496b",
    words: "pram barrow wagon trolley",
    build(parts, { width, depth, colour }) {
      parts.box([width - 0.1, 0.34, depth - 0.1], [0, 0.38, 0], colour);
      parts.box([width - 0.2, 0.02, depth - 0.2], [0, 0.72, 0], LINEN);
      parts.ball([0.27, 0.33, depth / 2 - 0.04], [0.28 - width / 2, 0.72, 0], shade(colour, 0.7));
      parts.box([0.03, 0.5, depth - 0.2], [width / 2 + 0.05, 0.55, 0], STONE, { turn: [0, 0, -0.5] });
      for (const x of [-0.3, 0.3])
        for (const z of [-1, 1]) parts.ball([0.22, 0.22, 0.025], [x * width, 0.22, (z * depth) / 2], STONE);
    },
  },
  bell: {
    size: [0.9, 1.5, 0.35],
    colour: BRASS,
    words: "gong alarm",
    stands: "wall",
    build(parts, { colour }) {
      for (const side of [-1, 1]) parts.box([0.07, 1.45, 0.2], [side * 0.42, 0, 0], DARK_WOOD);
      parts.box([1, 0.08, 0.12], [0, 1.42, 0], DARK_WOOD);
      parts.ball(0.16, [0, 1.2, 0], colour);
      parts.cylinder([0.16, 0.28, 0.36], [0, 0.84, 0], colour);
    },
  },
  body: {
    size: [1.7, 0.28, 0.6],
    colour: "#6f7480",
    words: "corpse",
    build(parts, { colour }) {
      parts.ball([0.36, 0.13, 0.22], [-0.2, 0.14, 0], colour);
      parts.ball(0.15, [-0.68, 0.16, 0], "#4a382c");
      for (const side of [-1, 1]) {
        parts.ball([0.42, 0.08, 0.085], [0.42, 0.1, side * 0.14], shade(colour, 0.7), { turn: [0, -side * 0.15, 0] });
        parts.ball([0.08, 0.09, 0.06], [0.84, 0.1, side * 0.2], "#26201e");
        parts.ball([0.28, 0.06, 0.06], [-0.36 + side * 0.16, 0.08, side * 0.34], colour, { turn: [0, -0.6, 0] });
      }
    },
  },
  book: {
    size: [0.36, 0.09, 0.28],
    words: "register ledger logbook notebook guide diary journal magazine",
    stands: "small",
    build(parts, { colour }) {
      for (const y of [0, 0.075]) parts.box([0.36, 0.015, 0.28], [0, y, 0], colour);
      parts.box([0.33, 0.06, 0.25], [0, 0.015, 0], LINEN);
      parts.box([0.03, 0.09, 0.28], [-0.17, 0, 0], colour);
    },
  },
  paper: {
    size: [0.28, 0.03, 0.36],
    colour: LINEN,
    words: "document letter note form pass ticket map will card list page",
    stands: "small",
    build(parts, { colour }) {
      parts.box([0.28, 0.012, 0.36], [0, 0, 0], colour);
      for (const z of [-0.11, -0.05, 0.01]) parts.box([0.2, 0.016, 0.015], [0, 0, z], IRON);
      parts.ball([0.035, 0.02, 0.035], [0.06, 0.01, 0.11], "#b5483c");
    },
  },
  key: {
    size: [0.36, 0.05, 0.16],
    colour: BRASS,
    words: "",
    stands: "small",
    build(parts, { colour }) {
      parts.cylinder([0.075, 0.075, 0.035], [-0.12, 0, 0], colour);
      parts.box([0.27, 0.03, 0.03], [0.05, 0, 0], colour);
      for (const x of [0.1, 0.16]) parts.box([0.03, 0.03, 0.08], [x, 0, 0.04], colour);
    },
  },
  bottle: {
    size: [0.16, 0.4, 0.16],
    colour: "#3f8a5c",
    words: "flask can oil rum wine medicine",
    stands: "small",
    build(parts, { colour }) {
      parts.cylinder([0.075, 0.075, 0.22], [0, 0, 0], colour);
      parts.cylinder([0.078, 0.078, 0.09], [0, 0.07, 0], LINEN);
      parts.cylinder([0.022, 0.075, 0.09], [0, 0.22, 0], colour);
      parts.cylinder([0.024, 0.024, 0.1], [0, 0.3, 0], colour);
    },
  },
  cup: {
    size: [0.24, 0.16, 0.24],
    colour: LINEN,
    words: "mug glass bowl teapot",
    stands: "small",
    build(parts, { colour }) {
      parts.cylinder([0.13, 0.09, 0.02], [0, 0, 0], colour);
      parts.cylinder([0.09, 0.055, 0.13], [0, 0.02, 0], colour);
      parts.cylinder([0.078, 0.078, 0.005], [0, 0.148, 0], DARK_WOOD);
    },
  },
  food: {
    size: [0.4, 0.18, 0.3],
    colour: "#d59a56",
    words: "bun bread loaf cake cheese fish apple pie fruit vegetable meat egg onion turnip kipper",
    stands: "small",
    build(parts, { colour }) {
      parts.cylinder([0.22, 0.17, 0.025], [0, 0, 0], LINEN, { depth: 0.75 });
      parts.ball([0.19, 0.085, 0.1], [0, 0.1, 0], colour);
    },
  },
  bag: {
    size: [0.55, 0.42, 0.22],
    words: "suitcase case satchel basket purse kit defibrillator",
    build(parts, { colour }) {
      parts.box([0.55, 0.34, 0.2], [0, 0, 0], colour);
      for (const x of [-0.15, 0.15]) parts.box([0.05, 0.35, 0.215], [x, 0, 0], LINEN);
      parts.box([0.2, 0.06, 0.04], [0, 0.35, 0], DARK_WOOD);
    },
  },
  tool: {
    size: [0.55, 0.1, 0.22],
    colour: STONE,
    words: "hammer mallet spanner cane stick pestle knife axe spade umbrella broom brush poker spoon teaspoon ladle",
    stands: "small",
    build(parts, { colour }) {
      parts.cylinder([0.022, 0.028, 0.5], [0, -0.21, 0], WOOD, ON_ITS_SIDE);
      parts.box([0.1, 0.09, 0.2], [0.22, 0, 0], colour);
    },
  },
  gun: {
    size: [0.8, 0.2, 0.1],
    colour: "#5a6470",
    words: "weapon rifle pistol launcher",
    stands: "small",
    build(parts, { colour }) {
      parts.box([0.4, 0.13, 0.1], [-0.05, 0.07, 0], colour);
      parts.cylinder([0.035, 0.035, 0.35], [0.28, -0.03, 0], IRON, ON_ITS_SIDE);
      parts.box([0.2, 0.15, 0.06], [-0.32, 0.02, 0], DARK_WOOD);
      parts.box([0.06, 0.1, 0.06], [-0.04, 0, 0], IRON);
    },
  },
  orb: {
    size: [0.28, 0.3, 0.28],
    words: "ball crystal globe gem coin lens item",
    stands: "small",
    build(parts, { colour }) {
      parts.cylinder([0.06, 0.11, 0.06], [0, 0, 0], BRASS);
      parts.ball(0.125, [0, 0.17, 0], colour);
    },
  },
};
