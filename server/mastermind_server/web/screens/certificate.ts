// Draws the certificate for the whole ladder of puzzles. Like a worksheet, it is all ink.

import { solvedInAll } from "../model/ladder";
import { count } from "../model/words";
import { button, textField } from "../parts/controls";
import { HIDDEN, h } from "../parts/dom";
import { bar, heading, homeButton } from "../parts/frame";
import { pegs } from "../parts/pegs";
import { type State, update, usualRules } from "../state";
import { climb } from "../storage/puzzles";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "long" });

export function certificateScreen(state: State, { holder }: { holder: string }) {
  const progress = climb();
  const { symbols } = usualRules;
  return h(
    "div",
    { id: "worksheet", class: "page" },
    bar(state, homeButton()),
    h(
      "div",
      { class: "cards" },
      heading("You have every star!"),
      textField("Name on it", (typed) => update({ screen: { name: "certificate", holder: typed } }), {
        value: holder,
      }),
      button({ class: "primary", onclick: () => print() }, "Print"),
    ),
    h(
      "article",
      { class: "paper certificate" },
      h("p", { class: "star", ...HIDDEN }, "★".repeat(progress.rungs.length)),
      h("h2", {}, "Master codebreaker"),
      h("p", { class: "holder", dir: "auto" }, holder),
      h("p", {}, `has solved ${count(solvedInAll(progress), "Mastermind puzzle")}, and climbed every level.`),
      pegs(symbols, symbols),
      h("small", {}, DAY.format(state.now)),
    ),
  );
}
