// The side panel, and the tabs that choose what it shows.

/** @import { Show } from "../core/types.js" */
import { castPanel } from "../cast/panel.js";
import { h } from "../core/dom.js";
import { ui, update } from "../core/store.js";
import { plotPanel } from "../plot/panel.js";
import { stationPanel } from "../station/panel.js";
import { variablesPanel } from "../station/variables.js";

/** @param {Show} show */
function tabsFor({ story }) {
  return [
    { name: "Operator", panel: stationPanel, applies: story.controls.length + story.hosted.length > 0 },
    { name: "Plot", panel: plotPanel, applies: true },
    { name: "Cast", panel: castPanel, applies: true },
    { name: "Variables", panel: variablesPanel, applies: story.variables.length + story.signals.length > 0 },
  ].filter(({ applies }) => applies);
}

/** @param {Show} show */
export function sidePanel(show) {
  const tabs = tabsFor(show);
  const usual = show.state.players.length > 0 ? "Plot" : tabs[0].name;
  const open = tabs.find(({ name }) => name === ui.tab) ?? tabs.find(({ name }) => name === usual) ?? tabs[0];

  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way) return;
    const { name } = tabs[(tabs.indexOf(open) + way + tabs.length) % tabs.length];
    update({ tab: name });
    document.getElementById(`tab-${name}`)?.focus();
  };
  const tab = (/** @type {{name: string}} */ { name }) => {
    const isOpen = name === open.name;
    const attributes = {
      key: name,
      id: `tab-${name}`,
      role: "tab",
      "aria-selected": isOpen,
      tabindex: isOpen ? 0 : -1,
    };
    return h("button", { ...attributes, onclick: () => update({ tab: name }) }, name);
  };
  return h(
    "aside",
    { class: "card" },
    h("div", { role: "tablist", onkeydown }, tabs.map(tab)),
    h("div", { key: open.name, role: "tabpanel", "aria-labelledby": `tab-${open.name}` }, open.panel(show)),
  );
}
