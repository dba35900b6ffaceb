// What waits for an answer under the transcript: a dialogue's choices, a host's thoughts, or an operator's controls.

/** @import { Game } from "../drama/game.js" */
/** @import { Panel, Update } from "../types.js" */

import { button, element, redrawer } from "./dom.js";
import { word } from "./words.js";

/** A group with more controls than this begins folded. */
const LONG_GROUP = 12;

/**
 * @param {Game} game
 * @param {() => void} onEmptied Called when the button that had the focus has gone.
 */
export function offers(game, onEmptied) {
  const choices = element("div", {
    className: "choices",
    role: "group",
    ariaLabel: word("choices"),
    ariaLive: "polite",
  });
  const thoughts = element("div", { className: "choices" });
  const title = element("h2");
  const anxiety = element("meter", { max: 1, low: 0.5, high: 0.75, optimum: 0, ariaLabel: word("anxiety") });
  const mind = element(
    "section",
    { className: "mind" },
    element("header", {}, title, word("anxiety"), anxiety),
    thoughts,
  );
  const controls = element("div", { className: "controls", role: "group", ariaLabel: word("controls") });
  const ending = element(
    "div",
    { className: "ending" },
    button(word("restart"), () => game.restart(), "primary"),
  );
  const view = element("div", { className: "offers" }, choices, mind, controls, ending);
  mind.hidden = ending.hidden = true;

  const showChoices = redrawer(choices, (/** @type {NonNullable<Panel["choices"]>} */ all) =>
    all.map(
      ({ text, available }, index) =>
        available && numbered(index + 1, text, () => game.attempt("choose", { number: index + 1 })),
    ),
  );
  const showThoughts = redrawer(thoughts, (/** @type {NonNullable<Panel["mind"]>["thoughts"]} */ all) =>
    all.map(({ text, can_tip }, index) => {
      const thought = numbered(index + 1, text, () => game.attempt("enter", { text: String(index + 1) }));
      thought.classList.toggle("fixed", !can_tip);
      return thought;
    }),
  );
  const showControls = redrawer(controls, (/** @type {NonNullable<Panel["controls"]>} */ all) =>
    [...new Set(all.map(({ group }) => group))].map((name) => {
      const group = all.filter((control) => control.group === name);
      const buttons = group.map(({ id, label }) => button(label, () => game.attempt("control", { id })));
      return element(
        "details",
        { open: group.length <= LONG_GROUP },
        element("summary", {}, name || word("controls")),
        ...buttons,
      );
    }),
  );

  game.onUpdate((/** @type {Update} */ { panel, ended }) => {
    ending.hidden = !ended;
    if (!panel) return;
    const hadFocus = view.contains(document.activeElement) && document.activeElement?.matches(":focus-visible");
    showChoices(ended ? [] : (panel.choices ?? []));
    showThoughts(panel.mind?.thoughts ?? []);
    showControls(ended ? [] : (panel.controls ?? []));
    mind.hidden = ended || !panel.mind;
    title.textContent = panel.mind?.title ?? "";
    anxiety.value = panel.mind?.anxiety ?? 0;
    if (hadFocus && !view.contains(document.activeElement)) onEmptied();
  });
  return view;
}

/**
 * @param {number} number What can be typed for it.
 * @param {string} text
 * @param {() => void} onclick
 */
function numbered(number, text, onclick) {
  return element(
    "button",
    { type: "button", onclick },
    element("kbd", {}, String(number)),
    " ",
    element("span", {}, text),
  );
}
