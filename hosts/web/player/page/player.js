// The page of someone who plays a story: the stage, the transcript and all that is round them.

/** @import { Game } from "../drama/game.js" */
/** @import { Site, StageSet, Update } from "../types.js" */
/** @import { Settings } from "./settings.js" */

import { ofKind } from "../entities.js";
import { colourOf } from "../stage/cast/wardrobe.js";
import { Stage } from "../stage/stage.js";
import { Microphone } from "../voice/microphone.js";
import { Voices } from "../voice/voices.js";
import { Deeds } from "./deeds.js";
import { button, checkbox, element } from "./dom.js";
import { openMenu } from "./menu.js";
import { notices, notify } from "./notices.js";
import { offers } from "./offers.js";
import { Prompt } from "./prompt.js";
import { changeSettings } from "./settings.js";
import { Sheet } from "./sheet.js";
import { Transcript } from "./transcript.js";
import { word } from "./words.js";

export class PlayerPage {
  /** @type {Stage | undefined} There is none in the text-only view. */
  stage;
  /** @type {(() => Node)[]} Each makes a row for the menu. */
  menuRows = [];
  #sheet = new Sheet(() => this.#setPace());
  #theatre = element("section", { className: "theatre" });
  #place = element("span", { className: "place" });
  #paused = element("span", { className: "paused" }, word("paused"));
  #skip = button(word("skip"), () => this.game.attempt("finish"), "skip");
  #switch = button(word("switch"), () => this.#deeds.typeCommand("switch"));
  #tools = element("nav", { className: "tools" });
  /** @type {Update | undefined} The latest update, with the latest panel. */
  #latest;
  /** The pace that was last sent, as JSON. */
  #pace = "";
  #site;
  #settings;
  #framesASecond;
  #deeds;
  #transcript;
  #microphone;

  /**
   * @param {{game: Game, site: Site, set: StageSet, settings: Settings, framesASecond: number}} parts
   */
  constructor({ game, site, set, settings, framesASecond }) {
    this.game = game;
    this.set = set;
    this.prompt = new Prompt(game, () => this.#setPace());
    this.#microphone = new Microphone(game, () => this.#setPace());
    this.prompt.view.append(this.#microphone.view);
    this.#site = site;
    this.#settings = settings;
    this.#framesASecond = framesASecond;
    this.#deeds = new Deeds(game, this.#sheet, set.entities);
    const cast = ofKind(set.entities, "character");
    this.#transcript = new Transcript(new Map(cast.map((who, index) => [who.name, colourOf(who, index)])));
    this.#layOut();

    game.onUpdate((update) => {
      this.#transcript.show(update);
      this.#show(update);
    });
    if (Object.keys(site.sounds).length > 0) this.#addVoices();
    document.addEventListener("visibilitychange", () => this.#setPace());
    this.#showOrHideStage();
    this.#setPace();
    // On a phone the focus would bring up the keyboard, and hide the stage.
    if (matchMedia("(pointer: fine)").matches) this.prompt.input.focus();
  }

  #layOut() {
    const { game, set } = this;
    const deeds = this.#deeds;
    this.#tools.append(
      button(word("nearby"), () => deeds.offerNearby()),
      button(word("journal"), () => deeds.showJournal()),
      ...["wait", "hint", "undo", "help"].map((name) => button(word(name), () => deeds.typeCommand(name))),
      this.#switch,
    );
    const heading = element("div", {}, element("h1", {}, set.title), this.#place);
    const menu = button(word("menu"), () => this.#openMenu());
    const header = element("header", { className: "marquee" }, heading, this.#paused, this.#skip, menu);
    const waiting = offers(game, () => this.prompt.input.focus());
    const script = element(
      "section",
      { className: "script" },
      this.#transcript.view,
      this.#transcript.more,
      waiting,
      this.prompt.view,
      this.#tools,
    );
    document.body.replaceChildren(element("main", {}, header, this.#theatre, script), this.#sheet.view, notices);
  }

  #addVoices() {
    const settings = this.#settings;
    const voices = new Voices(this.#site.sounds, () => this.stage);
    voices.mute(settings.isMuted);
    this.game.onUpdate(({ frame, events }) => voices.show(frame, events));
    const turn = (/** @type {boolean} */ isOn) => {
      changeSettings(settings, { isMuted: !isOn });
      voices.mute(!isOn);
    };
    this.menuRows.push(() => checkbox(word("sound"), !settings.isMuted, turn).label);
  }

  /** @param {Update} update */
  #show(update) {
    const { frame, panel, busy, running, ended } = update;
    const hadPlayer = this.#latest?.frame.who !== undefined;
    this.#latest = { ...update, panel: panel ?? this.#latest?.panel };
    const room = frame.characters.find(({ id }) => id === frame.who)?.room;
    this.#place.textContent = this.set.entities.find(({ id }) => id === room)?.name ?? "";
    this.#paused.hidden = running || ended || this.#settings.isByTurns;
    this.#skip.hidden = !busy;
    this.prompt.view.hidden = this.#tools.hidden = frame.who === undefined;
    if (panel) this.#switch.hidden = !panel.commands?.switch;
    document.body.dataset.turn = ended ? "ended" : busy ? "busy" : "yours";
    this.stage?.show(frame, panel);
    // Only an update tells whether the person is a player or an operator.
    if (!hadPlayer) this.#setPace();
  }

  /** Time holds while they type, speak or read a sheet. An operator takes no turns, so theirs always runs. */
  #setPace() {
    const { isTextOnly, isByTurns } = this.#settings;
    const isOperator = this.#latest !== undefined && this.#latest.frame.who === undefined;
    const pace = {
      isByTurns: isByTurns && !isOperator,
      isInstant: isTextOnly && isByTurns,
      isHeld: this.prompt.isTyping || this.#microphone.isListening || this.#sheet.view.open,
      isStopped: document.hidden,
    };
    if (JSON.stringify(pace) === this.#pace) return;
    this.#pace = JSON.stringify(pace);
    this.game.setPace(pace);
  }

  #showOrHideStage() {
    if (this.#settings.isTextOnly) {
      this.stage?.close();
      this.stage = undefined;
    } else if (!this.stage) {
      this.#openStage();
    }
    document.body.classList.toggle("text-only", !this.stage);
  }

  #openStage() {
    try {
      this.stage = new Stage(this.#theatre, this.set, {
        models: this.#site.models,
        framesASecond: this.#framesASecond,
      });
    } catch (error) {
      console.warn(error);
      Object.assign(this.#settings, { isTextOnly: true, isByTurns: true });
      return notify("no_stage");
    }
    this.stage.listen({
      onEntity: (id, near) => this.#deeds.offer(id, near, this.stage?.piledWith(id)),
      onRoom: (id) => this.#deeds.goTo(id),
      onFloor: ([x, y, z]) => {
        this.#transcript.follow();
        this.game.attempt("walk", { x, y, z });
      },
    });
    if (this.#latest) this.stage.show(this.#latest.frame, this.#latest.panel);
  }

  #openMenu() {
    const change = (/** @type {Partial<Settings>} */ changes) => {
      changeSettings(this.#settings, changes);
      this.#showOrHideStage();
      this.#setPace();
    };
    const { game, set, menuRows } = this;
    openMenu({ game, sheet: this.#sheet, title: set.title, settings: this.#settings, change, extras: menuRows });
  }
}
