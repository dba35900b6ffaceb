// The sheets of what a player can do and has learned.

/** @import { Game } from "../drama/game.js" */
/** @import { Entity, Panel } from "../types.js" */
/** @import { Sheet } from "./sheet.js" */

import { button, element } from "./dom.js";
import { word } from "./words.js";

export class Deeds {
  /** @type {Panel} */
  #panel = {};
  #game;
  #sheet;
  #entities;

  /**
   * @param {Game} game
   * @param {Sheet} sheet
   * @param {Entity[]} entities
   */
  constructor(game, sheet, entities) {
    this.#game = game;
    this.#sheet = sheet;
    this.#entities = new Map(entities.map((entity) => [entity.id, entity]));
    game.onUpdate(({ panel }) => (this.#panel = panel ?? this.#panel));
  }

  /**
   * Offers all that can be done with someone or something.
   * @param {string} id
   * @param {{x: number, y: number}} [near]
   * @param {string[]} [others] Things that are too close to it for a finger to tell apart.
   */
  offer(id, near, others = []) {
    const options = this.#options((roles) => roles.includes(id));
    const contents = options.length > 0 ? options : [element("p", {}, word("nothing_to_do"))];
    const chips = others.map((other) => button(this.#nameOf(other), () => this.offer(other, near)));
    this.#sheet.open(
      this.#nameOf(id),
      [element("div", { className: "list" }, ...contents), group("nearby", chips)],
      near,
    );
  }

  /**
   * Goes to a room by the story's own verb or, if it has none, walks there.
   * @param {string} room
   */
  goTo(room) {
    const going = this.#panel.deeds?.find(
      ({ act }) => act.verb === "go" && Object.values(act.roles ?? {}).includes(room),
    );
    const [x, y, z] = this.#entities.get(room)?.starts ?? [];
    return going ? this.#game.attempt("act", { act: going.act }) : this.#game.attempt("walk", { x, y, z });
  }

  /** Offers everything that a click on the stage could reach, for those who have no pointer or no stage. */
  offerNearby() {
    const { exits = [], nearby = [] } = this.#panel;
    this.#sheet.open(word("nearby"), [
      group(
        "in_sight",
        nearby.map((id) => button(this.#nameOf(id), () => this.offer(id))),
      ),
      group(
        "exits",
        exits.map(({ room: id }) => this.#sheet.option(this.#nameOf(id), () => this.goTo(id))),
      ),
      group(
        "deeds",
        this.#options((roles) => roles.length === 0),
      ),
    ]);
  }

  showJournal() {
    const entries = (this.#panel.journal ?? []).map(({ fact, source }) =>
      element("li", {}, fact, element("small", {}, source)),
    );
    const journal = element("ul", { className: "journal" }, ...entries.reverse());
    this.#sheet.open(word("journal"), [entries.length > 0 ? journal : element("p", {}, word("journal_empty"))]);
  }

  /**
   * Types one of the commands that every story has, in the story's word for it.
   * @param {string} name
   */
  typeCommand(name) {
    return this.#game.attempt("enter", { text: this.#panel.commands?.[name] ?? name });
  }

  /**
   * A button for each deed that suits.
   * @param {(roles: string[]) => boolean} suits Given the ids of whoever and whatever the deed involves.
   */
  #options(suits) {
    const deeds = (this.#panel.deeds ?? []).filter(({ act }) => suits(Object.values(act.roles ?? {})));
    return deeds.map(({ words, act }) => this.#sheet.option(words, () => this.#game.attempt("act", { act })));
  }

  /** @param {string} id */
  #nameOf(id) {
    return this.#entities.get(id)?.name ?? id;
  }
}

/**
 * Some buttons under a heading, if there are any.
 * @param {string} phrase
 * @param {Node[]} buttons
 */
function group(phrase, buttons) {
  return buttons.length > 0 && element("section", { className: "chips" }, element("h3", {}, word(phrase)), ...buttons);
}
