// Describing elements as data, and changing the document to match. Elements that stay are kept, and with them focus,
// scrolling and half-typed text. A string only ever becomes a text node, so a story's words cannot be markup.

/**
 * Any attribute, and also: `key`, which tells siblings apart; `on...` handlers; `style`, as an object; `value` and
 * `checked`, which are set only when they change; and `after`, which is called with the element once the page is drawn.
 * @typedef {Record<string, unknown>} Attributes
 * @typedef {{tag: string, attributes: Attributes, children: (Spec | string)[]}} Spec
 * @typedef {Spec | string | false | null | undefined} Child
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Spec>} */
const drawn = new WeakMap();
/** @type {(() => void)[]} */
const afterwards = [];

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 * @returns {Spec}
 */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes, children: children.flat().filter(isShown) };
}

/**
 * The names that are given, for a `class` attribute.
 * @param {(string | false | null | undefined)[]} names
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * Makes an element's children match.
 * @param {Element} root
 * @param {Spec[]} specs
 */
export function render(root, specs) {
  arrange(root, specs);
  afterwards.splice(0).forEach((finish) => finish());
}

/**
 * @param {Element} parent
 * @param {(Spec | string)[]} specs
 */
function arrange(parent, specs) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const likeness = likenessOf(drawn.get(node) ?? "");
    const alike = spare.get(likeness) ?? [];
    alike.push(node);
    spare.set(likeness, alike);
  }
  const nodes = specs.map((spec) => spare.get(likenessOf(spec))?.shift() ?? create(parent, spec));
  [...spare.values()].flat().forEach((node) => node.remove());

  let place = parent.firstChild;
  nodes.forEach((node, index) => {
    if (node === place) place = node.nextSibling;
    else parent.insertBefore(node, place);
    patch(node, specs[index]);
  });
}

/**
 * @param {Child} child
 * @returns {child is Spec | string}
 */
function isShown(child) {
  return Boolean(child);
}

/** @param {Spec | string} spec */
function likenessOf(spec) {
  return typeof spec === "string" ? "" : `${spec.tag} ${spec.attributes.key ?? ""}`;
}

/**
 * @param {Element} parent
 * @param {Spec | string} spec
 */
function create(parent, spec) {
  if (typeof spec === "string") return document.createTextNode(spec);
  const isDrawing = spec.tag === "svg" || parent.namespaceURI === SVG;
  return isDrawing ? document.createElementNS(SVG, spec.tag) : document.createElement(spec.tag);
}

/**
 * @param {Node} node
 * @param {Spec | string} spec
 */
function patch(node, spec) {
  if (typeof spec === "string") {
    if (node.nodeValue !== spec) node.nodeValue = spec;
    return;
  }
  const [element, old] = [/** @type {HTMLElement} */ (node), drawn.get(node)];
  if (old === spec) return;
  drawn.set(node, spec);
  // A list's value can be set only once it has its options.
  arrange(element, spec.children);
  for (const name of Object.keys({ ...old?.attributes, ...spec.attributes })) {
    if (spec.attributes[name] !== old?.attributes[name]) set(element, name, spec.attributes[name]);
  }
  const { after } = spec.attributes;
  if (typeof after === "function") afterwards.push(() => after(element));
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 */
function set(element, name, value) {
  if (name === "key" || name === "after") return;
  if (name.startsWith("on")) {
    // A handler's result is dropped, because `false` would cancel the event: a Tab, for one.
    Reflect.set(element, name, typeof value === "function" ? (/** @type {Event} */ event) => void value(event) : null);
  } else if (name === "value" || name === "checked") {
    Reflect.set(element, name, value ?? null);
  } else if (name === "style") {
    Object.entries(value ?? {}).forEach(([property, setting]) => element.style.setProperty(property, setting));
  } else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, String(value));
  }
}
