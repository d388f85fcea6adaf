// Draws figures from the coach's answers. The sentences come from the server.

import { misfit } from "./fitting";
import type { Played } from "./history";
import { mean } from "./numbers";
import type { Row, Rules } from "./protocol";
import type { Said } from "./puzzle";
import { codeCount } from "./rules";
import { count, spelled } from "./words";

export interface Hint {
  code: string;
  remaining: number;
  proven: boolean;
  probe: boolean;
  few?: string[];
  nudge?: { look: string; text: string; cites: number[] };
}

/** the guesses expected with best play */
export interface Par {
  par: number;
  par_proven?: boolean;
}

export interface ReviewedRow {
  code: string;
  verdict: "best" | "good" | "weak" | "mistake";
  before: number;
  after: number;
  lost: number;
  proven: boolean;
  better?: string;
  notes: string[];
  cites: number[];
}

export type Review = {
  lost: number;
  luck?: number | null;
  headline: string;
  worst?: number;
  notes: string[];
  rows: ReviewedRow[];
} & Par;

export interface Debrief {
  counts: number[];
  unbroken: number;
  average: number | null;
  best: number[];
  rows: Row[];
  answers: Said[];
}

/** The coach's help in one turn. */
export interface Help {
  hint: Hint;
  nudges: number; // how many of the two have been given
  faulted?: string; // the player's row, when it was said not to fit
  offeredOver?: string; // the player's row, when the guess was offered in its place
}

const MOST_CODES = 1_000_000;
const CHARTED = 60;
const VERDICTS = { best: "the best guess", good: "a good guess", weak: "a weak guess", mistake: "a mistake" };

export const canAnalyse = (rules: Rules) => codeCount(rules) <= MOST_CODES;

export function hintText({ code, remaining, proven, probe, few }: Hint) {
  if (remaining === 1) return `It must be ${spelled(code)}.`;
  const guess = `${proven ? "The best" : "A strong"} guess`;
  const why = probe ? " It cannot win, but it tells the most." : "";
  if (!few) return `${guess}, with ${count(remaining, "code")} left.${why}`;
  return `${guess}.${why} The secret is ${few.slice(0, -1).join(", ")} or ${few.at(-1)}.`;
}

/** The next thing that the coach says. With a `code`, it offers that guess, and `fills` puts it in the row. */
type Stage = Said & { help: Help; code?: string; fills?: boolean };

/** Returns the next stage of help. The guess comes last, and never replaces the player's row unasked. */
export function nextHelp(help: Help, slots: string[], rows: Row[]): Stage {
  const { hint, nudges, faulted, offeredOver } = help;
  const row = slots.join();
  const pegs = slots.join("");
  const isUnchecked = row !== faulted && pegs !== hint.code;
  const objection = isUnchecked && misfit(slots, rows);
  if (objection) return { ...objection, help: { ...help, faulted: row } };
  if (hint.nudge && nudges < 2) {
    const { look, text, cites } = hint.nudge;
    return { text: nudges === 0 ? look : text, cites, help: { ...help, nudges: nudges + 1 } };
  }
  const fills = pegs === "" || pegs === hint.code || row === offeredOver;
  const text = fills ? hintText(hint) : `Try ${spelled(hint.code)}. Ask again to put it in your row.`;
  return { text, cites: [], code: hint.code, fills, help: { ...help, offeredOver: row } };
}

/** @param hinted whether it was the coach's own guess */
export function verdictText({ verdict, proven }: ReviewedRow, hinted: boolean = false) {
  if (hinted) return "the coach’s hint";
  return verdict === "best" && !proven ? "as good as any found" : VERDICTS[verdict];
}

export const isPoor = ({ verdict }: ReviewedRow) => verdict === "weak" || verdict === "mistake";

export const costText = ({ lost, proven }: ReviewedRow) =>
  `${proven ? "" : "about "}${lost < 0.005 ? "under 0.01" : lost.toFixed(2)}`;

export function honourText(names: string[]) {
  const shown =
    names.length > 3 ? `${names.slice(0, 2).join(", ")} and ${names.length - 2} more` : names.join(", ");
  return shown && `Best reasoning: ${shown}`;
}

/** Returns a bar's length, from 0 to 1. Each guess divides the codes, so the scale is logarithmic. */
export const barShare = (codes: number, rules: Rules) =>
  Math.log(Math.max(1, codes)) / Math.log(codeCount(rules));

/**
 * A game that was cut short would look better than it was.
 * @param games of one kind, oldest first
 */
export function charted(games: Played[]) {
  const whole = games.filter(({ outcome }) => outcome === "broken" || outcome === "unbroken");
  return whole.filter(({ role, rules }) => role === "breaker" && canAnalyse(rules)).slice(-CHARTED);
}

/** @param losses oldest first */
export function trend(losses: number[]) {
  const average = (some: number[]) => mean(some).toFixed(2);
  const half = Math.floor(losses.length / 2);
  if (half < 3) return `${average(losses)} more than a perfect player`;
  return `${average(losses.slice(0, -half))} at first, ${average(losses.slice(-half))} in the last ${half}`;
}
