// The page as a screen: it shows a drama that runs elsewhere, and takes no input.

/** @import { Frame, Site, StageSet } from "../types.js" */

import { socketOf, watch } from "../drama/remote.js";
import { ofKind } from "../entities.js";
import { Stage } from "../stage/stage.js";
import { Voices } from "../voice/voices.js";
import { element } from "./dom.js";
import { useWords, word } from "./words.js";

/** The height of the picture, in metres, unless the address says. */
const USUAL_HEIGHT = 2.2;

export class ScreenPage {
  /** @type {Stage | undefined} There is none until the drama answers. */
  stage;

  /**
   * @param {{site: Site, query: URLSearchParams, framesASecond: number}} parts
   */
  constructor({ site, query, framesASecond }) {
    const address = socketOf(query.get("screen") ?? "");
    const theatre = element("section", { className: "theatre" });
    const subtitle = element("p", { className: "subtitle", role: "status" });
    const waiting = element("p", { className: "loading", role: "status" }, word("connecting"));
    document.body.className = "screen";
    document.body.replaceChildren(theatre, subtitle, waiting);
    const who = query.get("on");
    const lifeSize = who === null ? undefined : { who, height: Math.abs(Number(query.get("height"))) || USUAL_HEIGHT };
    const voices = Object.keys(site.sounds).length > 0 ? new Voices(site.sounds, () => this.stage) : undefined;

    watch(address, {
      onSet: (set) => {
        useWords(set.words);
        this.stage?.close();
        this.stage = undefined;
        waiting.textContent = word("connecting");
        try {
          if (who !== null) checkCharacter(set, who);
          this.stage = new Stage(theatre, set, { models: site.models, framesASecond, lifeSize });
        } catch (error) {
          // There is no such character, or no WebGL.
          waiting.textContent = /** @type {Error} */ (error).message;
        }
      },
      onFrame: (frame) => {
        waiting.hidden = Boolean(this.stage);
        this.stage?.show(frame);
        voices?.show(frame);
        const text = who === null ? "" : this.#subtitleOf(frame, who);
        if (subtitle.textContent !== text) subtitle.textContent = text;
      },
      onLost: () => (waiting.hidden = false),
    });
  }

  /**
   * The words of the character whom the screen is on, or else of anyone whose voice is heard.
   * @param {Frame} frame
   * @param {string} who
   */
  #subtitleOf({ characters }, who) {
    const own = characters.find(({ id }) => id === who)?.speech;
    const voiced = characters.find(({ id, speech }) => speech?.asset && this.stage?.cast.actor(id))?.speech;
    return (own ?? voiced)?.text ?? "";
  }
}

/**
 * @param {StageSet} set
 * @param {string} who
 */
function checkCharacter({ entities }, who) {
  const cast = ofKind(entities, "character").map(({ id }) => id);
  if (!cast.includes(who)) throw new Error(`\`on=${who}\` names no character. There are: ${cast.join(", ")}`);
}
