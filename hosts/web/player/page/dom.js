// Making elements. Strings only ever become text, so nothing in a story can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string | false | undefined)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [className]
 */
export function button(label, onclick, className = "") {
  return element("button", { type: "button", className, onclick }, label);
}

/**
 * Gives a function that fills a container from some data, but only if that has changed. Filling it needlessly would take
 * the focus from a button, and swallow a click that is half made.
 * @template T
 * @param {HTMLElement} container
 * @param {(data: T) => (Node | false | undefined)[]} draw
 */
export function redrawer(container, draw) {
  let drawn = "";
  return (/** @type {T} */ data) => {
    const next = JSON.stringify([data]);
    if (next === drawn) return;
    drawn = next;
    container.replaceChildren(...draw(data).filter((child) => child !== false && child !== undefined));
  };
}

/**
 * @param {string} text
 * @param {boolean} checked
 * @param {(isOn: boolean) => void} onChange
 */
export function checkbox(text, checked, onChange) {
  const input = element("input", { type: "checkbox", checked });
  input.onchange = () => onChange(input.checked);
  return { input, label: element("label", {}, input, text) };
}
