// Asks the coach about a race's round.

import type { Line, Race } from "../model/protocol";
import { askCoach, canCoach, coachQuery } from "../net/coach";
import { state, update } from "../state";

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
