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

/** Someone who was away, and made no guess, is no part of how the room did. */
const whoPlayed = ({ standings }: Race) =>
  standings.filter(({ status, codes }) => (status === "broken" || status === "out") && codes?.length);

/** Returns a key that changes with the round, and when the host removes someone who played it. */
export const debriefKey = (race: Race) =>
  [
    race.race,
    race.round,
    ...whoPlayed(race)
      .map(({ entrant }) => entrant)
      .sort(),
  ].join();

/** Asks about a round that has ended, if this tab leads the room. With no answer, there is simply no debrief. */
export async function fetchDebrief(race: Race) {
  const { rules, secret } = race;
  const players = whoPlayed(race);
  const leadsTheRoom = race.hosting || !race.you;
  if (!secret || !leadsTheRoom) return;
  update({ debrief: null });
  if (!canCoach(rules) || players.length === 0) return;
  const answer = await askCoach("debrief", `${coachQuery(rules, [])}&secret=${secret}${gamesQuery(players)}`);
  const isStillWanted = state.race && debriefKey(state.race) === debriefKey(race);
  if (typeof answer === "string" || !isStillWanted) return;
  update({ debrief: { answer, bestEntrants: answer.best.map((index) => players[index].entrant) } });
}
