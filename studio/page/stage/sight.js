// What the stage shows: which storey, and whether everything on it or only what the player knows.

/** @import { Character, Show } from "../core/types.js" */
import { detail } from "../core/details.js";
import { playerOf, ui } from "../core/store.js";

/**
 * @typedef {object} Sight
 * @property {number} layer
 * @property {string | undefined} witness The player through whose eyes it is, if any.
 * @property {(id: string) => boolean} sees Whether it is in sight now.
 * @property {(id: string, room?: ?string) => boolean} knows Whether it has been seen, and last in this room if one is given.
 * @property {(overlay: string) => boolean} draws
 */

/**
 * @param {Show} show
 * @returns {Sight}
 */
export function sightOf(show) {
  const player = playerOf(show);
  const followed = show.state.characters.find(
    ({ id }) => id === ((ui.tab === "Cast" && !ui.seesAsPlayer && ui.character) || player),
  );
  const layer = Math.min(ui.layer ?? followed?.layer ?? 0, show.story.map.layers.length - 1);
  const draws = (/** @type {string} */ overlay) => !ui.hiddenOverlays.includes(overlay);
  if (show.seat?.who) return { layer, witness: undefined, ...traineesSight(show, show.seat.who), draws };
  if (!ui.seesAsPlayer || player === undefined)
    return { layer, witness: undefined, sees: () => true, knows: () => true, draws };

  const known = new Map(detail("view", { who: player })?.known.map((entity) => [entity.id, entity]));
  const sees = (/** @type {string} */ id) => id === player || Boolean(known.get(id)?.in_sight);
  return {
    layer,
    witness: player,
    sees,
    knows(id, room) {
      // A player can name any room, but has seen only what they can place.
      const seenIn = known.get(id)?.room ?? null;
      return sees(id) || (seenIn !== null && (room === undefined || room === seenIn));
    },
    draws: (overlay) => draws(overlay) && overlay !== "Zones",
  };
}

/**
 * A trainee is sent only what is in sight, and the rooms that they have been in.
 * @param {Show} show
 * @param {string} player
 */
function traineesSight({ state: { characters, things, doors, rooms } }, player) {
  const inSight = new Set([...characters, ...things, ...doors].map(({ id }) => id));
  const sees = (/** @type {string} */ id) =>
    inSight.has(id) || characters.find((who) => who.id === player)?.room === id;
  return { sees, knows: (/** @type {string} */ id) => sees(id) || rooms.some((room) => room.id === id) };
}

/**
 * The characters who are drawn, with one who is being dragged under the pointer.
 * @param {Show} show
 * @param {Sight} sight
 * @returns {Character[]}
 */
export function onStage({ state }, { layer, sees }) {
  const here = state.characters.filter((who) => who.layer === layer && sees(who.id));
  return here.map((who) => (who.id === ui.dragged?.id ? { ...who, ...ui.dragged } : who));
}
