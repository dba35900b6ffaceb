// Messages from the page itself, such as that the game is not being kept.

import { button, element } from "./dom.js";
import { word } from "./words.js";

export const notices = element("div", { className: "notices", role: "alert" });
const given = new Set();

/**
 * Shows a phrase until it is closed. None is shown twice.
 * @param {string} phrase
 * @param {Node[]} more
 */
export function notify(phrase, ...more) {
  if (given.has(phrase)) return;
  given.add(phrase);
  const close = button(word("close"), () => notice.remove());
  const notice = element("div", { className: "notice" }, element("p", {}, word(phrase)), ...more, close);
  document.body.append(notices);
  notices.append(notice);
}
