// Draws the pieces that several screens use.

import { COLOURS } from "../model/rules.js";
import { minutes } from "../model/words.js";
import { remember } from "../seat/saved.js";
import { goHome } from "../seat/session.js";
import { closeSheet, update } from "../state.js";
import { classes, h, times } from "./dom.js";

/**
 * @import {Row, Rules} from "../model/protocol.js"
 * @import {Sheet, State} from "../state.js"
 * @import {Attributes, Child} from "./dom.js"
 */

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
  host: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  erase: "M9 5h12v14H9l-6.5-7zM12 9.5l5 5M17 9.5l-5 5",
};

export const LOW_CLOCK = 10;

export const HIDDEN = { "aria-hidden": true };

/** @param {keyof ICONS} name */
export const icon = (name) =>
  h("svg", { class: "icon", viewBox: "0 0 24 24", ...HIDDEN }, h("path", { d: ICONS[name] }));

/** @param {Attributes} attributes @param {Child[]} children */
export const button = (attributes, ...children) =>
  h("button", { type: "button", ...attributes }, ...children);

/** @param {keyof ICONS} name @param {string} label @param {Attributes} attributes */
export function iconButton(name, label, attributes) {
  return button({ class: "round", "aria-label": label, title: label, ...attributes }, icon(name));
}

/** @param {keyof ICONS} name @param {string} label @param {Attributes} attributes */
export const captionedButton = (name, label, attributes) =>
  button({ class: "captioned", ...attributes }, icon(name), h("span", {}, label));

/**
 * A right click, or on Android a long press, uses the pencil without picking it up.
 * @param {() => void} action
 */
export const shortcut = (action) => (/** @type {Event} */ event) => {
  event.preventDefault();
  action();
};

/** @param {Sheet | null} sheet */
export const opens = (sheet) => () => update({ sheet });

/** @param {string} label @param {Sheet} sheet @param {boolean} open */
export const control = (label, sheet, open) =>
  button({ "aria-disabled": !open, onclick: open ? opens(sheet) : undefined }, label);

/**
 * Colour letters keep their own colour, and other symbols take those that are left.
 * @param {string} symbol
 * @param {string} symbols
 */
export function colour(symbol, symbols) {
  const spare = Object.entries(COLOURS).flatMap(([letter, name]) => (symbols.includes(letter) ? [] : name));
  const unnamed = [...symbols].filter((each) => !COLOURS[each]);
  return COLOURS[symbol] ?? [...spare, "pink", "brown"][unnamed.indexOf(symbol)];
}

/** @param {string} symbol @param {string} symbols @param {Attributes & {class?: string}} attributes */
export function peg(symbol, symbols, attributes = {}, tag = "span") {
  return h(
    tag,
    { translate: "no", ...attributes, class: classes("peg", colour(symbol, symbols), attributes.class) },
    symbol,
  );
}

/** @param {string} code @param {string} symbols */
export const pegs = (code, symbols) =>
  h("span", { class: "pegs", ...HIDDEN }, ...[...code].map((symbol) => peg(symbol, symbols)));

export const pulse = () => h("div", { class: "pulse" }, pegs("rygb", "rygb"));

/** @param {number | undefined} seconds */
export function clock(seconds) {
  if (seconds === undefined) return null;
  return h(
    "span",
    { class: classes("clock", seconds <= LOW_CLOCK && "low"), role: "timer" },
    minutes(seconds),
  );
}

/** @param {"exact" | "misplaced" | "none"} kind */
export const mark = (kind) => h("i", { class: `mark ${kind}`, ...HIDDEN });

/** @param {string} exact @param {string} misplaced @param {Attributes} attributes */
export const legend = (exact, misplaced, attributes = {}) =>
  h(
    "div",
    { class: "legend soft", ...attributes },
    h("span", {}, mark("exact"), exact),
    h("span", {}, mark("misplaced"), misplaced),
  );

/** @param {number} count @param {Omit<Row, "code">} row */
export function marks(count, row) {
  const { exact = 0, misplaced = 0 } = row ?? {};
  const each = times(count, (index) =>
    mark(index < exact ? "exact" : index < exact + misplaced ? "misplaced" : "none"),
  );
  return h("span", { class: classes("marks", row && "played"), "--half": Math.ceil(count / 2) }, ...each);
}

