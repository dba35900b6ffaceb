// The page as a screen: it shows a drama that runs elsewhere, and takes no input.

/** @import { Frame, Site } from "../types.js" */

import { socketOf, watch } from "../drama/remote.js";
import { Stage } from "../stage/stage.js";
import { element } from "./dom.js";
import { useWords, word } from "./words.js";

/** The height of the picture, in metres, unless the address says. */
const USUAL_HEIGHT = 2.2;

export class ScreenPage {
  /** @type {Stage | undefined} There is none until the drama answers. */
  stage;
  /** @type {((frame: Frame) => void)[]} */
  #listeners = [];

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

    watch(address, {
      onSet: (set) => {
        useWords(set.words);
        this.stage?.close();
        const cast = set.entities.filter(({ kinds }) => kinds.includes("character")).map(({ id }) => id);
        if (who !== null && !cast.includes(who)) {
          waiting.textContent = `\`on=${who}\` names no character. There are: ${cast.join(", ")}`;
          this.stage = undefined;
          return;
        }
        this.stage = new Stage(theatre, set, { models: site.models, framesASecond, lifeSize });
      },
      onFrame: (frame) => {
        waiting.hidden = Boolean(this.stage);
        this.stage?.show(frame);
        const text = frame.characters.find(({ id }) => id === who)?.speech?.text ?? "";
        if (subtitle.textContent !== text) subtitle.textContent = text;
        for (const listener of this.#listeners) listener(frame);
      },
      onLost: () => (waiting.hidden = false),
    });
  }

  /** @param {(frame: Frame) => void} listener */
  onFrame(listener) {
    this.#listeners.push(listener);
  }
}
