// Each person's side and health on the map. Their side is a colour, and their health is a red ring that shrinks.

/** @import { Show, RosterEntry } from "../core/types.js" */
import { h } from "../core/dom.js";
import { capitalised, percent } from "../core/format.js";
import { lookUp } from "../core/store.js";

export const SIDE_COLOURS = { friendly: "#1f63b5", hostile: "#b3362b", civilian: "#1c7a52" };

/**
 * @param {Show} show
 * @param {string} id
 * @returns {RosterEntry}
 */
export function rosterEntryOf({ roster }, id) {
  return lookUp(roster, id) ?? { side: null, health: null };
}

/**
 * Such as `friendly, health 50%`.
 * @param {RosterEntry} entry
 */
export function inWords({ side, health }) {
  return [side, health === 0 ? "dead" : health !== null && `health ${percent(health)}`].filter(Boolean).join(", ");
}

/**
 * Whole for the unhurt, and part of a ring for the wounded. The dead have none, and are struck out.
 * @param {RosterEntry} entry
 * @param {number} r In pixels.
 */
export function healthRing({ health }, r) {
  if (health === null) return null;
  if (health === 0) return h("path", { key: "struck", class: "struck", d: `M${-r} ${r}L${r} ${-r}` });
  return h("circle", { key: "health", class: "health", r, pathLength: 1, "stroke-dasharray": `${health} 1` });
}

/** @param {Show} show */
export function rosterKey({ roster }) {
  const everyone = Object.values(roster);
  const sides = Object.entries(SIDE_COLOURS).filter(([side]) => everyone.some((each) => each.side === side));
  return (
    everyone.length > 0 &&
    h(
      "ul",
      { class: "roster-key", "aria-label": "Key to the map" },
      sides.map(([side, color]) => h("li", {}, h("span", { style: { color } }, "●"), capitalised(side))),
      everyone.some(({ health }) => health !== null) && h("li", {}, h("span", { class: "bad" }, "○"), "Health"),
    )
  );
}
