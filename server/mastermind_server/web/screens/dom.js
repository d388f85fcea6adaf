// Screens are described with `h`, and `render` changes only the nodes that differ from the last description.
// So focus, scrolling and a screen reader's place all outlast a redraw.

/**
 * @typedef {Record<string, unknown>} Attributes
 *   `on…` are handlers, `--…` are CSS variables, and a new `key` makes a new node
 * @typedef {{tag: string, attributes: Attributes, children: Child[]}} View
 * @typedef {View | string | false | null | undefined} Child
 * @typedef {{view: View | string, node: Node}} Drawn
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Drawn[]>} */
const drawn = new WeakMap();

/**
 * Strings become text nodes, so nothing that a player types is parsed as HTML.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {View}
 */
export const h = (tag, attributes, ...children) => ({ tag, attributes, children });

/** @param {string} id */
export const $ = (id) => document.getElementById(id);

/** @param {(string | false | null | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @template T @param {number} count @param {(index: number) => T} make */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @param {Element} parent @param {Child[]} children */
export function render(parent, children) {
  const before = drawn.get(parent) ?? [];
  // A child that is left out keeps its position, so that those after it keep their nodes.
  const after = children.map((child, index) => draw(child || "", before[index]));
  drawn.set(parent, after);
  const nodes = after.map(({ node }) => node);
  if (nodes.length === before.length && nodes.every((node, index) => node === before[index].node)) return;
  // This goes by what is really there, since a browser's translation swaps text nodes for its own.
  for (const node of [...parent.childNodes]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {View | string} view @param {Drawn | undefined} old @returns {Drawn} */
function draw(view, old) {
  if (typeof view === "string")
    return old?.view === view ? old : { view, node: document.createTextNode(view) };
  const { tag, attributes } = view;
  const was =
    typeof old?.view === "object" && old.view.tag === tag && old.view.attributes.key === attributes.key
      ? old.view
      : null;
  const node = was ? /** @type {HTMLElement} */ (old?.node) : create(tag);
  for (const name of Object.keys({ ...was?.attributes, ...attributes })) {
    if (name !== "key" && attributes[name] !== was?.attributes[name]) set(node, name, attributes[name]);
  }
  render(node, view.children);
  return { view, node };
}

/** @param {string} tag */
const create = (tag) =>
  ["svg", "path"].includes(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);

/** @param {HTMLElement | SVGElement} node @param {string} name @param {unknown} value */
function set(node, name, value) {
  if (name.startsWith("--")) node.style.setProperty(name, `${value ?? ""}`);
  else if (name.startsWith("on") || name === "value" || name === "checked")
    Reflect.set(node, name, value ?? null);
  else if (value === undefined || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, `${value}`);
}
