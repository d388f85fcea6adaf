// Draws the one marked example that teaches the game.

import type { Rules } from "../model/protocol";
import { spelled } from "../model/words";
import { type Child, h } from "./dom";
import { mark, markStyle, marks, pegs } from "./pegs";

/**
 * The example has a game's own symbols and marks. Its exact peg is the last and its mark the first, to show
 * that they are unrelated.
 */
export function lesson(rules: Rules) {
  const { symbols } = rules;
  const secret = symbols.slice(0, 4);
  const misplacedPeg = symbols[0];
  const exactPeg = symbols[3];
  const guess = symbols[4] + misplacedPeg + symbols[5] + exactPeg;
  const row = (label: string, code: string, end: Child) =>
    h(
      "div",
      { class: "row" },
      h("span", { class: "label" }, label),
      h("span", { class: "unseen" }, spelled(code)),
      pegs(code, symbols),
      end,
    );
  const meaning = (kind: "exact" | "misplaced", symbol: string, text: string) =>
    h(
      "li",
      {},
      mark(kind),
      h("span", {}, text),
      h("span", { class: "unseen" }, `: ${spelled(symbol)}`),
      pegs(symbol, symbols),
    );
  return h(
    "div",
    { class: `lesson ${markStyle(rules)}` },
    h(
      "div",
      { class: "wood" },
      row("Secret", secret, null),
      row("Guess", guess, marks(4, { exact: 1, misplaced: 1 })),
    ),
    h(
      "ul",
      {},
      meaning("exact", exactPeg, "Right peg, right place"),
      meaning("misplaced", misplacedPeg, "Right peg, wrong place"),
    ),
    h("p", {}, "A mark’s place means nothing: marks say how many pegs are right, never which."),
  );
}
