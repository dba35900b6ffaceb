// A sheet that lies over the page until it is answered or closed.

import { button, element } from "./dom.js";
import { word } from "./words.js";

export class Sheet {
  view = element("dialog", { className: "sheet" });
  #onChange;

  /** @param {() => void} onChange Called when it opens or closes. */
  constructor(onChange) {
    const { view } = this;
    view.onclose = onChange;
    // The contents fill the dialog, so a click whose target is the dialog was on its backdrop.
    view.addEventListener("click", ({ target }) => target === view && view.close());
    this.#onChange = onChange;
  }

  /**
   * @param {string} title
   * @param {(Node | false | undefined)[]} contents
   * @param {{x: number, y: number}} [near] Where it was asked for. Without this it is in the middle of the page.
   */
  open(title, contents, near) {
    const { view } = this;
    const close = button("×", () => view.close(), "close");
    close.ariaLabel = word("close");
    view.ariaLabel = title;
    view.replaceChildren(element("div", {}, element("h2", {}, title), ...contents, close));
    view.classList.toggle("pinned", Boolean(near));
    if (view.open) view.querySelector("button")?.focus();
    else view.showModal();
    // The browser works these out again if the window changes, as when a phone is turned.
    const within = (/** @type {number} */ at, /** @type {number} */ size) =>
      `clamp(8px, ${at}px, 100% - ${size + 8}px)`;
    view.style.left = near ? within(near.x + 12, view.offsetWidth) : "";
    view.style.top = near ? within(near.y - 20, view.offsetHeight) : "";
    this.#onChange();
  }

  /**
   * A button that closes the sheet and then does something.
   * @param {string} label
   * @param {() => unknown} then
   */
  option(label, then) {
    return button(label, () => {
      this.view.close();
      then();
    });
  }
}
