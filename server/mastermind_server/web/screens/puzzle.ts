// Draws a puzzle: its rows, the answer being filled in, the help and the notes.

import {
  answerEntry,
  askHelp,
  checkAnswer,
  dealPuzzle,
  isDone,
  openKind,
  putHelpAway,
  startAgain,
  stepBack,
} from "../flows/puzzles";
import { openCertificate } from "../flows/worksheets";
import { hasJustEarnedStar, isAtTop, nextRung, rungOf } from "../model/ladder";
import type { Press } from "../model/press";
import { shownPress } from "../model/proof";
import { type Puzzle, puzzleKind, shapeText } from "../model/puzzle";
import { count } from "../model/words";
import { button, iconButton, opens } from "../parts/controls";
import { classes, h } from "../parts/dom";
import { clues, entrySlots, entryTray } from "../parts/entry";
import { bar, heading, homeButton, trouble } from "../parts/frame";
import { notesCard } from "../parts/notes";
import { legend, pulse } from "../parts/pegs";
import { reason } from "../parts/reason";
import { type Solving, type State, setup } from "../state";
import { climb } from "../storage/puzzles";

function helpLabel(solving: Solving, press?: Press) {
  if (press) return press.picture?.[0].kind === "look" ? "Why?" : "Next";
  return isDone(solving) ? "See why" : "Help";
}

function onward(puzzle: Puzzle) {
  const progress = climb();
  const higher = nextRung(progress, puzzle);
  if (hasJustEarnedStar(progress, puzzle) && isAtTop(progress))
    return { label: "Your certificate", onclick: openCertificate };
  if (!higher) return { label: "Next puzzle", onclick: () => dealPuzzle(puzzle) };
  const isUp = rungOf(progress, higher) > rungOf(progress, puzzle);
  return { label: isUp ? "Move up a level" : "A missing star", onclick: () => openKind(higher) };
}

function mainButton(solving: Solving, press?: Press) {
  if (isDone(solving)) {
    const { label, onclick } = onward(solving.puzzle);
    return button({ id: "onward", class: classes(!press && "primary"), onclick }, label);
  }
  if (press) return button({ id: "check", onclick: () => putHelpAway(solving) }, "Close help");
  return button({ id: "check", class: "primary", onclick: () => checkAnswer(solving) }, "Check");
}

function buttons(solving: Solving, press?: Press) {
  const { pressed, cleared } = solving.work;
  const back = { class: "", "aria-disabled": !pressed && !cleared, onclick: () => stepBack(solving) };
  const help = { id: "help", class: classes(press && "primary"), onclick: () => askHelp(solving) };
  return h(
    "div",
    { class: "steps" },
    iconButton("back", "Back", back),
    button(help, helpLabel(solving, press)),
    mainButton(solving, press),
  );
}

function words(solving: Solving, said?: Press) {
  const { rules, rows, remaining = 1 } = solving.puzzle;
  if (said) return reason(said, rules, rows, { id: "said" });
  if (isDone(solving)) return h("p", { id: "said", class: "good" }, "You have solved this one.");
  const task =
    remaining > 1
      ? `${count(remaining, "code")} fit every row. Find one`
      : "Find the one code that fits every row";
  return h(
    "div",
    { id: "said" },
    `${task}: ${shapeText(rules)}.`,
    legend("right place", "wrong place"),
    h("span", { class: "soft" }, "Tap the notes to cross out what cannot be."),
  );
}

function title(puzzle: Puzzle) {
  const rung = rungOf(climb(), puzzle);
  if (rung >= 0) return `Level ${rung + 1}: ${setup.ladder[rung].name}`;
  return puzzleKind(puzzle) === puzzleKind(setup.summit) ? setup.summit.name : "A puzzle";
}

export function puzzleScreen(state: State, { solving, retry }: { solving?: Solving; retry?: () => void }) {
  if (!solving) {
    const waiting = state.trouble ? [trouble(state), button({ onclick: retry }, "Try again")] : [pulse()];
    return h(
      "div",
      { class: "page" },
      bar(state, homeButton()),
      h("div", { class: "cards connecting" }, heading("A puzzle"), ...waiting),
    );
  }
  const { puzzle } = solving;
  const press = shownPress(puzzle, solving.work);
  const said = press ?? solving.said;
  const isAboutRows = press || said?.rows;
  const entry = answerEntry(solving);
  const link = (label: string, onclick: () => void) => button({ class: "quiet", onclick }, label);
  return h(
    "div",
    { id: "puzzle", class: classes("page", press && "explaining", isDone(solving) && "solved") },
    bar(state, homeButton(), heading(title(puzzle))),
    h(
      "div",
      { class: "solving" },
      clues(puzzle.rules, puzzle.rows, isAboutRows ? said : undefined, entrySlots(entry)),
      entryTray(entry),
      h("div", { class: "words" }, trouble(state), words(solving, said)),
      notesCard(solving, said),
      buttons(solving, press),
      h(
        "div",
        { class: "links" },
        link("Levels", opens("ladder")),
        link("Clear the notes", () => startAgain(solving)),
        link("Link", opens("invite")),
      ),
    ),
  );
}
