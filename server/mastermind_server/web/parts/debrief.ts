// Draws what a race shows of a round's debrief before it is opened.

import { honourText } from "../model/review";
import { withTeaching } from "../net/teaching";
import { type State, setup, update } from "../state";
import { lockable } from "./controls";

export function honour({ debrief, race }: State) {
  const best = race?.standings.filter(({ entrant }) => debrief?.bestEntrants.includes(entrant)) ?? [];
  return honourText(best.map(({ name }) => name));
}

/** Keeps its place in every phase, and is absent from a server with no coach. */
export function debriefButton({ debrief }: State) {
  const open = () => debrief && update({ sheet: { name: "debrief", answer: debrief.answer, step: 0 } });
  return setup.coach && lockable("Debrief", () => withTeaching(open), { enabled: debrief !== null });
}
