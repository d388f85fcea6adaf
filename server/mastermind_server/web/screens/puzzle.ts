// Draws a puzzle: its rows, the answer being filled in, the notes and the help; and the ladder.

import {
  answerEntry,
  askHelp,
  checkAnswer,
  dealPuzzle,
  nextRung,
  openKind,
  rungOf,
  startAgain,
  toggleNote,
} from "../flows/puzzles";
import { ORDINALS, shapeText } from "../model/puzzle";
import { count, ordinal, spelled } from "../model/words";
import { button, opens } from "../parts/controls";
import { classes, HIDDEN, h } from "../parts/dom";
import { clues, entrySlots, entryTray } from "../parts/entry";
import { bar, heading, homeButton, trouble } from "../parts/frame";
import { legend, peg, pulse } from "../parts/pegs";
import { type Solving, type State, setup } from "../state";

function notes(solving: Solving) {
  const { symbols } = solving.puzzle.rules;
  const line = (possible: string, place: number) => {
    const note = (symbol: string) => {
      const attributes = {
        type: "button",
        class: classes(!possible.includes(symbol) && "crossed"),
        "aria-label": `${spelled(symbol)} in ${ORDINALS[place]} place${possible.includes(symbol) ? "" : ", crossed out"}`,
        onclick: () => toggleNote(solving, place, symbol),
      };
      return peg(symbol, symbols, attributes, "button");
    };
    return h("div", { class: "pegs" }, h("small", HIDDEN, ordinal(place + 1)), ...[...symbols].map(note));
  };
  return h(
    "section",
    { id: "pencilled", class: "card", "--count": symbols.length, "--pegs": solving.work.notes.length },
    h("h3", {}, "Notes: tap what a place cannot be"),
    ...solving.work.notes.map(line),
  );
}

function helpLabel({ work, done }: Solving) {
  if (work.looking !== undefined) return "Why?";
  return done ? "See why" : "Help";
}

function mainButton(solving: Solving) {
  const { puzzle, done } = solving;
  if (!done) return button({ id: "check", class: "primary", onclick: () => checkAnswer(solving) }, "Check");
  const higher = nextRung(puzzle);
  if (higher)
    return button({ id: "onward", class: "primary", onclick: () => openKind(higher) }, "Move up a level");
  return button({ id: "onward", class: "primary", onclick: () => dealPuzzle(puzzle) }, "Next puzzle");
}

function buttons(solving: Solving) {
  return h(
    "div",
    { class: "pair" },
    button({ id: "help", onclick: () => askHelp(solving) }, helpLabel(solving)),
    mainButton(solving),
  );
}

export function puzzleScreen(state: State, { solving, retry }: { solving?: Solving; retry?: () => void }) {
  const top = bar(state, homeButton());
  if (!solving) {
    const waiting = state.trouble ? [trouble(state), button({ onclick: retry }, "Try again")] : [pulse()];
    return h(
      "div",
      { class: "page" },
      top,
      h("div", { class: "cards connecting" }, heading("A puzzle"), ...waiting),
    );
  }
  const { puzzle, said, done } = solving;
  const { rules, rows, remaining = 1 } = puzzle;
  const entry = answerEntry(solving);
  const rung = rungOf(puzzle);
  const task =
    remaining > 1
      ? `${count(remaining, "code")} fit every row. Find one`
      : "Find the one code that fits every row";
  return h(
    "div",
    { id: "puzzle", class: "page" },
    top,
    h(
      "div",
      { class: "cards race" },
      h(
        "div",
        { class: "stack" },
        heading(rung < 0 ? "A puzzle" : `Level ${rung + 1}: ${setup.ladder[rung].name}`),
        clues(rules, rows, said?.cites, entrySlots(entry)),
        entryTray(entry),
        buttons(solving),
      ),
      h(
        "div",
        { class: "stack" },
        trouble(state),
        said
          ? h("p", { id: "said", class: classes(done && !said.cites.length && "good") }, said.text)
          : h("div", { id: "said" }, `${task}: ${shapeText(rules)}.`, legend("right place", "wrong place")),
        notes(solving),
        h(
          "div",
          { class: "links" },
          button({ class: "quiet", onclick: opens("ladder") }, "Levels"),
          button({ class: "quiet", onclick: () => startAgain(solving) }, "Clear the notes"),
          button({ class: "quiet", onclick: opens("invite") }, "Link"),
        ),
      ),
    ),
  );
}
