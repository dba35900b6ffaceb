// Everything that the player has been told.

/** @import { Paragraph, Update } from "../types.js" */

import { element } from "./dom.js";
import { word } from "./words.js";

/** Someone who has scrolled back further than this many pixels is reading, and is left there. */
const READING_BACK = 80;

export class Transcript {
  view = element("div", { className: "transcript", role: "log", ariaLabel: word("transcript"), tabIndex: 0 });
  #colours;
  #isFollowing = true;
  /** @type {HTMLElement | undefined} The first paragraph of the latest long answer, which is read from its top. */
  #readFrom;

  /** @param {Map<string, string>} colours Each speaker's, by name. */
  constructor(colours) {
    this.#colours = colours;
    const { view } = this;
    view.onscroll = () => {
      this.#isFollowing = view.scrollHeight - view.scrollTop - view.clientHeight < READING_BACK;
    };
    new ResizeObserver(() => this.#scroll()).observe(view);
  }

  /** @param {Update} update */
  show({ keep, paragraphs }) {
    const isResumed = keep === 0 && paragraphs.some(({ tone }) => tone === "command");
    while (this.view.children.length > keep) this.view.lastElementChild?.remove();
    if (paragraphs.length === 0) return;
    const added = paragraphs.map((paragraph) => this.#paragraph(paragraph));
    for (const paragraph of added) this.view.append(paragraph);
    this.#isFollowing ||= paragraphs.some(({ tone }) => tone === "command");
    this.#readFrom = isResumed ? undefined : added[0];
    this.#scroll();
  }

  #scroll() {
    if (this.#isFollowing)
      this.view.scrollTop = this.#readFrom ? this.#readFrom.offsetTop - 16 : this.view.scrollHeight;
  }

  /** @param {Paragraph} paragraph */
  #paragraph({ tone, text, speaker }) {
    if (tone === "heading") return element("h2", {}, text);
    if (!speaker || !text.startsWith(speaker)) return element("p", { className: tone }, text);
    const name = element("b", {}, speaker);
    name.style.setProperty("--colour", this.#colours.get(speaker) ?? "currentColor");
    return element("p", { className: tone }, name, text.slice(speaker.length));
  }
}