/**
 * Names the secret's row, in the room that other rows have for their marks.
 * @param {number} count of pegs
 */
export const secretLabel = (count) =>
  h(
    "span",
    { class: "marks", "--half": Math.ceil(count / 2), ...HIDDEN },
    h("span", { class: "tag" }, "secret"),
  );

/** @param {Rules} rules */
export const markStyle = ({ preset }) => `${preset}-marks`;

/** @param {State} state @param {Child} left @param {Child[]} right */
export function bar({ offline, screen, race }, left, ...right) {
  const { match, challenge, players } = screen.name === "game" ? screen.game : {};
  let title = challenge ? `${players?.breaker.name}’s try` : "Mastermind";
  if (match && match.games > 1) title = `${race ? "Round" : "Game"} ${match.number} of ${match.games}`;
  const logo = h("img", { src: "icon.svg", alt: "", width: 28, height: 28 });
  return h(
    "div",
    { class: "bar" },
    left,
    h("h1", {}, logo, h("span", {}, title)),
    h("p", { id: "offline", role: "status" }, offline && "Reconnecting…"),
    ...right,
    race?.hosting && iconButton("host", "Host’s controls", { id: "host", onclick: opens("host") }),
    iconButton("help", "How to play", { onclick: opens("help") }),
  );
}

/** @param {() => void} onclick */
export const leaveButton = (onclick) => iconButton("back", "Leave", { id: "leave", onclick });

export const homeButton = () => leaveButton(() => goHome());

/**
 * Shows the first few items, and folds the rest away under a label.
 * @param {Child[]} items
 * @param {number} few
 * @param {string} label
 */
export function folded(items, few, label) {
  const rest = items.slice(few);
  const summary = h("summary", {}, `${label} (${rest.length})`);
  return [...items.slice(0, few), rest.length > 0 && h("details", { class: "more" }, summary, ...rest)];
}

/** @param {string} text */
export const heading = (text) => h("h2", { id: "heading", tabindex: -1 }, text);

/** @param {State} state */
export const trouble = (state) => h("p", { id: "trouble", role: "alert" }, state.trouble);

/** @param {string} title */
export function sheetHead(title) {
  return h(
    "div",
    { class: "sheet-head" },
    h("h2", { id: "sheet-title" }, title),
    iconButton("close", "Close", { onclick: closeSheet }),
  );
}

/** @param {string} label @param {(value: string) => void} change @param {Attributes} attributes */
export function textField(label, change, attributes) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => change(target.value);
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    h("input", { maxlength: 32, oninput, ...attributes }),
  );
}

/**
 * @param {string} label
 * @param {number} value which may lie between two stops, in a race that a terminal opened
 * @param {number[]} stops
 * @param {(value: number) => void} change
 * @param {(value: number) => string} text
 */
export function stepper(label, value, stops, change, text = String) {
  /** @param {"minus" | "plus"} sign @param {string} word @param {number | undefined} next */
  const step = (sign, word, next) =>
    iconButton(sign, `${label}: ${word}`, {
      "aria-disabled": next === undefined,
      onclick: () => next === undefined || change(next),
    });
  const [less, more] = [stops.filter((stop) => stop < value).at(-1), stops.find((stop) => stop > value)];
  return h(
    "div",
    { class: "stepper", role: "group", "aria-label": label },
    h("span", {}, label),
    step("minus", "less", less),
    h("output", {}, text(value)),
    step("plus", "more", more),
  );
}

/** @param {string} label @param {boolean} checked @param {() => void} onchange */
export const toggle = (label, checked, onchange, disabled = false) =>
  h(
    "label",
    { class: "switch" },
    h("span", {}, label),
    h("input", { type: "checkbox", role: "switch", checked, onchange, disabled }),
  );

/** @param {State} state */
export function nameField({ name }, placeholder = "Player") {
  const change = (/** @type {string} */ name) => {
    remember("name", name);
    update({ name });
  };
  return textField("Your name", change, {
    name: "name",
    value: name,
    autocomplete: "nickname",
    placeholder,
  });
}
