// Draws figures from the coach's answers. The sentences come from the server.

import { codeCount } from "./rules.js";
import { count, spelled } from "./words.js";

/**
 * @import {Played} from "./history.js"
 * @import {Rules} from "./protocol.js"
 * @typedef {{code: string, remaining: number, proven: boolean, probe: boolean, few?: string[]}} Hint
 * @typedef {{par: number, par_proven?: boolean}} Par the guesses expected with best play
 * @typedef {{code: string, before: number, after: number, lost: number, proven: boolean, better?: string,
 *   notes: string[], cites: number[]}} ReviewedRow
 * @typedef {{lost: number, notes: string[], rows: ReviewedRow[]} & Par} Review
 */

const MOST_CODES = 1_000_000;
const CHARTED = 60;

/** @param {Rules} rules */
export const canAnalyse = (rules) => codeCount(rules) <= MOST_CODES;

/** @param {Hint} hint */
export function hintText({ code, remaining, proven, probe, few }) {
  if (remaining === 1) return `It must be ${spelled(code)}.`;
  const guess = `${proven ? "The best" : "A strong"} guess`;
  const why = probe ? " It cannot win, but it tells the most." : "";
  if (!few) return `${guess}, with ${count(remaining, "code")} left.${why}`;
  return `${guess}.${why} The secret is ${few.slice(0, -1).join(", ")} or ${few.at(-1)}.`;
}

/** @param {ReviewedRow} row */
export function verdict({ better, lost, proven }) {
  if (!better) return proven ? "optimal" : "as good as any found";
  return `lost ${proven ? "" : "about "}${lost < 0.005 ? "under 0.01" : lost.toFixed(2)} guesses`;
}

/**
 * Returns a bar's length, from 0 to 1. Each guess divides the codes, so the scale is logarithmic.
 * @param {number} codes
 * @param {Rules} rules
 */
export const barShare = (codes, rules) => Math.log(Math.max(1, codes)) / Math.log(codeCount(rules));

/**
 * A game that was cut short would look better than it was.
 * @param {Played[]} games of one kind, oldest first
 */
export function charted(games) {
  const whole = games.filter(({ outcome }) => outcome === "broken" || outcome === "unbroken");
  return whole.filter(({ role, rules }) => role === "breaker" && canAnalyse(rules)).slice(-CHARTED);
}

/** @param {number[]} losses oldest first */
export function trend(losses) {
  const mean = (/** @type {number[]} */ some) => (some.reduce((a, b) => a + b) / some.length).toFixed(2);
  const half = Math.floor(losses.length / 2);
  if (half < 3) return `${mean(losses)} against best play`;
  return `${mean(losses.slice(0, -half))} at first, ${mean(losses.slice(-half))} in the last ${half}`;
}
