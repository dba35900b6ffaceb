// The bones of a jointed figure 1.7 m tall, and the solids on each. It faces +z, so its left is +x.

/** @import { Costume } from "./wardrobe.js" */

import { Bone, SphereGeometry, TorusGeometry } from "three";
import { Parts, shade } from "../parts.js";

export const FULL_HEIGHT = 1.7;
export const HIP_HEIGHT = 0.82;
export const THIGH = 0.4;
/** The length of an upper arm, and of a forearm to the middle of its hand. */
export const ARM = 0.28;
/** From the hips: out to one side, and up. */
export const SHOULDER = { x: 0.19, y: 0.45 };
export const BROW_HEIGHT = 0.222;
const SIDES = /** @type {const} */ ([
  ["left", 1],
  ["right", -1],
]);
const DARK = "#2a2024";
const LINEN = "#f3ecdc";
/** The top of a ball, down to a little past its widest. */
const DOME = new SphereGeometry(1, 20, 8, 0, 2 * Math.PI, 0, 1.65);
const RING = new TorusGeometry(1, 0.16, 4, 14);

/** @type {[name: string, parent: string, x: number, y: number, z: number][]} */
const JOINTS = [
  ["hips", "", 0, HIP_HEIGHT, 0],
  ["skirt", "hips", 0, 0, 0],
  ["chest", "hips", 0, 0, 0],
  ["head", "chest", 0, 0.53, 0],
  ["mouth", "head", 0, 0.085, 0.137],
  ["jaw", "head", 0, 0.12, 0],
];
for (const [side, x] of SIDES) {
  JOINTS.push(
    [`${side} thigh`, "hips", x * 0.085, 0, 0],
    [`${side} shin`, `${side} thigh`, 0, -THIGH, 0],
    [`${side} arm`, "chest", 0, 0, 0],
    [`${side} forearm`, "chest", 0, 0, 0],
    [`${side} eye`, "head", x * 0.056, 0.175, 0.139],
    [`${side} brow`, "head", x * 0.058, BROW_HEIGHT, 0.135],
    [`${side} lip`, "head", 0, 0.088, 0.141],
  );
}

/** A fresh set of bones, by name. */
export function skeleton() {
  /** @type {Record<string, Bone>} */
  const bones = {};
  for (const [name, parent, x, y, z] of JOINTS) {
    bones[name] = new Bone();
    bones[name].position.set(x, y, z);
    bones[parent]?.add(bones[name]);
  }
  return bones;
}

/** @typedef {(bone: string) => Parts} On Gives the parts, ready for solids that are measured from that bone. */

/** @param {Costume} costume */
export function bodyOf(costume) {
  const parts = new Parts();
  /** @type {On} */
  const on = (bone) => Object.assign(parts, { bone: JOINTS.findIndex(([name]) => name === bone) });
  trunk(on, costume);
  face(on, costume);
  const isCovered = ["veil", "helmet", "bald"].some((it) => costume.wears.has(it));
  if (!isCovered) {
    on("head").add(DOME, [0.166, 0.172, 0.168], [0, 0.172, -0.008], costume.hair, { turn: [-0.62, 0, 0] });
  }
  for (const garment of costume.wears) CLOTHES[garment]?.(on, costume);
  return parts.geometry({ hasBones: true });
}

/**
 * @param {On} on
 * @param {Costume} costume
 */
function trunk(on, { colour, skin, trousers, girth, wears }) {
  on("hips").ball([0.165 * girth, 0.12, 0.12 * girth], [0, 0.01, 0], trousers);
  on("chest").cylinder([0.185 * girth, 0.165 * girth, 0.43], [0, 0.01, 0], colour, { depth: 0.72 });
  on("chest").ball([0.19 * girth, 0.085, 0.134 * girth], [0, 0.44, 0], colour);
  on("chest").cylinder([0.065, 0.085, 0.04], [0, 0.5, 0], LINEN);
  on("chest").cylinder([0.045, 0.05, 0.08], [0, 0.5, 0], skin);
  if (!wears.has("robe"))
    for (const y of [0.14, 0.26, 0.38])
      on("chest").ball(0.014, [0, y, (0.119 + y * 0.034) * girth], shade(colour, 0.35));
  for (const [side] of SIDES) {
    // A thigh would show through a skirt as it swung.
    if (!wears.has("skirt") && !wears.has("robe"))
      on(`${side} thigh`).cylinder([0.082, 0.064, THIGH], [0, -THIGH, 0], trousers);
    on(`${side} shin`).ball(0.064, [0, 0, 0], trousers);
    on(`${side} shin`).cylinder([0.062, 0.048, 0.36], [0, -0.36, 0], trousers);
    on(`${side} shin`).ball([0.06, 0.05, 0.115], [0, -0.375, 0.04], DARK);
    on(`${side} arm`).ball(0.066, [0, 0, 0], colour);
    on(`${side} arm`).cylinder([0.062, 0.052, ARM], [0, -ARM, 0], colour);
    on(`${side} forearm`).ball(0.053, [0, 0, 0], colour);
    on(`${side} forearm`).cylinder([0.052, 0.044, 0.22], [0, -0.22, 0], colour);
    on(`${side} forearm`).cylinder([0.046, 0.046, 0.025], [0, -0.235, 0], LINEN);
    on(`${side} forearm`).ball([0.046, 0.07, 0.04], [0, -ARM - 0.005, 0], skin);
  }
}

/**
 * @param {On} on
 * @param {Costume} costume
 */
