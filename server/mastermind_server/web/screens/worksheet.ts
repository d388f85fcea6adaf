// Draws a worksheet for paper. It is all ink and borders, since printers drop fills.

import { openWorksheet } from "../flows/worksheets";
import { dots, marked } from "../model/fitting";
import { rungOf } from "../model/ladder";
import type { Press } from "../model/press";
import { type Puzzle, shapeText } from "../model/puzzle";
import { ordinal, palette } from "../model/words";
import { levelQuery } from "../net/coach";
import { button } from "../parts/controls";
import { h, times } from "../parts/dom";
import { bar, heading, homeButton, trouble } from "../parts/frame";
import { markStyle, pulse } from "../parts/pegs";
import { litRow, reason } from "../parts/reason";
import { type State, setup } from "../state";
import { climb } from "../storage/puzzles";

const EXAMPLE = { secret: "123", guess: "142" };

const nameOf = (puzzle: Puzzle) => setup.ladder[rungOf(climb(), puzzle)]?.name ?? `Level: ${puzzle.level}`;

function puzzleBox(puzzle: Puzzle, index: number) {
  const { rules, rows } = puzzle;
  const line = (label: string, cells: string[], end = "") =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      ...cells.map((cell) => h("td", {}, cell)),
      h("td", { class: "in-ink" }, end),
    );
  const notesLine = (label: string) => h("p", {}, h("small", {}, label), [...rules.symbols].join(" "));
  const notes = times(rules.pegs, (place) => notesLine(ordinal(place + 1)));
  const counts = [h("small", { class: "second" }, "Write how many under each:"), notesLine("")];
  return h(
    "section",
    {},
    h(
      "h3",
      {},
      `${index + 1}. ${nameOf(puzzle)}`,
      h("small", {}, `${shapeText(rules)}; from ${palette(rules)}`),
    ),
    h(
      "table",
      {},
      h(
        "tbody",
        {},
        ...rows.map((row, at) => line(`${at + 1}`, [...row.code], dots(row) || "none")),
        line(
          "?",
          times(rules.pegs, () => ""),
        ),
      ),
    ),
    h("div", { class: "jottings" }, h("small", {}, "Cross out:"), ...notes, ...counts),
  );
}

/** Paper has no notes to follow, so each press brings its own rows. */
function pressBox({ rules, rows }: Puzzle, press: Press) {
  const lit = press.rows?.map(({ row }) => litRow(rules, rows[row - 1], row, press)) ?? [];
  return h("li", { class: markStyle(rules) }, ...lit, reason(press, rules, rows));
}

function answer(puzzle: Puzzle, index: number) {
  const presses = puzzle.steps.flatMap((step) => step.presses);
  return h(
    "section",
    {},
    h("h3", {}, `Puzzle ${index + 1}: ${puzzle.answer}`),
    h("ol", {}, ...presses.map((press) => pressBox(puzzle, press))),
  );
}

function levels(chosen: string) {
  const chip = (label: string, level: string) =>
    button({ class: "chip", "aria-pressed": level === chosen, onclick: () => openWorksheet(level) }, label);
  return h(
    "div",
    { class: "chips", role: "group", "aria-label": "Level" },
    chip("One of each", ""),
    ...setup.ladder.map((rung, index) => chip(`${index + 1}. ${rung.name}`, levelQuery(rung))),
  );
}

interface Worksheet {
  seed: string;
  level: string;
  puzzles?: Puzzle[];
}

export function worksheetScreen(state: State, { seed, level, puzzles }: Worksheet) {
  const { secret, guess } = EXAMPLE;
  const isBeingMade = !puzzles && !state.trouble;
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
      levels(level),
      trouble(state),
      isBeingMade &&
        h("p", { id: "making", class: "centred", role: "status" }, "The worksheet is being made…"),
      h(
        "div",
        { class: "pair" },
        button({ onclick: () => openWorksheet(level) }, "Other puzzles"),
        button({ class: "primary", "aria-disabled": !puzzles, onclick: () => puzzles && print() }, "Print"),
      ),
    ),
    ...(paper ?? [isBeingMade && pulse()]),
  );
}
