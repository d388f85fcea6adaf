// Screens are described with `h`, and `render` changes only the nodes that differ from the last description.
// So focus, scrolling and a screen reader's place all outlast a redraw.

/** `on…` are handlers, `--…` are CSS variables, and a new `key` makes a new node */
export type Attributes = Record<string, unknown>;

export interface View {
  tag: string;
  attributes: Attributes;
  children: Child[];
}

export type Child = View | string | false | null | undefined;

export interface Drawn {
  view: View | string;
  node: Node;
}

const SVG = "http://www.w3.org/2000/svg";

const drawn: WeakMap<Node, Drawn[]> = new WeakMap();

/** Strings become text nodes, so nothing that a player types is parsed as HTML. */
export const h = (tag: string, attributes: Attributes, ...children: Child[]): View => ({
  tag,
  attributes,
  children,
});

export const $ = (id: string) => document.getElementById(id);

export const classes = (...names: (string | false | null | undefined)[]) => names.filter(Boolean).join(" ");

export const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

export function render(parent: Element, children: Child[]) {
  const before = drawn.get(parent) ?? [];
  // A child that is left out keeps its position, so that those after it keep their nodes.
  const after = children.map((child, index) => draw(child || "", before[index]));
  drawn.set(parent, after);
  const nodes = after.map(({ node }) => node);
  const isUnchanged =
    nodes.length === before.length && nodes.every((node, index) => node === before[index].node);
  if (isUnchanged) return;
  // This goes by what is really there, since a browser's translation swaps text nodes for its own.
  for (const node of [...parent.childNodes]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function draw(view: View | string, old: Drawn | undefined): Drawn {
  if (typeof view === "string")
    return old?.view === view ? old : { view, node: document.createTextNode(view) };
  const { tag, attributes } = view;
  const oldView = typeof old?.view === "object" ? old.view : undefined;
  const isReused = oldView?.tag === tag && oldView.attributes.key === attributes.key;
  const node = isReused ? (old?.node as HTMLElement) : create(tag);
  const oldAttributes = isReused ? oldView.attributes : {};
  for (const name of Object.keys({ ...oldAttributes, ...attributes })) {
    if (name !== "key" && attributes[name] !== oldAttributes[name]) set(node, name, attributes[name]);
  }
  render(node, view.children);
  return { view, node };
}

const create = (tag: string) =>
  ["svg", "path"].includes(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);

function set(node: HTMLElement | SVGElement, name: string, value: unknown) {
  const isProperty = name.startsWith("on") || name === "value" || name === "checked";
  const isAbsent = value === undefined || (value === false && !name.startsWith("aria-"));
  if (name.startsWith("--")) node.style.setProperty(name, `${value ?? ""}`);
  else if (isProperty) Reflect.set(node, name, value ?? null);
  else if (isAbsent) node.removeAttribute(name);
  else node.setAttribute(name, `${value}`);
}

export const HIDDEN = { "aria-hidden": true };
