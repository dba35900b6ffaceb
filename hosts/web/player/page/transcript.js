// Everything that the player has been told.

/** @import { Paragraph, Update } from "../types.js" */

import { element } from "./dom.js";
import { rowLabelsOf } from "./tables.js";
import { word } from "./words.js";

/** Someone who has scrolled back further than this many pixels is reading, and is left there. */
const READING_BACK = 80;
/** The height of a line of text, in pixels. */
const LINE_HEIGHT = 24;

export class Transcript {
  view = element("div", { className: "transcript", role: "log", ariaLabel: word("transcript"), tabIndex: 0 });
  /** Shows that there is more to read. The keyboard and a screen reader have no need of it. */
  more = element("button", { className: "more", tabIndex: -1, ariaHidden: "true", hidden: true }, "↓");
  #colours;
  #isFollowing = true;
  /** @type {HTMLElement | undefined} The first paragraph of the latest long answer, which is read from its top. */
  #readFrom;

  /** @param {Map<string, string>} colours Each speaker's, by name. */
  constructor(colours) {
    this.#colours = colours;
    const { view } = this;
    let height = 0;
    view.onscroll = () => {
      // A change of size, as when a phone's keyboard comes up, scrolls it too.
      if (view.clientHeight === height) this.#isFollowing = this.#unread() < READING_BACK;
      this.more.hidden = this.#unread() < LINE_HEIGHT;
    };
    this.more.onclick = () => view.scrollBy({ top: view.clientHeight - 2 * LINE_HEIGHT, behavior: "smooth" });
    new ResizeObserver(() => {
      height = view.clientHeight;
      this.#scroll();
    }).observe(view);
  }

  /** @param {Update} update */
  show({ keep, paragraphs }) {
    // A log that is sent whole, with commands in it, is a saved game's, and is shown at its end.
    const isResumed = keep === 0 && paragraphs.some(({ tone }) => tone === "command");
    // An opening that overflows is being read from its top, though nothing has scrolled.
    if (this.view.scrollTop === 0 && this.#unread() >= LINE_HEIGHT) this.#isFollowing = false;
    while (this.view.children.length > keep) this.view.lastElementChild?.remove();
    if (paragraphs.length === 0) return;
    const labels = rowLabelsOf(paragraphs);
    const added = paragraphs.map((paragraph) => this.#paragraph(paragraph, labels.get(paragraph)));
    for (const paragraph of added) this.view.append(paragraph);
    this.#isFollowing ||= paragraphs.some(({ tone }) => tone === "command");
    this.#readFrom = isResumed ? undefined : added[0];
    this.#scroll();
  }

  /** Brings whatever is told next into view, as a command does. */
  follow() {
    this.#isFollowing = true;
    this.#readFrom = undefined;
    this.#scroll();
  }

  #scroll() {
    const { view } = this;
    if (this.#isFollowing) view.scrollTop = this.#readFrom ? this.#readFrom.offsetTop - LINE_HEIGHT : view.scrollHeight;
    this.more.hidden = this.#unread() < LINE_HEIGHT;
  }

  /** How many pixels of it are below what is shown. */
  #unread() {
    return this.view.scrollHeight - this.view.scrollTop - this.view.clientHeight;
  }

  /**
   * @param {Paragraph} paragraph
   * @param {string} [label] What it begins with, if it is a row of a table.
   */
  #paragraph({ tone, text, speaker }, label) {
    if (label) return element("p", { className: "row" }, element("kbd", {}, label), text.slice(label.length));
    if (tone === "heading") return element("h2", {}, text);
    if (!speaker || !text.startsWith(speaker)) return element("p", { className: tone }, text);
    const name = element("b", {}, speaker);
    name.style.setProperty("--colour", this.#colours.get(speaker) ?? "currentColor");
    return element("p", { className: tone }, name, text.slice(speaker.length));
  }
}
