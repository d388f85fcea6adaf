// Draws rows to reason from, and a code that is no move in a game: a puzzle's answer, or a second try.

import { type Entry, moved, NO_PENCIL, placed } from "../model/draft";
import type { Press } from "../model/press";
import type { Row, Rules } from "../model/protocol";
import { backspaced } from "../model/typing";
import { rowText, spelled } from "../model/words";
import { update } from "../state";
import { button, iconButton } from "./controls";
import { type Child, classes, h } from "./dom";
import { markStyle, marks, peg } from "./pegs";
import { litRow } from "./reason";

/**
 * @param code the pegs of the row in question
 * @param marked its marks, once they are known
 */
export function clues(rules: Rules, rows: Row[], press: Press | undefined, code: Child, marked?: Row) {
  const clue = (row: Row, index: number) =>
    litRow(rules, row, index + 1, press, h("span", { class: "unseen" }, rowText(row, index + 1, "Row")));
  const end = marked
    ? marks(rules.pegs, marked)
    : h("span", { class: "marks", "--half": Math.ceil(rules.pegs / 2) });
  return h(
    "div",
    {
      id: "clues",
      class: `wood ${markStyle(rules)}`,
      tabindex: -1,
      "--pegs": rules.pegs,
      "--rows": rows.length + 1,
    },
    ...rows.map(clue),
    h("div", { class: "row now" }, h("span", { class: "turn" }), code, end),
  );
}

export function entrySlots({ rules, draft, edit }: Entry) {
  const slot = (symbol: string, index: number) => {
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

export function entryTray({ rules, draft, edit }: Entry) {
  const key = (symbol: string) => {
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