function face(on, { skin, hair, wears }) {
  const brows = wears.has("veil") ? "#4f4846" : shade(hair, 0.5);
  on("head").ball([0.152, 0.16, 0.152], [0, 0.16, 0], skin);
  on("head").ball([0.021, 0.026, 0.024], [0, 0.138, 0.15], shade(skin, 0.86));
  on("mouth").ball([0.028, 0.024, 0.009], [0, -0.012, 0], "#5a2428");
  for (const [side, x] of SIDES) {
    on("head").ball([0.018, 0.032, 0.022], [x * 0.15, 0.155, 0], skin);
    on(`${side} eye`).ball([0.026, 0.023, 0.009], [0, 0, 0], "#ffffff", { turn: [0, x * 0.36, 0] });
    on(`${side} eye`).ball([0.015, 0.018, 0.008], [0, 0, 0.006], DARK, { turn: [0, x * 0.36, 0] });
    on(`${side} brow`).ball([0.036, 0.008, 0.009], [0, 0, 0], brows, { turn: [0, x * 0.36, 0] });
    on(`${side} lip`).ball([0.024, 0.005, 0.006], [x * 0.017, 0, -0.003], "#7c3a38", { turn: [0, x * 0.2, 0] });
  }
}

/** @type {Record<string, (on: On, costume: Costume) => void>} */
export const CLOTHES = {
  skirt: (on, { colour, girth }) =>
    on("skirt").cylinder([0.168 * girth, 0.29, 0.6], [0, -0.56, 0], shade(colour, 0.5), { depth: 0.85 }),
  robe(on, { colour, girth }) {
    on("skirt").cylinder([0.168 * girth, 0.31, 0.8], [0, -0.76, 0], colour, { depth: 0.85 });
    on("skirt").cylinder([0.304, 0.314, 0.05], [0, -0.73, 0], shade(colour, 0.4), { depth: 0.85 });
    on("chest").cylinder([0.174 * girth, 0.174 * girth, 0.06], [0, 0.02, 0], shade(colour, 0.4), { depth: 0.85 });
  },
  coat: (on, { colour, girth }) =>
    on("skirt").cylinder([0.168 * girth, 0.225 * girth, 0.36], [0, -0.32, 0], colour, { depth: 0.8 }),
  apron(on, { girth }) {
    on("chest").box([0.2, 0.34, 0.03], [0, 0.02, 0.122 * girth], LINEN);
    on("skirt").box([0.3, 0.46, 0.03], [0, -0.43, 0.17 * girth], LINEN, { turn: [-0.2, 0, 0] });
  },
  armour(on, { colour, girth }) {
    on("chest").box([0.3 * girth, 0.3, 0.3 * girth], [0, 0.13, 0], shade(colour, 0.55));
    for (const [side] of SIDES) on(`${side} arm`).ball([0.09, 0.08, 0.09], [0, -0.01, 0], shade(colour, 0.55));
  },
  bald: (on, { hair }) => on("head").ball([0.158, 0.07, 0.13], [0, 0.15, -0.04], hair),
  bun: (on, { hair }) => on("head").ball(0.08, [0, 0.3, -0.115], hair),
  long_hair: (on, { hair }) => on("head").ball([0.175, 0.22, 0.125], [0, 0.09, -0.065], hair),
  beard: (on, { hair }) => on("jaw").ball([0.105, 0.07, 0.085], [0, -0.1, 0.07], hair),
  moustache: (on, { hair }) => on("head").ball([0.062, 0.016, 0.02], [0, 0.11, 0.142], hair),
  glasses(on) {
    for (const [, x] of SIDES)
      on("head").add(RING, [0.042, 0.042, 0.042], [x * 0.054, 0.175, 0.152], DARK, { turn: [0, x * 0.2, 0] });
  },
  hat(on, { colour }) {
    on("head").cylinder([0.24, 0.24, 0.018], [0, 0.27, 0], shade(colour, 0.35));
    on("head").cylinder([0.125, 0.145, 0.14], [0, 0.28, 0], shade(colour, 0.35));
    on("head").cylinder([0.143, 0.148, 0.035], [0, 0.288, 0], shade(colour, 1.3));
  },
  cap(on, { colour }) {
    on("head").ball([0.172, 0.085, 0.178], [0, 0.285, -0.005], shade(colour, 0.5));
    on("head").ball([0.12, 0.014, 0.1], [0, 0.268, 0.15], shade(colour, 0.35));
  },
  helmet: (on, { colour }) =>
    on("head").add(DOME, [0.19, 0.175, 0.195], [0, 0.2, -0.01], shade(colour, 0.6), { turn: [-0.36, 0, 0] }),
  horns(on) {
    for (const [, x] of SIDES)
      on("head").cylinder([0, 0.045, 0.22], [x * 0.15, 0.25, 0.02], LINEN, { turn: [0, 0, -x * 0.55] });
  },
  veil(on, { hair, girth }) {
    on("head").add(DOME, [0.182, 0.195, 0.19], [0, 0.17, -0.005], hair, { turn: [-0.56, 0, 0] });
    on("head").ball([0.195, 0.2, 0.15], [0, 0.15, -0.045], hair);
    on("head").cylinder([0.192, 0.23, 0.24], [0, -0.09, -0.045], hair, { depth: 0.75 });
    on("chest").cylinder([0.2, 0.3 * girth, 0.24], [0, 0.28, -0.01], hair, { depth: 0.66 });
    on("chest").cylinder([0.298 * girth, 0.312 * girth, 0.03], [0, 0.26, -0.01], "#dcc08a", { depth: 0.66 });
    on("jaw").cylinder([0.166, 0.185, 0.2], [0, -0.168, 0.02], shade(hair, 1.7));
  },
};
