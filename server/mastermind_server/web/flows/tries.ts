// Brings this person's tries up to date, since one may have been finished elsewhere, renamed or lost.

import { playedElsewhere } from "../model/history";
import { fetchStandings } from "../net/link";
import { deadline, state, update } from "../state";
import { saveGame } from "../storage/games";
import { type Seat, savedSeat, savedSeats, saveSeat } from "../storage/seats";
import { followName } from "./names";

/** Changes a seat, unless the device has changed hands since it was asked about. Returns it as it then is. */
function change({ request: { token } }: Seat, changes: Partial<Seat>) {
  const latest = savedSeat(token);
  if (!latest) return undefined;
  const changed = { ...latest, ...changes };
  saveSeat(changed);
  update({ seats: savedSeats() });
  return changed;
}

async function catchUp(seat: Seat) {
  const { request, challenge = "", out } = seat;
  const standings = await fetchStandings(challenge, request.token);
  // By now this tab may be playing that try, and then it hears for itself.
  if (!standings || request.type !== "attempt" || state.screen.name !== "home") return;
  if (standings === "unknown" || !standings.you) {
    change(seat, { missing: true });
    return;
  }
  const { you, settles_in } = standings;
  const isOver = you.status !== "guessing";
  const latest = change(seat, {
    missing: false,
    scoresUntil: deadline(settles_in) ?? 0,
    out: isOver ? "finished" : undefined,
  });
  if (!latest) return;
  change(seat, { request: followName(request, you.name) });
  // To resume the game for its record would take it away from a device that is showing it.
  const record = isOver && !out && playedElsewhere(latest, standings, you);
  if (record) update({ history: saveGame(record) });
}

/** Asks about the tries that the start screen speaks of: today's, and those that are unfinished. */
export async function catchUpOnTries(today: string | undefined) {
  for (const seat of state.seats) {
    const isSpokenOf = !seat.out || (seat.date !== undefined && seat.date === today);
    if (seat.challenge && seat.seated && isSpokenOf) await catchUp(seat);
  }
}
