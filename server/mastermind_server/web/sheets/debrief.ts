// Goes over a round with the room: how it did, and then a game whose every row is a question.

import { debriefStep, stepDebrief } from "../flows/debriefing";
import type { Race, Rules } from "../model/protocol";
import type { Debrief } from "../model/review";
import { count, joined, spelled } from "../model/words";
import { bars } from "../parts/bars";
import { button } from "../parts/controls";
import { honour } from "../parts/debrief";
import { h } from "../parts/dom";
import { clues } from "../parts/entry";
import { sheetHead } from "../parts/frame";
import { pegs } from "../parts/pegs";
import { reason } from "../parts/reason";
import type { DebriefSheet, State } from "../state";

const NO_HONOUR = "Best reasoning is still to be won: break it with few weak guesses.";

function wholeRoom(state: State, { counts, unbroken, average, best }: Debrief) {
  const byGuesses = counts.map((games, index) => ({ label: count(index + 1, "guess"), games }));
  const shown = byGuesses.slice(counts.findIndex(Boolean));
  if (unbroken) shown.push({ label: "not broken", games: unbroken });
  const averageText = average ? `Those who broke it took ${count(average, "guess")} on average.` : "";
  return [
    bars(shown),
    h(
      "div",
      { id: "said", tabindex: -1 },
      h("h3", {}, "How many guesses did we need?"),
      joined([averageText, best.length ? honour(state) : NO_HONOUR], "\n"),
    ),
  ];
}

function oneRow(rules: Rules, sheet: DebriefSheet) {
  const { rows } = sheet.answer;
  const { turn, said } = debriefStep(sheet);
  const row = rows[turn];
  return [
    clues(rules, rows.slice(0, turn), said, pegs(row.code, rules.symbols), said && row),
    h(
      "div",
      { id: "said", tabindex: -1 },
      h("h3", {}, "Could this be the secret?", h("span", { class: "unseen" }, spelled(row.code))),
      said ? reason(said, rules, rows) : "Go only by the rows above it, which were all that they knew.",
    ),
  ];
}

function onwardLabel(sheet: DebriefSheet) {
  const { turn, said, isLast } = debriefStep(sheet);
  if (isLast) return "Done";
  if (turn === 0) return "Look at a game";
  return said ? "Next guess" : "Show the answer";
}

export function debriefSheet(state: State, race: Race, sheet: DebriefSheet) {
  const { turn } = debriefStep(sheet);
  return [
    sheetHead(`Round ${race.round}: ${turn ? "someone’s game" : "the whole room"}`),
    ...(turn ? oneRow(race.rules, sheet) : wholeRoom(state, sheet.answer)),
    h(
      "div",
      { class: "pair" },
      button({ "aria-disabled": turn === 0, onclick: () => stepDebrief(sheet, -1) }, "Back"),
      button({ id: "step", class: "primary", onclick: () => stepDebrief(sheet, 1) }, onwardLabel(sheet)),
    ),
  ];
}
