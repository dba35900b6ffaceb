// What each character wears. Whatever the story does not say is picked so that no two look alike.

/** @import { Entity } from "../../types.js" */

import { Color } from "three";
import { hashOf, pickFor } from "../guessing.js";

/**
 * @typedef {{colour: string, skin: string, hair: string, trousers: string, girth: number, wears: Set<string>}} Costume
 */

const COLOURS = [
  "#3d78b8",
  "#c9503f",
  "#e0ab3c",
  "#3f9270",
  "#8b5bb0",
  "#e08446",
  "#37a0aa",
  "#cf6796",
  "#7f9a3e",
  "#4c5590",
  "#e6dcc4",
  "#8c3b4c",
  "#56606b",
];
const SKINS = ["#f4cfae", "#e9b992", "#d39c70", "#b07850", "#86573a"];
const HAIRS = ["#2a2220", "#4a3022", "#7a4a26", "#b9863f", "#9c4524", "#b9b4ac"];
const TROUSERS = ["#343a4a", "#4a3d34", "#55585c", "#2f3f3c"];
const OUTFITS = {
  she: [
    "skirt long_hair",
    "skirt bun",
    "long_hair",
    "robe bun",
    "coat long_hair hat",
    "bun glasses",
    "skirt long_hair glasses",
  ],
  he: ["coat", "beard", "moustache", "glasses", "coat hat", "bald beard", "cap"],
  they: ["", "coat", "glasses", "cap", "coat long_hair"],
};

/**
 * The colour of someone's clothes, which their name has too.
 * @param {Entity} entity
 * @param {number} index Their place in the cast.
 */
export function colourOf({ look }, index) {
  const round = Math.floor(index / COLOURS.length);
  return (
    look.colour ??
    `#${new Color(COLOURS[index % COLOURS.length]).offsetHSL(0.04 * round, 0, round % 2 ? 0.13 : 0).getHexString()}`
  );
}

/**
 * @param {Entity} entity
 * @param {number} index
 * @returns {Costume}
 */
export function costumeOf(entity, index) {
  const { id, look, pronouns } = entity;
  const outfits = OUTFITS[pronouns ?? "they"];
  return {
    colour: colourOf(entity, index),
    skin: look.skin ?? pickFor(SKINS, `${id} skin`),
    hair: look.hair ?? pickFor(HAIRS, `${id} hair`),
    trousers: pickFor(TROUSERS, `${id} trousers`),
    girth: (pronouns === "she" ? 0.9 : 1) + 0.16 * hashOf(`${id} girth`),
    wears: new Set(look.wears ?? outfits[index % outfits.length].split(" ").filter(Boolean)),
  };
}
