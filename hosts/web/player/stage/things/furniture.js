// The shapes of what furnishes a room.

/** @import { Shape } from "./shape.js" */

import { hashOf, pickFor } from "../guessing.js";
import { shade } from "../parts.js";
import { BRASS, BRIGHTS, DARK_WOOD, IRON, LINEN, STONE, WOOD, legs, spaced } from "./shape.js";

/** @type {Shape["build"]} */
function upholstered(parts, { width, depth, colour }) {
  legs(parts, [width, 0.15, depth], DARK_WOOD);
  parts.box([width, 0.22, depth], [0, 0.15, 0], shade(colour, 0.7));
  parts.box([width, 0.62, 0.18], [0, 0.35, 0.09 - depth / 2], shade(colour, 0.85));
  for (const side of [-1, 1])
    parts.box([0.15, 0.3, depth], [side * (width / 2 - 0.07), 0.35, 0.01], shade(colour, 0.85));
  const seats = spaced(width - 0.3, 0.6);
  for (const x of seats) parts.box([(width - 0.3) / seats.length - 0.03, 0.12, depth - 0.16], [x, 0.37, 0.1], colour);
}

/** @type {Record<string, Shape>} */
export const FURNITURE = {
  bed: {
    size: [1.1, 0.55, 1.9],
    words: "bunk cot",
    stands: "wall",
    build(parts, { width, depth, colour }) {
      parts.box([width, 1, 0.08], [0, 0, 0.04 - depth / 2], DARK_WOOD);
      parts.box([width, 0.62, 0.08], [0, 0, depth / 2 - 0.04], DARK_WOOD);
      parts.box([width - 0.06, 0.28, depth - 0.12], [0, 0.2, 0], LINEN);
      parts.box([width, 0.27, depth * 0.62], [0, 0.26, depth * 0.15], colour);
      parts.ball([width * 0.34, 0.09, 0.19], [0, 0.53, 0.32 - depth / 2], "#ffffff");
    },
  },
  table: {
    size: [1.2, 0.76, 0.85],
    colour: WOOD,
    words: "surface trestle",
    build(parts, { width, depth, colour }) {
      legs(parts, [width, 0.7, depth], shade(colour, 0.6));
      parts.box([width, 0.06, depth], [0, 0.7, 0], colour);
      parts.box([width + 0.02, 0.066, depth * 0.45], [0, 0.698, 0], LINEN);
    },
  },
  desk: {
    size: [1.4, 0.78, 0.7],
    colour: DARK_WOOD,
    words: "bureau",
    stands: "wall",
    build(parts, { width, depth, colour }) {
      for (const x of [0.22 - width / 2, width / 2 - 0.22]) {
        parts.box([0.4, 0.72, depth - 0.06], [x, 0, 0], colour);
        for (const y of [0.15, 0.38, 0.6]) parts.ball(0.025, [x, y, depth / 2 - 0.02], BRASS);
      }
      parts.box([width, 0.06, depth], [0, 0.72, 0], shade(colour, 1.5));
      parts.box([width * 0.55, 0.01, depth * 0.6], [0, 0.78, 0], "#41705a");
    },
  },
  chair: { size: [0.85, 0.5, 0.8], words: "armchair seat throne stool", build: upholstered },
  sofa: { size: [1.7, 0.5, 0.8], words: "settee couch", stands: "wall", build: upholstered },
  bench: {
    size: [1.5, 0.46, 0.45],
    colour: WOOD,
    words: "pew",
    stands: "wall",
    build(parts, { width, depth, colour }) {
      legs(parts, [width, 0.4, depth], shade(colour, 0.6));
      parts.box([width, 0.06, depth], [0, 0.4, 0], colour);
    },
  },
  shelves: {
    size: [1.1, 1.9, 0.36],
    colour: DARK_WOOD,
    words: "shelf bookshelves bookcase niche rack",
    stands: "wall",
    build(parts, { width, depth, colour }) {
      parts.box([width, 1.9, 0.04], [0, 0, 0.02 - depth / 2], shade(colour, 0.6));
      for (const side of [-1, 1]) parts.box([0.05, 1.9, depth], [(side * width) / 2, 0, 0], colour);
      for (const y of [0.05, 0.5, 0.95, 1.4, 1.86]) parts.box([width, 0.05, depth], [0, y, 0], colour);
      for (const y of [0.1, 0.55, 1, 1.45]) {
        for (const x of spaced(width - 0.12, 0.13)) {
          const tallness = hashOf(`${x} ${y}`);
          if (tallness > 0.12)
            parts.box(
              [0.11, 0.2 + 0.14 * tallness, depth * 0.7],
              [x, y, 0],
              shade(pickFor(BRIGHTS, `${y} ${x}`), 0.75),
            );
        }
      }
    },
  },
  cupboard: {
    size: [1, 1.75, 0.5],
    colour: WOOD,
    words: "wardrobe larder pantry cabinet dresser locker",
    stands: "wall",
    build(parts, { width, depth, colour }) {
      parts.box([width, 1.68, depth], [0, 0, 0], colour);
      parts.box([width + 0.1, 0.07, depth + 0.08], [0, 1.68, 0], shade(colour, 0.6));
      for (const side of [-1, 1]) {
        parts.box([width * 0.38, 1.36, 0.03], [side * width * 0.23, 0.18, depth / 2], shade(colour, 1.35));
        parts.ball(0.03, [side * 0.08, 0.9, depth / 2 + 0.03], BRASS);
      }
    },
  },
  chest: {
    size: [0.95, 0.55, 0.55],
    colour: WOOD,
    words: "trunk coffer",
    stands: "wall",
    build(parts, { width, depth, colour }) {
      parts.box([width, 0.4, depth], [0, 0, 0], colour);
      parts.box([width + 0.03, 0.14, depth + 0.03], [0, 0.41, 0], shade(colour, 1.25));
      for (const side of [-1, 1]) parts.box([0.07, 0.56, depth + 0.05], [side * width * 0.3, 0, 0], IRON);
      parts.box([0.1, 0.13, 0.03], [0, 0.33, depth / 2 + 0.02], BRASS);
    },
  },
  counter: {
    size: [1.4, 1.02, 0.6],
    colour: DARK_WOOD,
    words: "bar tap stall washstand",
    build(parts, { width, depth, colour }) {
      parts.box([width - 0.08, 0.96, depth - 0.08], [0, 0, 0], colour);
      parts.box([width, 0.06, depth], [0, 0.96, 0], shade(colour, 2));
      for (const x of spaced(width - 0.2, 0.5)) {
        parts.box([0.36, 0.62, depth - 0.05], [x, 0.18, 0], shade(colour, 1.5));
        parts.cylinder([0.025, 0.06, 0.24], [x + 0.1, 1.02, -0.12], pickFor(BRIGHTS, `${x}`));
      }
    },
  },
  hearth: {
    size: [1.5, 1.25, 0.6],
    colour: "#a8604a",
    words: "fire fireplace forge",
    stands: "wall",
    flame: [0, 0.14, 0.16],
    build(parts, { width, depth, colour }) {
      parts.box([width + 0.2, 0.06, depth + 0.3], [0, 0, 0.15], STONE);
      parts.box([width - 0.1, 1.1, 0.14], [0, 0, 0.07 - depth / 2], "#1e1a1a");
      for (const side of [-1, 1])
        parts.box([0.26, 1.15, depth * 0.7], [side * (width / 2 - 0.13), 0, -depth * 0.15], colour);
      parts.box([width - 0.02, 0.25, depth * 0.68], [0, 0.9, -depth * 0.15], colour);
      parts.box([width + 0.16, 0.08, depth * 0.8], [0, 1.15, -depth * 0.13], LINEN);
      for (const way of [-0.3, 0.3])
        parts.cylinder([0.06, 0.06, 0.6], [0, -0.17, 0.16], DARK_WOOD, { turn: [0, way, Math.PI / 2] });
    },
  },
  stove: {
    size: [0.9, 0.85, 0.6],
    colour: IRON,
    words: "range oven boiler",
    stands: "wall",
    flame: [0, 0.2, 0.34],
    build(parts, { width, depth, colour }) {
      legs(parts, [width, 0.14, depth], colour);
      parts.box([width, 0.65, depth], [0, 0.14, 0], colour);
      parts.box([width + 0.06, 0.05, depth + 0.06], [0, 0.79, 0], shade(colour, 1.8));
      parts.box([width * 0.5, 0.34, 0.03], [0, 0.26, depth / 2], "#17151a");
      parts.cylinder([0.08, 0.08, 1.3], [width * 0.25, 0.84, -depth * 0.25], colour);
      parts.ball([0.14, 0.11, 0.14], [-width * 0.2, 0.93, 0.04], "#c47a48");
    },
  },
  lamp: {
    size: [0.45, 1.5, 0.45],
    colour: BRASS,
    words: "lantern beacon candle torch brazier",
    flame: [0, 1.32, 0],
    build(parts, { colour }) {
      parts.cylinder([0.05, 0.22, 0.12], [0, 0, 0], colour);
      parts.cylinder([0.03, 0.03, 1.1], [0, 0.1, 0], colour);
      parts.cylinder([0.22, 0.06, 0.16], [0, 1.18, 0], colour);
      parts.cylinder([0.1, 0.14, 0.2], [0, 1.34, 0], LINEN);
    },
  },
  clock: {
    size: [0.5, 2, 0.34],
    colour: DARK_WOOD,
    words: "barometer",
    stands: "wall",
    build(parts, { colour }) {
      parts.box([0.5, 0.4, 0.34], [0, 0, 0], colour);
      parts.box([0.36, 1.1, 0.28], [0, 0.4, 0], shade(colour, 1.4));
      parts.box([0.52, 0.52, 0.34], [0, 1.48, 0], colour);
      parts.ball([0.19, 0.19, 0.02], [0, 1.74, 0.17], LINEN);
      parts.box([0.02, 0.15, 0.01], [0, 1.73, 0.195], IRON);
      parts.box([0.11, 0.02, 0.01], [0.045, 1.73, 0.195], IRON);
      parts.ball([0.08, 0.08, 0.02], [0, 0.8, 0.14], BRASS);
    },
  },
  mirror: {
    size: [0.7, 1.7, 0.3],
    colour: BRASS,
    words: "",
    stands: "wall",
    build(parts, { colour }) {
      for (const side of [-1, 1]) parts.box([0.05, 1.05, 0.05], [side * 0.36, 0, 0], DARK_WOOD);
      parts.box([0.8, 0.06, 0.3], [0, 0, 0], DARK_WOOD);
      parts.ball([0.34, 0.7, 0.035], [0, 1, 0], colour);
      parts.ball([0.29, 0.63, 0.03], [0, 1, 0.022], "#cfe6f2");
    },
  },
  picture: {
    size: [1.1, 1.9, 0.2],
    words: "painting portrait canvas photograph photo",
    stands: "wall",
    build(parts, { width, colour }) {
      for (const side of [-1, 1]) parts.box([0.05, 1.2, 0.05], [side * width * 0.3, 0, -0.04], WOOD);
      parts.box([width, 0.9, 0.05], [0, 0.95, 0], BRASS);
      parts.box([width - 0.12, 0.78, 0.06], [0, 1.01, 0], colour);
      parts.box([width - 0.12, 0.26, 0.065], [0, 1.01, 0], shade(pickFor(BRIGHTS, `${colour} ground`), 0.6));
      parts.ball([0.15, 0.15, 0.02], [(hashOf(`${colour}`) - 0.5) * 0.5, 1.5, 0.03], LINEN);
    },
  },
  notice: {
    size: [0.9, 1.6, 0.14],
    colour: WOOD,
    words: "board noticeboard sign timetable programme poster chart",
    stands: "wall",
    build(parts, { width, colour }) {
      for (const side of [-1, 1]) parts.box([0.06, 1.6, 0.06], [side * width * 0.45, 0, 0], shade(colour, 0.6));
      parts.box([width, 0.75, 0.04], [0, 0.8, 0], colour);
      parts.box([width * 0.6, 0.6, 0.05], [0, 0.87, 0], LINEN);
      for (const y of [1, 1.11, 1.22, 1.33]) parts.box([width * 0.42, 0.025, 0.06], [0, y, 0], IRON);
    },
  },
  rug: {
    size: [1.8, 0.03, 1.25],
    colour: "#9c3f38",
    words: "mat carpet doorstep",
    build(parts, { width, depth, colour }) {
      const bands = [colour, "#dcc08a", shade(colour, 0.55), colour];
      bands.forEach((band, index) =>
        parts.box([width - index * 0.16, 0.012 + index * 0.003, depth - index * 0.16], [0, 0, 0], band),
      );
      parts.box([depth * 0.3, 0.026, depth * 0.3], [0, 0, 0], "#dcc08a", { turn: [0, Math.PI / 4, 0] });
    },
  },
  piano: {
    size: [1.45, 1.25, 0.6],
    colour: "#33262a",
    words: "organ harmonium",
    stands: "wall",
    build(parts, { width, colour }) {
      parts.box([width, 1.25, 0.34], [0, 0, -0.13], colour);
      parts.box([width, 0.1, 0.3], [0, 0.62, 0.16], colour);
      parts.box([width - 0.12, 0.03, 0.2], [0, 0.72, 0.18], LINEN);
      for (const x of spaced(width - 0.2, 0.1)) parts.box([0.04, 0.02, 0.11], [x, 0.75, 0.13], "#111111");
      parts.box([0.42, 0.28, 0.02], [0, 0.86, 0.05], LINEN);
    },
  },
  stand: {
    size: [0.6, 1.8, 0.6],
    words: "coats coat_stand",
    build(parts, { colour }) {
      parts.cylinder([0.05, 0.26, 0.08], [0, 0, 0], DARK_WOOD);
      parts.cylinder([0.03, 0.03, 1.8], [0, 0, 0], DARK_WOOD);
      parts.cylinder([0.07, 0.2, 1], [0.12, 0.65, 0.05], colour, { depth: 0.7 });
      parts.cylinder([0.07, 0.18, 0.8], [-0.13, 0.85, 0], STONE, { depth: 0.7 });
    },
  },
};
