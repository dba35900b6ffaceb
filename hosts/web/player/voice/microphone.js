// Holding a key or a button to speak a command, where the browser has a recogniser.

/** @import { Game } from "../drama/game.js" */

import { element } from "../page/dom.js";
import { notify } from "../page/notices.js";
import { word } from "../page/words.js";

const GUESSES = 5;
/** These mean only that nothing was said. */
const SILENCES = ["no-speech", "aborted"];

/**
 * What is used of the Web Speech API's recogniser.
 * @typedef {object} Recogniser
 * @property {string} lang
 * @property {number} maxAlternatives
 * @property {() => void} start
 * @property {() => void} stop
 * @property {(event: {results: SpeechRecognitionResultList}) => void} onresult
 * @property {(event: {error: string}) => void} onerror
 * @property {() => void} onend
 */

/** @type {(new () => Recogniser) | undefined} */
const Recogniser = Reflect.get(globalThis, "SpeechRecognition") ?? Reflect.get(globalThis, "webkitSpeechRecognition");

export class Microphone {
  view = element(
    "button",
    { type: "button", className: "speak", title: word("speak_how"), ariaPressed: "false", hidden: !Recogniser },
    word("speak"),
  );
  /** @type {Recogniser | undefined} There is one from the press until its answer. */
  #recogniser;
  #game;
  #onChange;

  /**
   * @param {Game} game
   * @param {() => void} onChange Called when it begins to listen, and when it has finished.
   */
  constructor(game, onChange) {
    this.#game = game;
    this.#onChange = onChange;
    const { view } = this;
    view.onpointerdown = ({ pointerId, button }) => {
      view.setPointerCapture(pointerId);
      if (button === 0) this.#listen();
    };
    view.onlostpointercapture = () => this.#release();
    // On a phone a long press would bring up a menu.
    view.oncontextmenu = (event) => event.preventDefault();
    addEventListener("keydown", (event) => {
      if (event.code !== "Space" || !(event.ctrlKey || event.target === view) || !this.#isOffered) return;
      event.preventDefault();
      if (!event.repeat) this.#listen();
    });
    addEventListener("keyup", ({ code, key }) => (code === "Space" || key === "Control") && this.#release());
    addEventListener("blur", () => this.#release());
  }

  get isListening() {
    return this.#recogniser !== undefined;
  }

  /** It is not while the button is hidden, or behind a sheet. */
  get #isOffered() {
    return this.view.offsetParent !== null && !document.querySelector("dialog[open]");
  }

  #listen() {
    if (!Recogniser || this.#recogniser) return;
    const recogniser = new Recogniser();
    recogniser.lang = accent();
    recogniser.maxAlternatives = GUESSES;
    recogniser.onresult = ({ results }) => {
      const hypotheses = Array.from(results[0] ?? [], ({ transcript }) => transcript.trim()).filter(Boolean);
      if (hypotheses.length > 0) this.#game.attempt("hear", { hypotheses });
    };
    recogniser.onerror = ({ error }) => SILENCES.includes(error) || notify("cannot_hear");
    recogniser.onend = () => this.#use(undefined);
    recogniser.start();
    this.#use(recogniser);
  }

  #release() {
    this.#recogniser?.stop();
  }

  /** @param {Recogniser | undefined} recogniser */
  #use(recogniser) {
    this.#recogniser = recogniser;
    this.view.ariaPressed = String(this.isListening);
    this.#onChange();
  }
}

/** The page's language, in the player's own variety of it if their browser names one. */
function accent() {
  const { lang } = document.documentElement;
  return navigator.languages.find((theirs) => theirs.startsWith(`${lang}-`)) ?? lang;
}
