// Draws buttons and fields.

import { openSheet, type PlainSheet } from "../state";
import { type Attributes, type Child, HIDDEN, h } from "./dom";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  help: "M12 2.5a9.5 9.5 0 100 19 9.5 9.5 0 000-19zM9.2 9.4a2.9 2.9 0 115 1.9c-.9.9-2.2 1.2-2.2 2.5M12 17v.1",
  stats: "M5 20v-7M12 20V4M19 20V9",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  hint: "M9.5 18h5M10.5 21h3M12 3a6 6 0 00-3.6 10.8c.7.6 1.1 1.3 1.1 2.2h5c0-.9.4-1.6 1.1-2.2A6 6 0 0012 3z",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  look: "M10 3a7 7 0 100 14 7 7 0 000-14zM15 15l6 6",
  host: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  people:
    "M9 4.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2.5 20a6.5 5.5 0 0113 0M16 4.8a3.5 3.5 0 010 6.4M18.5 15.2a6 5.5 0 013 4.8",
  elsewhere: "M15 7V3H5v18h10v-4M10 12h11M18 9l3 3-3 3",
  erase: "M9 5h12v14H9l-6.5-7zM12 9.5l5 5M17 9.5l-5 5",
};

export const icon = (name: keyof typeof ICONS) =>
  h("svg", { class: "icon", viewBox: "0 0 24 24", ...HIDDEN }, h("path", { d: ICONS[name] }));

export const button = (attributes: Attributes, ...children: Child[]) =>
  h("button", { type: "button", ...attributes }, ...children);

export function iconButton(name: keyof typeof ICONS, label: string, attributes: Attributes) {
  return button({ class: "round", "aria-label": label, title: label, ...attributes }, icon(name));
}

export const captionedButton = (name: keyof typeof ICONS, label: string, attributes: Attributes) =>
  button({ class: "captioned", ...attributes }, icon(name), h("span", {}, label));

/** A right click, or on Android a long press, uses the pencil without picking it up. */
export const shortcut = (action: () => void) => (event: Event) => {
  event.preventDefault();
  action();
};

export const opens = (name: PlainSheet) => () => openSheet(name);

/** Draws a button that keeps its place while it cannot be used. */
export function lockable(label: string, onclick: () => void, { enabled }: { enabled: boolean }) {
  return button({ "aria-disabled": !enabled, onclick: enabled ? onclick : undefined }, label);
}

export function textField(label: string, change: (value: string) => void, attributes: Attributes) {
  const oninput = ({ target }: { target: HTMLInputElement }) => change(target.value);
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    h("input", { maxlength: 32, oninput, ...attributes }),
  );
}

/** @param value which may lie between two stops, in a race that a terminal opened */
export function stepper(
  label: string,
  value: number,
  stops: number[],
  change: (value: number) => void,
  text: (value: number) => string = String,
) {
  const step = (sign: "minus" | "plus", word: string, next: number | undefined) =>
    iconButton(sign, `${label}: ${word}`, {
      "aria-disabled": next === undefined,
      onclick: next === undefined ? undefined : () => change(next),
    });
  const less = stops.filter((stop) => stop < value).at(-1);
  const more = stops.find((stop) => stop > value);
  return h(
    "div",
    { class: "stepper", role: "group", "aria-label": label },
    h("span", {}, label),
    step("minus", "less", less),
    h("output", {}, text(value)),
    step("plus", "more", more),
  );
}

export function toggle(
  label: string,
  attributes: { checked: boolean; onchange: () => void; disabled?: boolean },
) {
  return h(
    "label",
    { class: "switch" },
    h("span", {}, label),
    h("input", { type: "checkbox", role: "switch", ...attributes }),
  );
}
