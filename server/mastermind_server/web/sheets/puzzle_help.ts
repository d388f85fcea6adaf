// Explains how puzzles work, and the signs in a reason's picture.

import { type Puzzle, shapeText } from "../model/puzzle";
import { button, icon } from "../parts/controls";
import { type Child, HIDDEN, h } from "../parts/dom";
import { sheetHead } from "../parts/frame";
import { lesson } from "../parts/lesson";
import { mark, peg } from "../parts/pegs";
import { countChip } from "../parts/reason";
import { closeSheet, usualRules } from "../state";

const meaning = (sign: Child, text: string) => h("li", {}, h("span", HIDDEN, sign), text);

export function puzzleHelpSheet({ rules }: Puzzle) {
  const { symbols } = rules;
  const sample = (look: string) => peg(symbols[0], symbols, { class: look });
  return [
    sheetHead("How puzzles work"),
    h(
      "p",
      {},
      `Find the code that gives every row its marks: ${shapeText(rules)}. Check as often as you like.`,
    ),
    lesson(symbols.length < 6 ? { ...rules, symbols: usualRules.symbols } : rules),
    h(
      "p",
      {},
      "In the notes, tap what a place cannot be, or how many there are. Help goes one step at a time.",
    ),
    h(
      "ul",
      { class: "signs" },
      meaning(sample("earns"), "It is in the secret."),
      meaning(sample("crossed"), "It is not in the secret, or not in that place."),
      meaning(countChip(symbols[0], "0–1", rules), "How many there can be."),
      meaning(h("span", { class: "dots" }, mark("either")), "A mark of either kind."),
      meaning(h("span", { class: "peg covered" }, "?"), "A peg of the secret."),
      meaning(h("span", { class: "noted-as given" }, sample("")), "The notes had this already."),
      meaning(h("span", { class: "noted-as found" }, sample("")), "This is new."),
      meaning(icon("pencil"), "Only supposed. If it goes wrong, it is rubbed out."),
    ),
    button({ class: "primary", onclick: closeSheet }, "Got it"),
  ];
}
