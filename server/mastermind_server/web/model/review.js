// The coach's answers, and the figures drawn from them. Its sentences come from the server.

import { codeCount } from "./rules.js";
import { count, spelled } from "./words.js";

/**
 * @import {Played} from "./history.js"
 * @import {Row, Rules} from "./protocol.js"
 * @typedef {{code: string, remaining: number, proven: boolean}} Hint
 * @typedef {{par: number, par_proven: boolean}} Par the guesses expected with best play
 * @typedef {{code: string, before: number, after: number, lost: number, proven: boolean, better?: string,
 *   notes: string[], cites: number[]}} ReviewedRow
 * @typedef {{lost: number, notes: string[], rows: ReviewedRow[]} & Par} Review
 */

const MOST_CODES = 1_000_000;
const FEW = 6; // codes that a hint lists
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

/**
 * The codes that fit the rows. A start with too many marks for any row is not followed up.
 * @param {Rules} rules
 * @param {Row[]} rows
 * @returns {string[]}
 */
export function possible(rules, rows, start = "") {
  const left = rules.pegs - start.length;
  const fits = rows.every(({ code, exact, misplaced }) => {
    const unpaired = [...start].reduce((rest, symbol) => rest.replace(symbol, ""), code);
    const inPlace = [...start].filter((symbol, index) => symbol === code[index]).length;
    const toCome = [exact - inPlace, exact + misplaced - (code.length - unpaired.length)];
    return toCome.every((marks) => marks >= 0 && marks <= left);
  });
  if (!fits || !left) return fits ? [start] : [];
  const next = [...rules.symbols].filter((symbol) => rules.repeats || !start.includes(symbol));
  return next.flatMap((symbol) => possible(rules, rows, start + symbol));
}

/** @param {Hint} hint @param {Rules} rules @param {Row[]} rows */
export function hintText({ code, remaining, proven }, rules, rows) {
  if (remaining === 1) return `It must be ${spelled(code)}.`;
  const guess = `${proven ? "The best" : "A strong"} guess`;
  const why = possible(rules, rows, code).length ? "" : " It cannot win, but it tells the most.";
  if (remaining > FEW) return `${guess}, with ${count(remaining, "code")} left.${why}`;
  const codes = possible(rules, rows);
  return `${guess}.${why} The secret is ${codes.slice(0, -1).join(", ")} or ${codes.at(-1)}.`;
}

/** @param {ReviewedRow} row */
export function verdict({ better, lost, proven }) {
  if (!better) return proven ? "optimal" : "as good as any found";
  return `lost ${proven ? "" : "about "}${lost < 0.005 ? "under 0.01" : lost.toFixed(2)} guesses`;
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
