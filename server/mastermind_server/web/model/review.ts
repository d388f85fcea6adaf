// Draws figures from the coach's answers. The sentences come from the server.

import type { Played } from "./history";
import { mean } from "./numbers";
import type { Press } from "./press";
import type { Row, Rules } from "./protocol";
import { codeCount } from "./rules";

/** the guesses expected with best play */
export interface Par {
  par: number;
  par_proven?: boolean;
}

export type Slip = "repeat" | "kept" | "dropped" | "places" | "vague";

export interface ReviewedRow {
  code: string;
  verdict: "best" | "good" | "weak" | "mistake";
  before: number;
  after: number;
  lost: number;
  proven: boolean;
  better?: string;
  presses?: Press[];
  slip?: Slip;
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
  answers: { press: Press }[];
}

const MOST_CODES = 1_000_000;
const CHARTED = 60;
const VERDICTS = { best: "the best guess", good: "a good guess", weak: "a weak guess", mistake: "a mistake" };

export const canAnalyse = (rules: Rules) => codeCount(rules) <= MOST_CODES;

/** @param hinted whether it was the coach's own guess */
export function verdictText({ verdict, proven }: ReviewedRow, hinted: boolean = false) {
  if (hinted) return "the coach’s hint";
  return verdict === "best" && !proven ? "as good as any found" : VERDICTS[verdict];
}

export const isPoor = ({ verdict }: ReviewedRow) => verdict === "weak" || verdict === "mistake";

/** Returns a row's presses. Only a poor guess is drawn as a fault, with a red frame and a cross. */
export function pressesAbout(row: ReviewedRow): Press[] {
  const { presses = [] } = row;
  if (isPoor(row)) return presses;
  return presses.map((press) => ({
    ...press,
    clash: false,
    rows: press.rows?.map((lit) => ({ ...lit, fits: undefined })),
    picture: press.picture?.filter(({ text }) => text !== "✗"),
  }));
}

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
  if (half < 3) return `${average(losses)} a game, broken or not`;
  return `${average(losses.slice(0, -half))} at first, ${average(losses.slice(-half))} in the last ${half}`;
}
