// Finds out for how long the unfinished tries at earlier days' codes can still score.

import { fetchStandings } from "../net/link";
import { deadline, state, update } from "../state";
import { savedSeat, savedSeats, saveSeat } from "../storage/seats";

export async function learnDeadlines(today: string) {
  for (const { request, challenge, date = today, out, scoresUntil } of state.seats) {
    const isKnownToBeSettled = scoresUntil === 0;
    if (!challenge || out || date >= today || isKnownToBeSettled) continue;
    const standings = await fetchStandings(challenge);
    const latest = savedSeat(request.token); // There is none if the device has changed hands since.
    if (!standings || !latest) continue;
    saveSeat({ ...latest, scoresUntil: deadline(standings.settles_in) ?? 0 });
    update({ seats: savedSeats() });
  }
}
