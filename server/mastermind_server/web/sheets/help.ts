// Explains how to play: the goal and one marked example, and then the rest.

import { count } from "../model/words";
import { button } from "../parts/controls";
import { h } from "../parts/dom";
import { sheetHead } from "../parts/frame";
import { lesson } from "../parts/lesson";
import { chosenRules, closeSheet, currentTable, type State, usualRules } from "../state";
import { fileButton } from "./elsewhere";

const entry = (term: string, text: string) => h("div", {}, h("dt", {}, term), h("dd", {}, text));

export function helpSheet(state: State) {
  const rules = currentTable()?.game.rules ?? state.race?.rules ?? chosenRules(state);
  const repeats = rules.repeats ? "A colour may repeat." : "No colour repeats.";
  return [
    sheetHead("How to play"),
    h(
      "p",
      {},
      `Find the secret code of ${rules.pegs} pegs within ${count(rules.turns, "guess")}. ${repeats}`,
    ),
    lesson(rules.symbols.length < 6 ? { ...rules, symbols: usualRules.symbols } : rules),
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
      entry(
        "A friend",
        "You each break the other’s code, at once or in turn, and fewer guesses win. Not breaking it counts as one more guess than there are rows.",
      ),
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
    fileButton(),
    button({ class: "primary", onclick: closeSheet }, "Got it"),
  ];
}
