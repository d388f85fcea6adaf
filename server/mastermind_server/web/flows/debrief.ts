// Asks the coach about a race's round, and steps through its answer.

import { clamp } from "../model/numbers";
import type { Line, Race } from "../model/protocol";
import type { Said } from "../model/puzzle";
import { spelled } from "../model/words";
import { askCoach, canCoach, coachQuery } from "../net/coach";
import { type DebriefSheet, state, update } from "../state";

const LONGEST_QUERY = 7000; // characters; the server takes a request line of 8 KiB

/** Leaves out the last games, whole, if they would make the request too long. */
function gamesQuery(lines: Line[]) {
  const query = lines.map(({ codes = [] }) => `&game=${codes.join(".")}`).join("");
  return query.length <= LONGEST_QUERY ? query : query.slice(0, query.lastIndexOf("&", LONGEST_QUERY));
}

/** Asks about a round that has just ended. With no answer, there is simply no debrief. */
export async function fetchDebrief({ race, round, rules, secret, standings }: Race) {
  const players = standings.filter(({ status }) => status === "broken" || status === "out");
  if (!canCoach(rules) || !players.some(({ codes }) => codes?.length)) return;
  const answer = await askCoach("debrief", `${coachQuery(rules, [])}&secret=${secret}${gamesQuery(players)}`);
  const isSameRound = state.race?.race === race && state.race.round === round;
  if (typeof answer === "string" || !isSameRound) return;
  update({ debrief: { answer, bestEntrants: answer.best.map((index) => players[index].entrant) } });
}

/** Returns the row in question, counted from 0, and its answer once that is shown. */
export function debriefStep({ answer, step }: DebriefSheet) {
  const turn = Math.ceil(step / 2);
  const said: Said | undefined = step % 2 === 0 ? answer.answers[turn - 1] : undefined;
  return { turn, said, isLast: step === 2 * answer.answers.length };
}

export function stepDebrief(before: DebriefSheet, by: number) {
  const { rows, answers } = before.answer;
  const sheet = { ...before, step: clamp(before.step + by, 0, 2 * answers.length) };
  const { turn, said } = debriefStep(sheet);
  const question = turn ? `Could ${spelled(rows[turn].code)} be the secret?` : "";
  update({ sheet, announcement: said?.text ?? question });
}
