// The rooms and doors that are known, with the storeys above cut away.

/** @import { Texture, Vector3 } from "three" */
/** @import { Frame, StageSet } from "../../types.js" */
/** @import { Bounds } from "./grid.js" */

import { Color, Group } from "three";
import { ofKind } from "../../entities.js";
import { decorOf, patternOf } from "./decor.js";
import { Door } from "./door.js";
import { Grid, NO_ROOM, STOREY } from "./grid.js";
import { HORIZON, Room } from "./room.js";

/** How bright a room is, as a share of its light, if it is only seen into, never entered, or on a storey below. */
const NEXT_DOOR = 0.6;
const UNVISITED = 0.6;
const DOWNSTAIRS = 0.45;
/** The tints of a room that is dark, of one that is lit, and of one that is out of sight. */
const DARK = new Color("#6672a8");
const LIT = new Color("#ffffff");
const UNSEEN = new Color("#757a9e");

export class House {
  group = new Group();
  /** @type {Map<string, Room>} */
  rooms = new Map();
  /** @type {Door[]} */
  doors;
  /** The height of the floor of the storey that is shown. */
  level = 0;
  #isCutAway;

  /**
   * @param {StageSet} set
   * @param {boolean} isCutAway Otherwise it is seen from inside, and every wall is whole.
   */
  constructor(set, isCutAway) {
    const grid = (this.grid = new Grid(set));
    this.#isCutAway = isCutAway;
    /** @type {Record<string, Texture>} */
    const patterns = {};
    const between = { id: NO_ROOM, name: "", words: [], kinds: [], footprint: [], look: { floor: "stone" } };
    for (const [index, entity] of [...ofKind(set.entities, "room"), between].entries()) {
      const bounds = grid.bounds.get(entity.id);
      const decor = decorOf(entity, index);
      const pattern = (patterns[decor.floor] ??= patternOf(decor.floor));
      if (bounds) this.rooms.set(entity.id, new Room({ id: entity.id, bounds, decor, pattern, grid, isCutAway }));
    }
    const doors = ofKind(set.entities, "door").filter(({ footprint }) => footprint.length > 0);
    this.doors = doors.map((entity) => new Door(entity, grid, this.rooms));
    for (const part of [...this.rooms.values(), ...this.doors]) this.group.add(part.group);
  }

  /**
   * @param {Frame} frame
   * @param {Room | undefined} here The room that the camera is on.
   * @param {Vector3} target
   */
  show(frame, here, target) {
    this.level = here?.bounds.level ?? this.level;
    for (const room of this.rooms.values()) room.group.visible = false;
    for (const { id, visited, light } of [...frame.rooms, { id: NO_ROOM, visited: true, light: 1 }]) {
      const room = this.rooms.get(id);
      if (!room || (room.bounds.level > this.level + STOREY && this.#isCutAway)) continue;
      const isBelow = room.bounds.level < this.level - STOREY;
      room.group.visible = true;
      room.tint.copy(tintOf(light));
      if (isBelow) room.tint.multiplyScalar(DOWNSTAIRS);
      else if (room !== here && light !== undefined) room.tint.multiplyScalar(NEXT_DOOR);
      else if (room !== here && !visited) room.tint.multiplyScalar(UNVISITED);
      room.isRaised =
        !this.#isCutAway || room === here || isBelow || (visited && !(here && wouldHide(room.bounds, here.bounds)));
      room.buildAround(target);
    }
    const seen = new Map(frame.doors.map(({ id, open }) => [id, open]));
    for (const door of this.doors) {
      door.isOpen = seen.get(door.id) ?? door.isOpen;
      door.group.visible =
        door.rooms.some((room) => room.group.visible) && door.group.position.distanceTo(target) < HORIZON;
    }
  }

  /** @param {number} seconds */
  animate(seconds) {
    for (const part of [...this.rooms.values(), ...this.doors]) if (part.group.visible) part.animate(seconds);
  }

  /**
   * What the colours of whatever is in a room are to be multiplied by.
   * @param {string | undefined} room
   */
  tintIn(room) {
    return this.rooms.get(room ?? "")?.tint ?? LIT;
  }

  /**
   * Whether something at a height, in a room, is in the part of the house that is drawn.
   * @param {string | undefined} room
   * @param {number} z
   */
  shows(room, z) {
    return (this.rooms.get(room ?? "")?.group.visible ?? true) || z < this.level + STOREY + 1;
  }
}

/**
 * Whether a room's back walls would stand between the camera and another room.
 * @param {Bounds} room
 * @param {Bounds} other
 */
function wouldHide(room, other) {
  const reach = 3.5;
  return (
    room.east > other.west &&
    room.south > other.north &&
    room.west < other.east + reach &&
    room.north < other.south + reach
  );
}

/**
 * What the colours of a room, and of all in it, are multiplied by.
 * @param {number | undefined} light From 0 to 1, if the room is in view.
 */
function tintOf(light) {
  return light === undefined ? UNSEEN.clone() : DARK.clone().lerp(LIT, Math.max(0, Math.min(1, light)) ** 0.8);
}
