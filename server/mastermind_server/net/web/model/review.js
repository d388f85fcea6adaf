// The coach's answers, and the figures drawn from them. Its sentences come from the server.

import { codeCount } from "./rules.js";
import { count, spelled } from "./words.js";

/**
 * @import {Played} from "./history.js"
 * @import {Rules} from "./protocol.js"
 * @typedef {{code: string, remaining: number, proven: boolean}} Hint
 * @typedef {{par: number, par_proven: boolean}} Par the guesses expected with best play
 * @typedef {{code: string, before: number, after: number, lost: number, proven: boolean, better?: string,
 *   notes: string[], cites: number[]}} ReviewedRow
 * @typedef {{lost: number, notes: string[], rows: ReviewedRow[]} & Par} Review
 */

const MOST_CODES = 1_000_000;
const CHARTED = 60;

/**
 * The presets' pars, so that a game which asks for no coaching does not start the coach's process.
 * @type {Record<string, Par>}
 */
const PARS = {
  "4 6 true": { par: 4.3403, par_proven: true },
  "5 8 true": { par: 5.4568, par_proven: false },
  "4 10 false": { par: 5.2161, par_proven: false },
};

/** @param {Rules} rules @returns {Par | undefined} */
export const knownPar = ({ pegs, symbols, repeats }) => PARS[`${pegs} ${symbols.length} ${repeats}`];

/** @param {Rules} rules */
export const canAnalyse = (rules) => codeCount(rules) <= MOST_CODES;

/** @param {Hint} hint */
export function hintText({ code, remaining, proven }) {
  if (remaining === 1) return `It must be ${spelled(code)}.`;
  return `${proven ? "The best" : "A strong"} guess, with ${count(remaining, "code")} left.`;
}

/** @param {ReviewedRow} row */
export function verdict({ better, lost, proven }) {
  if (!better) return proven ? "optimal" : "as good as any found";
  return `lost ${proven ? "" : "about "}${lost < 0.005 ? "under 0.01" : lost.toFixed(2)}`;
}

/**
 * A bar's length, from 0 to 1. Each guess divides the codes, so the scale is logarithmic.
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
