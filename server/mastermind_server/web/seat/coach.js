// Asks the server's coach for hints and reviews.

import { marked } from "../model/fitting.js";
import { byKind } from "../model/history.js";
import { positionQuery } from "../model/puzzle.js";
import { canAnalyse, charted, verdictText } from "../model/review.js";
import { fault } from "../model/typing.js";
import { rowText, sentence, spelled } from "../model/words.js";
import { setup, state, table, update, updateTable } from "../state.js";
import { saveGame } from "./saved.js";

/**
 * @import {Game, Race, Row, Rules} from "../model/protocol.js"
 * @import {Draft} from "../model/draft.js"
 * @import {Debrief, Hint, Review} from "../model/review.js"
 * @import {Puzzle} from "../model/puzzle.js"
 * @import {Reviewing} from "../state.js"
 * @typedef {{hint: Hint, review: Review, puzzle: Puzzle, explain: Puzzle, debrief: Debrief}} Answers
 */

const PATIENCE = { hint: 15_000, other: 70_000 };
const LONGEST_QUERY = 7000; // characters; the server takes a request line of 8 KiB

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
  setTimeout(() => giveUp.abort(), topic === "hint" ? PATIENCE.hint : PATIENCE.other);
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

/**
 * Opens a review on the row that cost most, or for a second try on that guess.
 * @param {Reviewing["game"]} game
 * @param {Reviewing["from"]} from
 * @param {Reviewing} [first]
 */
export async function review(game, from, first) {
  const reviewing = { game, from, first, step: 0 };
  update({ sheet: "review", reviewing, trouble: "" });
  const answer = await ask("review", about(game.rules, game.rows));
  if (state.reviewing !== reviewing) return;
  update({ reviewing: { ...reviewing, answer } });
  if (state.sheet !== "review" || typeof answer === "string") return;
  stepTo((!first && answer.worst) || game.rows.length, first ? "" : answer.headline);
}

/** @param {number} wanted a row, counted from 1, or 0 for the figures */
export function stepTo(wanted, preface = "") {
  const { reviewing } = state;
  if (typeof reviewing?.answer !== "object") return;
  const [{ rows, notes }, { advice }] = [reviewing.answer, reviewing.game];
  const step = Math.max(0, Math.min(rows.length, wanted));
  const row = rows[step - 1];
  const better = row?.better && `Better: ${spelled(row.better)}.`;
  const verdict = row && sentence(verdictText(row, advice?.[step - 1] === row.code));
  const said = row ? [rowText(reviewing.game.rows[step - 1], step), verdict, better, ...row.notes] : notes;
  update({ reviewing: { ...reviewing, step }, announcement: [preface, ...said].filter(Boolean).join(" ") });
}

/** @param {Draft} trying */
export const editSecondTry = (trying) =>
  state.reviewing && update({ reviewing: { ...state.reviewing, trying }, trouble: trying.doubt ?? "" });

/** @param {Reviewing} reviewing one in which another guess has been filled in */
export function judgeSecondTry({ trying, ...reviewing }) {
  const { game, from, step, first = reviewing } = reviewing;
  const wrong = trying && (trying.doubt || fault(trying, game.rules));
  if (!trying || wrong) return update({ trouble: wrong });
  const rows = [...game.rows.slice(0, step - 1), marked(game.secret ?? "", trying.slots.join(""))];
  review({ rules: game.rules, rows, secret: game.secret }, from, first);
}

/**
 * Asks about a round that has just ended. With no answer, there is simply no debrief.
 * @param {Race} race
 */
export async function fetchDebrief({ race, round, rules, secret, standings }) {
  const played = standings.filter(({ status }) => status === "broken" || status === "out");
  if (!coaches(rules) || !played.some(({ codes }) => codes?.length)) return;
  const games = played.map(({ codes = [] }) => `&game=${codes.join(".")}`).join("");
  const whole = games.length <= LONGEST_QUERY ? games : games.slice(0, games.lastIndexOf("&", LONGEST_QUERY));
  const answer = await ask("debrief", `${about(rules, [])}&secret=${secret}${whole}`);
  if (typeof answer === "string" || state.race?.race !== race || state.race.round !== round) return;
  update({ debrief: { answer, entrants: answer.best.map((index) => played[index].entrant), step: 0 } });
}

/** @param {number} by After the first step, each odd one asks about a row, and the next answers. */
export function stepDebrief(by) {
  if (!state.debrief) return;
  const { rows, answers } = state.debrief.answer;
  const step = Math.max(0, Math.min(2 * answers.length, state.debrief.step + by));
  const turn = Math.ceil(step / 2);
  const said = step % 2 ? `Could ${spelled(rows[turn].code)} be the secret?` : answers[turn - 1]?.text;
  update({ debrief: { ...state.debrief, step }, announcement: said ?? "" });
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
