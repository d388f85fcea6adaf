// Draws a row to fill and its tray, for a code that is no move in a game: a puzzle's answer or a second try.

import { moved, NO_PENCIL, placed } from "../model/draft.js";
import { backspaced } from "../model/typing.js";
import { spelled } from "../model/words.js";
import { update } from "../state.js";
import { classes, h } from "./dom.js";
import { button, iconButton, peg } from "./parts.js";

/**
 * @import {Draft} from "../model/draft.js"
 * @import {Rules} from "../model/protocol.js"
 * @typedef {{rules: Rules, draft: Draft, edit: (draft: Draft) => void}} Entry
 */

/** @param {Entry} entry */
export function entrySlots({ rules, draft, edit }) {
  const slot = (/** @type {string} */ symbol, /** @type {number} */ index) => {
    const attributes = {
      class: classes("slot", index === draft.cursor && "cursor"),
      tabindex: -1,
      "aria-label": `Peg ${index + 1}: ${spelled(symbol) || "empty"}`,
      onclick: () => edit(moved(draft, index)),
    };
    return symbol
      ? peg(symbol, rules.symbols, { type: "button", ...attributes }, "button")
      : button({ ...attributes, class: `peg hole ${attributes.class}` });
  };
  return h("span", { class: "pegs" }, ...draft.slots.map(slot));
}

/** @param {Entry} entry */
export function entryTray({ rules, draft, edit }) {
  const key = (/** @type {string} */ symbol) => {
    const onclick = () => {
      const next = placed(draft, symbol, NO_PENCIL);
      if (next) edit(next);
      else update({ trouble: "The row is full. Tap a peg in it to change it." });
    };
    return peg(symbol, rules.symbols, { type: "button", "aria-label": spelled(symbol), onclick }, "button");
  };
  const erase = iconButton("erase", "Delete", { onclick: () => edit(backspaced(draft, rules, NO_PENCIL)) });
  return h(
    "div",
    { class: "keys", role: "group", "aria-label": "Colours" },
    ...[...rules.symbols].map(key),
    erase,
  );
}
