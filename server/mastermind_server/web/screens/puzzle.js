// Draws a puzzle: its rows, the answer being filled in, the notes and the help; and the ladder.

import { kindOf, ORDINALS, shapeText } from "../model/puzzle.js";
import { ordinal } from "../model/race.js";
import { count, spelled } from "../model/words.js";
import {
  askHelp,
  check,
  editAnswer,
  nextRung,
  openKind,
  openWorksheet,
  progress,
  rungOf,
  startAgain,
  toggleNote,
} from "../seat/puzzles.js";
import { setup } from "../state.js";
import { classes, h } from "./dom.js";
import { clues, entrySlots, entryTray } from "./entry.js";
import {
  bar,
  button,
  HIDDEN,
  heading,
  homeButton,
  legend,
  opens,
  peg,
  pulse,
  sheetHead,
  trouble,
} from "./parts.js";

/**
 * @import {Solving, State} from "../state.js"
 */

/** @param {Solving} shown */
function notes(shown) {
  const { symbols } = shown.puzzle.rules;
  const line = (/** @type {string} */ possible, /** @type {number} */ place) => {
    const note = (/** @type {string} */ symbol) => {
      const attributes = {
        type: "button",
        class: classes(!possible.includes(symbol) && "crossed"),
        "aria-label": `${spelled(symbol)} in ${ORDINALS[place]} place${possible.includes(symbol) ? "" : ", crossed out"}`,
        onclick: () => toggleNote(shown, place, symbol),
      };
      return peg(symbol, symbols, attributes, "button");
    };
    return h("div", { class: "pegs" }, h("small", HIDDEN, ordinal(place + 1)), ...[...symbols].map(note));
  };
  return h(
    "section",
    { id: "pencilled", class: "card", "--count": symbols.length, "--pegs": shown.work.notes.length },
    h("h3", {}, "Notes: tap what a place cannot be"),
    ...shown.work.notes.map(line),
  );
}

/** @param {Solving} shown */
function buttons(shown) {
  const { puzzle, work, done } = shown;
  const up = done && nextRung(puzzle);
  const why = work.looking !== undefined;
  const main = done
    ? button(
        { id: "onward", class: "primary", onclick: () => openKind(up || puzzle, !up) },
        up ? "Move up a level" : "Next puzzle",
      )
    : button({ id: "check", class: "primary", onclick: () => check(shown) }, "Check");
  const label = why ? "Why?" : done ? "See why" : "Help";
  return h("div", { class: "pair" }, button({ id: "help", onclick: () => askHelp(shown) }, label), main);
}

/** @param {State} state @param {{solving?: Solving, retry?: () => void}} screen */
export function puzzleScreen(state, { solving: shown, retry }) {
  const top = bar(state, homeButton());
  if (!shown) {
    const waiting = state.trouble ? [trouble(state), button({ onclick: retry }, "Try again")] : [pulse()];
    return h(
      "div",
      { class: "page" },
      top,
      h("div", { class: "cards connecting" }, heading("A puzzle"), ...waiting),
    );
  }
  const { puzzle, draft, said, done } = shown;
  const { rules, rows, remaining = 1 } = puzzle;
  const [entry, rung] = [{ rules, draft, edit: editAnswer }, rungOf(puzzle)];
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
        buttons(shown),
      ),
      h(
        "div",
        { class: "stack" },
        trouble(state),
        said
          ? h("p", { id: "said", class: classes(done && !said.cites.length && "good") }, said.text)
          : h("div", { id: "said" }, `${task}: ${shapeText(rules)}.`, legend("right place", "wrong place")),
        notes(shown),
        h(
          "div",
          { class: "links" },
          button({ class: "quiet", onclick: opens("ladder") }, "Levels"),
          button({ class: "quiet", onclick: () => startAgain(shown) }, "Clear the notes"),
          button({ class: "quiet", onclick: opens("invite") }, "Link"),
        ),
      ),
    ),
  );
}

export function ladderSheet() {
  const { solved } = progress();
  const rungs = setup.ladder.map((rung, index) =>
    button(
      { class: "setting", onclick: () => openKind(rung, true) },
      h("span", {}, `${index + 1}. ${rung.name}`, h("small", {}, shapeText(rung.rules))),
      solved[kindOf(rung)] > 0 && h("small", {}, `${solved[kindOf(rung)]} solved`),
    ),
  );
  return [
    sheetHead("A new puzzle"),
    ...rungs,
    button({ onclick: () => openWorksheet() }, "A worksheet to print"),
  ];
}
