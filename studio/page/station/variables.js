// The Variables tab: reading and setting the story's variables, and raising its signals.

/** @import { Show } from "../core/types.js" */
import { attempt, confirmIf, confirmIfErasing } from "../core/actions.js";
import { h } from "../core/dom.js";
import { plain } from "../core/format.js";
import { fieldOf, section } from "../core/widgets.js";

/** @param {Show} show */
export function variablesPanel(show) {
  const { variables, signals } = show.story;
  const variable = (/** @type {{name: string, type: string}} */ { name, type }) =>
    h("label", { key: name }, h("code", {}, name), field(name, type, show.state.variables[name]));
  const signal = (/** @type {string} */ name) => {
    const label = `Raise ${name}`;
    const isDrastic = show.setup.signals_to_confirm.includes(name);
    const onclick = () => confirmIfErasing(() => confirmIf(isDrastic, label, () => attempt("signal", { name })));
    return h("button", { key: name, class: isDrastic && "drastic", onclick }, label);
  };
  return h(
    "div",
    { class: "sheet" },
    variables.length > 0 && section("Variables", h("div", { class: "variables" }, variables.map(variable))),
    signals.length > 0 && section("Signals", h("div", { class: "signals" }, signals.map(signal))),
  );
}

/**
 * @param {string} name
 * @param {string} type
 * @param {import("../core/types.js").Value} value
 */
function field(name, type, value) {
  const onchange = (/** @type {Event} */ event) => {
    const input = fieldOf(event);
    const number = input.value.trim() === "" ? NaN : Number(input.value);
    const given =
      type === "truth" ? input.checked : type === "number" && Number.isFinite(number) ? number : input.value.trim();
    // The play may have used up the value at once, and then no frame would change what the field shows.
    if (type === "truth") input.checked = value === true;
    else input.value = plain(value);
    confirmIfErasing(() => attempt("set", { name, value: given }));
  };
  return h(
    "input",
    type === "truth" ? { type: "checkbox", checked: value === true, onchange } : { value: plain(value), onchange },
  );
}
