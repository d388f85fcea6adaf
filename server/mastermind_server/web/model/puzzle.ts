// Describes a puzzle, its link, and a player's work on it.

import type { Range } from "./notes";
import type { Fact, Press } from "./press";
import type { Row, Rules } from "./protocol";

export type Level = "easy" | "medium" | "hard";

export interface Step {
  kind: string;
  facts: Fact[];
  look: string;
  presses: Press[];
}

export interface Puzzle {
  rules: Rules;
  rows: Row[];
  steps: Step[];
  answer?: string;
  level?: Level;
  remaining?: number;
}

export interface Rung {
  name: string;
  rules: Rules;
  level: Level;
}

/** What the player has done with a puzzle, as it is stored. */
export interface Work {
  query: string; // of the puzzle's link
  notes: string[]; // the symbols that the player has left in each place
  counts?: Record<string, Range>; // how many of a symbol they have noted
  pressed?: number; // the presses of the proof that help has got through
  showing?: boolean; // whether the last of those is on the screen
  revealed?: boolean; // whether help has gone all the way to the answer
  told?: number; // the steps of help that an earlier release wrote into `notes`
  cleared?: Pick<Work, "notes" | "counts" | "pressed" | "showing">; // for Back, until a new note is made
  row: string[];
  solved?: boolean;
}

export const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

export interface PuzzleKind {
  rules: Rules;
  level?: Level;
}

/** Returns what solved puzzles are counted under. */
export const puzzleKind = ({ rules, level }: PuzzleKind) =>
  [rules.pegs, rules.symbols.length, rules.repeats, level].join();

/** Returns the query that carries these rules and rows. */
export function positionQuery(rules: Rules, rows: Row[], presets: Rules[]) {
  const preset = presets.find((each) => each.preset === rules.preset);
  const fields = ["pegs", "symbols", "turns", "repeats"] as const;
  const changes = fields
    .filter((field) => rules[field] !== preset?.[field])
    .map((field) => `${field}=${rules[field]}`);
  const rowFields = rows.map(({ code, exact, misplaced }) => `row=${code}=${exact},${misplaced}`);
  return [`preset=${rules.preset}`, ...changes, ...rowFields].join("&");
}

export function isOver({ solved, revealed, told, notes }: Work) {
  return solved || revealed || (Boolean(told) && notes.every((possible) => possible.length === 1));
}

export const shapeText = ({ pegs, repeats }: Rules) =>
  `${pegs} pegs, ${repeats ? "which may repeat" : "all different"}`;
