// Goes over a round with the room: how it did, and then a game whose every row is a question.

import { honourText } from "../model/review.js";
import { count, spelled } from "../model/words.js";
import { stepDebrief } from "../seat/coach.js";
import { closeSheet, setup } from "../state.js";
import { h } from "./dom.js";
import { clues } from "./entry.js";
import { button, control, pegs, sheetHead } from "./parts.js";
import { bars } from "./stats.js";

/** @import {State} from "../state.js" */

/** @param {State} state */
export function honour({ debrief, race }) {
  const best = race?.standings.filter(({ entrant }) => debrief?.entrants.includes(entrant)) ?? [];
  return honourText(best.map(({ name }) => name));
}

/**
 * Keeps its place in every phase, and is absent from a server with no coach.
 * @param {State} state
 */
export const debriefButton = ({ debrief }) => setup.coach && control("Debrief", "debrief", Boolean(debrief));

/** @param {State} state */
export function debriefSheet(state) {
  const { debrief, race } = state;
  if (!debrief || !race) return [];
  const {
    answer: { counts, unbroken, average, rows, answers },
    step,
  } = debrief;
  const [turn, answered] = [Math.ceil(step / 2), step % 2 === 0];
  const [row, said] = [rows[turn], answered ? answers[turn - 1] : undefined];
  const first = counts.findIndex(Boolean);
  const needed = counts.flatMap((games, index) =>
    index < first ? [] : { label: count(index + 1, "guess"), games },
  );
  const body = step
    ? [
        clues(race.rules, rows.slice(0, turn), said?.cites, pegs(row.code, race.rules.symbols), said && row),
        h(
          "div",
          { id: "said", tabindex: -1 },
          h("h3", {}, "Could this be the secret?", h("span", { class: "unseen" }, spelled(row.code))),
          said?.text ?? "Go only by the rows above it, which were all that they knew.",
        ),
      ]
    : [
        bars([...needed, ...(unbroken ? [{ label: "not broken", games: unbroken }] : [])]),
        h(
          "div",
          { id: "said", tabindex: -1 },
          h("h3", {}, "How many guesses did we need?"),
          [average && `Those who broke it took ${count(average, "guess")} on average.`, honour(state)]
            .filter(Boolean)
            .join("\n"),
        ),
      ];
  const last = step === 2 * answers.length;
  const onward = !step ? "Look at a game" : answered ? "Next guess" : "Show the answer";
  return [
    sheetHead(`Round ${race.round}: ${step ? "someone’s game" : "the whole room"}`),
    ...body,
    h(
      "div",
      { class: "pair" },
      button({ "aria-disabled": !step, onclick: () => stepDebrief(-1) }, "Back"),
      button(
        { id: "step", class: "primary", onclick: last ? closeSheet : () => stepDebrief(1) },
        last ? "Done" : onward,
      ),
    ),
  ];
}
