// Asks the server's coach for hints and reviews.

import { byKind } from "../model/history.js";
import { positionQuery } from "../model/puzzle.js";
import { canAnalyse, charted, verdict } from "../model/review.js";
import { rowText, sentence, spelled } from "../model/words.js";
import { setup, state, table, update, updateTable } from "../state.js";
import { saveGame } from "./saved.js";

/**
 * @import {Game, Row, Rules} from "../model/protocol.js"
 * @import {Hint, Review} from "../model/review.js"
 * @import {Puzzle} from "../model/puzzle.js"
 * @import {Reviewing} from "../state.js"
 * @typedef {{hint: Hint, review: Review, puzzle: Puzzle, explain: Puzzle}} Answers
 */

const PATIENCE = { hint: 15_000, review: 70_000, puzzle: 70_000, explain: 70_000 };

/** @param {Rules} rules @param {Row[]} rows */
export const about = (rules, rows) => positionQuery(rules, rows, state.presets);

/** @param {Rules} rules */
export const coaches = (rules) => setup.coach && canAnalyse(rules);

/**
 * Returns the answer, or a sentence on why there is none.
 * @template {keyof Answers} Topic
 * @param {Topic} topic
 * @param {string} query
 * @returns {Promise<Answers[Topic] | string>}
 */
export async function ask(topic, query) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE[topic]);
  try {
    const response = await fetch(`coach/${topic}?${query}`, giveUp);
    if (response.status === 404) return "This server has no coach now.";
    const body = await response.json();
    return response.ok ? body : sentence(body.message);
  } catch {
    return "The coach is out of reach. Try again in a moment.";
  }
}

/**
 * A result does without par if the coach is needed for it, and is off, busy or out of reach.
 * @param {Game} game
 */
export async function findPar({ game, rules, par: known, par_proven }) {
  const par = known ? { par: known, par_proven } : coaches(rules) && (await ask("review", about(rules, [])));
  if (typeof par === "object" && table()?.game.game === game) updateTable({ par });
}

/** @param {Reviewing["game"]} game @param {Reviewing["from"]} from */
export async function review(game, from) {
  const reviewing = { game, from, step: 0 };
  update({ sheet: "review", reviewing });
  const answer = await ask("review", about(game.rules, game.rows));
  if (state.reviewing === reviewing) update({ reviewing: { ...reviewing, answer } });
  if (state.sheet === "review") stepTo(state.reviewing?.step ?? 0);
}

/** @param {number} wanted a row, counted from 1, or 0 for the game as a whole */
export function stepTo(wanted) {
  const { reviewing } = state;
  if (typeof reviewing?.answer !== "object") return;
  const { rows, notes } = reviewing.answer;
  const step = Math.max(0, Math.min(rows.length, wanted));
  const row = rows[step - 1];
  const better = row?.better && `Better: ${spelled(row.better)}.`;
  const said = row
    ? [rowText(reviewing.game.rows[step - 1], step), sentence(verdict(row)), better, ...row.notes]
    : notes;
  update({ reviewing: { ...reviewing, step }, announcement: said.filter(Boolean).join(" ") });
}

/** Works out what each charted game lost, one at a time and the newest first, while the stats are open. */
export async function showStats() {
  update({ sheet: "stats" });
  const unknown = byKind(state.history).flatMap((games) => charted(games).reverse());
  for (const played of unknown.filter(({ lost }) => lost === undefined)) {
    if (!setup.coach || state.sheet !== "stats") return;
    const answer = await ask("review", about(played.rules, played.rows));
    if (typeof answer === "string") return;
    update({ history: saveGame({ ...played, lost: answer.lost }) });
  }
}
