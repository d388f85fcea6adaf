// Finds the kind of mistake that a player makes most.

import type { Played } from "./history";
import type { Slip } from "./review";

export const SLIPS: Record<Slip, { name: string; tip: string }> = {
  repeat: { name: "Playing a guess again", tip: "It gets the same marks, so it tells you nothing new." },
  kept: { name: "Keeping too many pegs", tip: "Keep only as many of a row’s pegs as it has marks." },
  dropped: { name: "Dropping pegs that earned marks", tip: "Each mark is a peg that the secret has." },
  places: { name: "Right pegs, wrong places", tip: "Leave as many pegs in place as a row has ●." },
  vague: { name: "Guesses that tell too little", tip: "Choose one whose marks can come out in many ways." },
};

const GAMES_WEIGHED = 30;

export interface Position {
  played: Played;
  turn: number; // from 1
}

/** Returns it with the positions where it was made, the latest first. A tie goes to the latest. */
export function commonestSlip(history: Played[]) {
  const positions = new Map<Slip, Position[]>();
  // A review could give away a secret that is still hidden.
  const reviewed = history.filter(({ slips, secret }) => slips && secret).slice(-GAMES_WEIGHED);
  for (const played of reviewed.reverse()) {
    for (const { turn, slip } of played.slips ?? []) {
      positions.set(slip, [...(positions.get(slip) ?? []), { played, turn }]);
    }
  }
  const kinds = [...positions].map(([slip, where]) => ({ slip, where }));
  return kinds.sort((a, b) => b.where.length - a.where.length).at(0);
}
