// Works out how far up the ladder of puzzles a player is.

import { type PuzzleKind, puzzleKind, type Rung } from "./puzzle";

export interface Climb {
  rungs: Rung[];
  enough: number; // puzzles solved on a rung, which earn its star
  solved: Record<string, number>; // by kind
}

export const solvedOn = ({ solved }: Climb, kind: PuzzleKind) => solved[puzzleKind(kind)] ?? 0;

export const solvedInAll = ({ solved }: Climb) => Object.values(solved).reduce((sum, each) => sum + each, 0);

export const hasStar = (climb: Climb, rung: PuzzleKind) => solvedOn(climb, rung) >= climb.enough;

export const stars = (climb: Climb) => climb.rungs.filter((rung) => hasStar(climb, rung)).length;

export const isAtTop = (climb: Climb) => stars(climb) === climb.rungs.length;

/** Returns -1 for a kind of puzzle that is not on the ladder. */
export const rungOf = ({ rungs }: Climb, kind: PuzzleKind) =>
  rungs.findIndex((rung) => puzzleKind(rung) === puzzleKind(kind));

export const hasJustEarnedStar = (climb: Climb, kind: PuzzleKind) =>
  rungOf(climb, kind) >= 0 && solvedOn(climb, kind) === climb.enough;

/** Once a rung has its star, returns the next one up or, from the highest, one that was skipped. */
export function nextRung(climb: Climb, kind: PuzzleKind): Rung | undefined {
  const rung = rungOf(climb, kind);
  if (rung < 0 || !hasStar(climb, kind)) return undefined;
  return climb.rungs[rung + 1] ?? climb.rungs.find((each) => !hasStar(climb, each));
}
