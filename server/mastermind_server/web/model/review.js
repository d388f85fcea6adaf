// Draws figures from the coach's answers. The sentences come from the server.

import { misfit } from "./fitting.js";
import { codeCount } from "./rules.js";
import { count, spelled } from "./words.js";

/**
 * @import {Played} from "./history.js"
 * @import {Row, Rules} from "./protocol.js"
 * @import {Said} from "./puzzle.js"
 * @typedef {{code: string, remaining: number, proven: boolean, probe: boolean, few?: string[],
 *   nudge?: {look: string, text: string, cites: number[]}}} Hint
 * @typedef {{par: number, par_proven?: boolean}} Par the guesses expected with best play
 * @typedef {{code: string, verdict: "best" | "good" | "weak" | "mistake", before: number, after: number, lost: number, proven: boolean, better?: string,
 *   notes: string[], cites: number[]}} ReviewedRow
 * @typedef {{lost: number, headline: string, worst?: number, notes: string[], rows: ReviewedRow[]} & Par} Review
 * @typedef {{counts: number[], unbroken: number, average: number | null, best: number[], rows: Row[], answers: Said[]}} Debrief
 * @typedef {object} Help The coach's help in one turn.
 * @property {Hint} hint
 * @property {number} nudges how many of the two have been given
 * @property {string} [faulted] the player's row, when it was said not to fit
 * @property {string} [offeredOver] the player's row, when the guess was offered in its place
 */

const MOST_CODES = 1_000_000;
const CHARTED = 60;
const VERDICTS = { best: "the best guess", good: "a good guess", weak: "a weak guess", mistake: "a mistake" };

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

/**
 * Returns the next stage of help. The guess comes last, and never replaces the player's row unasked.
 * @param {Help} help
 * @param {string[]} slots
 * @param {Row[]} rows
 * @returns {Said & {help: Help, code?: string, fills?: boolean}}
 */
export function nextHelp(help, slots, rows) {
  const { hint, nudges, faulted, offeredOver } = help;
  const [row, isHint] = [slots.join(), slots.join("") === hint.code];
  const wrong = row !== faulted && !isHint && misfit(slots, rows);
  if (wrong) return { ...wrong, help: { ...help, faulted: row } };
  if (hint.nudge && nudges < 2) {
    const { look, text, cites } = hint.nudge;
    return { text: nudges ? text : look, cites, help: { ...help, nudges: nudges + 1 } };
  }
  const fills = !slots.join("") || isHint || row === offeredOver;
  const text = fills ? hintText(hint) : `Try ${spelled(hint.code)}. Ask again to put it in your row.`;
  return { text, cites: [], code: hint.code, fills, help: { ...help, offeredOver: row } };
}

/** @param {ReviewedRow} row @param {boolean} hinted whether it was the coach's own guess */
export function verdictText({ verdict, proven }, hinted = false) {
  if (hinted) return "the coach’s hint";
  return verdict === "best" && !proven ? "as good as any found" : VERDICTS[verdict];
}

/** @param {ReviewedRow} row */
export const isPoor = ({ verdict }) => verdict === "weak" || verdict === "mistake";

/** @param {ReviewedRow} row */
export const costText = ({ lost, proven }) =>
  `${proven ? "" : "about "}${lost < 0.005 ? "under 0.01" : lost.toFixed(2)}`;

/** @param {string[]} names */
export function honourText(names) {
  const shown =
    names.length > 3 ? `${names.slice(0, 2).join(", ")} and ${names.length - 2} more` : names.join(", ");
  return shown && `Best reasoning: ${shown}`;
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
  if (half < 3) return `${mean(losses)} more than a perfect player`;
  return `${mean(losses.slice(0, -half))} at first, ${mean(losses.slice(-half))} in the last ${half}`;
}
