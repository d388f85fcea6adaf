// Draws a worksheet for paper. It is all ink and borders, since printers drop fills.

import { openWorksheet } from "../flows/puzzles";
import { marked } from "../model/fitting";
import type { Row } from "../model/protocol";
import { type Puzzle, shapeText } from "../model/puzzle";
import { ordinal, palette } from "../model/words";
import { button } from "../parts/controls";
import { h, times } from "../parts/dom";
import { bar, heading, homeButton, trouble } from "../parts/frame";
import { pulse } from "../parts/pegs";
import { type State, setup } from "../state";

const EXAMPLE = { secret: "123", guess: "142" };

const dots = ({ exact, misplaced }: Row) => "●".repeat(exact) + "○".repeat(misplaced) || "none";

function puzzleBox({ rules, rows }: Puzzle, index: number) {
  const line = (label: string, cells: string[], end = "") =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      ...cells.map((cell) => h("td", {}, cell)),
      h("td", { class: "dots" }, end),
    );
  const notes = times(rules.pegs, (place) =>
    h("p", {}, h("small", {}, ordinal(place + 1)), [...rules.symbols].join(" ")),
  );
  return h(
    "section",
    {},
    h(
      "h3",
      {},
      `${index + 1}. ${setup.ladder[index].name}`,
      h("small", {}, `${shapeText(rules)}; from ${palette(rules)}`),
    ),
    h(
      "table",
      {},
      h(
        "tbody",
        {},
        ...rows.map((row, at) => line(`${at + 1}`, [...row.code], dots(row))),
        line(
          "?",
          times(rules.pegs, () => ""),
        ),
      ),
    ),
    h("div", { class: "jottings" }, h("small", {}, "Cross out:"), ...notes),
  );
}

const answer = ({ answer, steps }: Puzzle, index: number) =>
  h(
    "section",
    {},
    h("h3", {}, `Puzzle ${index + 1}: ${answer}`),
    h("ul", {}, ...steps.map(({ text }) => h("li", {}, text))),
  );

export function worksheetScreen(state: State, { seed, puzzles }: { seed: string; puzzles?: Puzzle[] }) {
  const { secret, guess } = EXAMPLE;
  const paper = puzzles && [
    h(
      "article",
      { class: "paper" },
      h("h2", {}, "Mastermind puzzles", h("span", {}, "Name:")),
      h(
        "p",
        {},
        "Find the one code that fits every row. ● is a right peg in the right place; ○ is one in a wrong place.",
      ),
      h(
        "p",
        {},
        `Marks say how many, never which. If the code is ${secret}, the row ${guess} gets ${dots(marked(secret, guess))}: ● for the 1, and ○ for the 2.`,
      ),
      h("div", { class: "boxes" }, ...puzzles.map(puzzleBox)),
      h("small", {}, `Sheet ${seed}`),
    ),
    h("article", { class: "paper key" }, h("h2", {}, `Answers to sheet ${seed}`), ...puzzles.map(answer)),
  ];
  return h(
    "div",
    { id: "worksheet", class: "page" },
    bar(state, homeButton()),
    h(
      "div",
      { class: "cards" },
      heading("A worksheet"),
      h(
        "p",
        { class: "soft centred" },
        "The first page is for the class. The answers, with their reasons, follow on pages of their own.",
      ),
      trouble(state),
      h(
        "div",
        { class: "pair" },
        button({ onclick: () => openWorksheet() }, "Other puzzles"),
        button({ class: "primary", onclick: () => puzzles && print() }, "Print"),
      ),
    ),
    ...(paper ?? [!state.trouble && pulse()]),
  );
}
