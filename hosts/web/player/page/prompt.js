// The line on which commands are typed.

/** @import { Game } from "../drama/game.js" */

import { element } from "./dom.js";
import { word } from "./words.js";

export class Prompt {
  input = element("input", {
    ariaLabel: word("command"),
    placeholder: word("prompt"),
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: false,
    enterKeyHint: "go",
    maxLength: 1_000,
  });
  view = element("form", { className: "prompt" }, this.input, element("button", { type: "submit" }, word("send")));
  /** @type {string[]} */
  #history = [];
  /** How far back in the history the line is. */
  #recalled = 0;
  /** @type {string[]} */
  #completions = [];
  #game;
  #onChange;

  /**
   * @param {Game} game
   * @param {() => void} onChange Called whenever the line changes.
   */
  constructor(game, onChange) {
    this.#game = game;
    this.#onChange = onChange;
    this.input.oninput = () => this.#changed();
    this.input.onkeydown = (event) => this.#press(event);
    this.view.onsubmit = (event) => {
      event.preventDefault();
      this.#enter();
    };
  }

  get isTyping() {
    return this.input.value !== "";
  }

  /** An empty line skips to the end of the turn. */
  #enter() {
    const text = this.input.value.trim();
    if (text) this.#history.push(text);
    this.#recalled = 0;
    this.#game.attempt(text ? "enter" : "finish", { text });
    this.#put("");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, isComposing } = event;
    // An input method, as for Japanese, needs these keys to choose among its own candidates.
    if (isComposing) return;
    if (key === "ArrowUp" || key === "ArrowDown") {
      this.#recalled = Math.max(0, Math.min(this.#history.length, this.#recalled + (key === "ArrowUp" ? 1 : -1)));
      this.#put(this.#history[this.#history.length - this.#recalled] ?? "");
    } else if (key === "Escape") {
      this.#put("");
    } else if (key === "Tab" && !event.shiftKey && this.#completions.length > 0) {
      // With none left, Tab moves the focus as usual.
      this.input.value = this.#completions.shift() ?? "";
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {string} text */
  #put(text) {
    this.input.value = text;
    this.#changed();
  }

  async #changed() {
    const text = this.input.value;
    this.#completions = [];
    this.#onChange();
    const found = text ? await this.#game.send("completions", { text }) : [];
    if (text === this.input.value) this.#completions = found;
  }
}
