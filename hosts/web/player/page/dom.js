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
export function filler(container, draw) {
  let drawn = "";
  return (/** @type {T} */ data) => {
    const next = JSON.stringify([data]);
    if (next === drawn) return;
    drawn = next;
    container.replaceChildren(...draw(data).filter((child) => child !== false && child !== undefined));
  };
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
