// Draws what a race shows of a round's debrief before it is opened.

import { canAnalyse, honourText } from "../model/review";
import { withTeaching } from "../net/teaching";
import { type State, setup, update } from "../state";
import { lockable } from "./controls";
import { h } from "./dom";

export function honour({ debrief, race }: State) {
  const best = race?.standings.filter(({ entrant }) => debrief?.bestEntrants.includes(entrant)) ?? [];
  return honourText(best.map(({ name }) => name));
}

/** Keeps its place in every phase, and is absent from a server with no coach. */
export function debriefButton({ debrief, race }: State) {
  if (!setup.coach) return null;
  if (race && !canAnalyse(race.rules))
    return h("small", { id: "no-debrief" }, "No debrief: these rules have over a million codes.");
  const open = () => debrief && update({ sheet: { name: "debrief", answer: debrief.answer, step: 0 } });
  return lockable("Debrief", () => withTeaching(open), { enabled: debrief !== null });
}
