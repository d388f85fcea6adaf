// Explains how to play: the goal and one marked example, and then the rest.

import { rulesOf } from "../model/rules.js";
import { count, spelled } from "../model/words.js";
import { h } from "./dom.js";
import { button, mark, markStyle, marks, opens, pegs, sheetHead } from "./parts.js";

/**
 * @import {Rules} from "../model/protocol.js"
 * @import {State} from "../state.js"
 * @import {Child} from "./dom.js"
 */

/**
 * The example has a game's own symbols and marks. Its exact peg is the last and its mark the first, to show
 * that they are unrelated.
 * @param {Rules} rules
 */
export function lesson(rules) {
  const { symbols } = rules;
  const [a, b, c, d, e, f] = symbols;
  const [secret, guess] = [a + b + c + d, e + a + f + d];
  /** @param {string} label @param {string} code @param {Child} end */
  const row = (label, code, end) =>
    h(
      "div",
      { class: "row" },
      h("span", { class: "label" }, label),
      h("span", { class: "unseen" }, spelled(code)),
      pegs(code, symbols),
      end,
    );
  /** @param {"exact" | "misplaced"} kind @param {string} symbol @param {string} text */
  const meaning = (kind, symbol, text) =>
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
      meaning("exact", d, "Right peg, right place"),
      meaning("misplaced", a, "Right peg, wrong place"),
    ),
    h("p", {}, "A mark’s place means nothing: marks say how many pegs are right, never which."),
  );
}

/** @param {string} term @param {string} text */
const entry = (term, text) => h("div", {}, h("dt", {}, term), h("dd", {}, text));

/** @param {State} state */
export function helpSheet({ screen, race, presets, choices }) {
  const rules = screen.name === "game" ? screen.game.rules : (race?.rules ?? rulesOf(choices, presets));
  const repeats = rules.repeats ? "A colour may repeat." : "No colour repeats.";
  return [
    sheetHead("How to play"),
    h(
      "p",
      {},
      `Find the secret code of ${rules.pegs} pegs within ${count(rules.turns, "guess")}. ${repeats}`,
    ),
    lesson(rules.symbols.length < 6 ? { ...rules, symbols: presets[0].symbols } : rules),
    h(
      "dl",
      { class: "tips" },
      entry("Guessing", "Tap colours to fill the row, and then Guess. Tap a peg in the row to change it."),
      entry(
        "The pencil",
        "With the pencil on, tap a peg on the board to hold it for the next row, or a colour to cross it out.",
      ),
      entry(
        "The bulb",
        "It asks the coach for help, against the computer, and each press tells more. So does the H key.",
      ),
      entry("The flag", "It gives up the game. The secret is then shown in the top row."),
      entry("Matches", "You take turns to set the code, and score a point for each guess made at yours."),
      entry(
        "Races",
        "Everyone breaks the same code at once. Fewer guesses earn more points, and time settles ties.",
      ),
      entry(
        "Keys",
        "Type or paste a code, and Enter plays it. ↑ brings back your last guess, ↓ clears the row, " +
          "* holds a peg, and ! before a colour crosses it out.",
      ),
    ),
    button({ class: "primary", onclick: opens(null) }, "Got it"),
  ];
}
