// Stores how far this browser has got with its puzzles.

import type { Climb } from "../model/ladder";
import type { Work } from "../model/puzzle";
import { setup } from "../state";
import { recall, remember } from "./browser";

export interface PuzzleProgress {
  rung: number;
  solved: Record<string, number>; // by kind
  begun: Work[]; // the latest last
  dealt: Record<string, string>; // by kind, the query of the latest puzzle that did not come from a link
}

const PUZZLES_KEPT = 200;

export function puzzleProgress(): PuzzleProgress {
  return { rung: 0, solved: {}, begun: [], dealt: {}, ...recall<PuzzleProgress>("puzzles") };
}

export const savedWork = (query: string) => puzzleProgress().begun.find((work) => work.query === query);

export const climb = (): Climb => ({
  rungs: setup.ladder,
  enough: setup.enough,
  solved: puzzleProgress().solved,
});

export function saveWork(work: Work) {
  const progress = puzzleProgress();
  const others = progress.begun.filter(({ query }) => query !== work.query);
  remember("puzzles", { ...progress, begun: [...others, work].slice(-PUZZLES_KEPT) });
}

export function countSolved(kind: string) {
  const progress = puzzleProgress();
  progress.solved[kind] = (progress.solved[kind] ?? 0) + 1;
  remember("puzzles", progress);
}

/** @param rung is -1 for a kind that is not on the ladder */
export function saveDealt(kind: string, query: string, rung: number) {
  const progress = puzzleProgress();
  progress.dealt[kind] = query;
  if (rung >= 0) progress.rung = rung;
  remember("puzzles", progress);
}
