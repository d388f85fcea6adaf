// The choices on the Rules sheet. Every step leads from legal choices to legal choices.

/**
 * @import {RaceTerms, Rules, Terms} from "./protocol.js"
 * @typedef {{preset: string, pegs: number, colours: number, turns: number, repeats: boolean,
 *   games: number, clock: number, rules?: Rules}} Choices
 *   In a race, the games are its rounds. It keeps its own `rules`, which may have any symbols, until one is changed.
 * @typedef {"pegs" | "colours" | "turns" | "games" | "clock"} Dial
 */

/** @type {Record<string, string>} */
export const COLOURS = {
  r: "red",
  y: "yellow",
  g: "green",
  b: "blue",
  p: "purple",
  o: "orange",
  c: "cyan",
  w: "white",
};

const DIGITS = "1234567890";
const CLOCKS = [0, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 1800, 3600];

/** @param {number} first @param {number} last */
const range = (first, last, step = 1) =>
  Array.from({ length: (last - first) / step + 1 }, (_, index) => first + index * step);

/** @param {Rules[]} presets @param {string} name */
const presetNamed = (presets, name) => presets.find(({ preset }) => preset === name) ?? presets[0];

/**
 * A preset's symbols, and then those that can be added to it.
 * @param {Rules} preset
 */
function alphabet({ symbols }) {
  const more = DIGITS.includes(symbols[0]) ? DIGITS : Object.keys(COLOURS).join("");
  return [...new Set(symbols + more)].join("");
}

/** @param {Rules} preset @returns {Choices} */
export function fromPreset({ preset, pegs, symbols, turns, repeats }, games = 1, clock = 0) {
  return { preset, pegs, colours: symbols.length, turns, repeats, games, clock };
}

/** @param {RaceTerms} terms @returns {Choices} */
export const fromRace = ({ rules, rounds, clock }) => ({ ...fromPreset(rules, rounds, clock), rules });

/**
 * The values that a dial can take, given the other choices.
 * @param {Choices} choices
 * @param {Rules[]} presets
 * @param {Dial} dial
 */
export function stops(choices, presets, dial, racing = false) {
  const most = alphabet(presetNamed(presets, choices.preset)).length;
  return {
    pegs: range(2, 8),
    colours: range(choices.repeats ? 2 : choices.pegs, most),
    turns: range(1, 50),
    games: racing ? range(1, 20) : [1, ...range(2, 20, 2)],
    clock: CLOCKS,
  }[dial];
}

/**
 * Without repeats, more pegs bring more colours with them.
 * @param {Choices} choices
 * @param {Partial<Choices>} changes
 */
export function changed(choices, changes) {
  const next = { ...choices, ...changes };
  if (!("games" in changes || "clock" in changes)) next.rules = undefined;
  return next.repeats ? next : { ...next, colours: Math.max(next.colours, next.pegs) };
}

/** @param {Choices} choices @param {Rules[]} presets @returns {Rules} */
export function rulesOf({ preset, pegs, colours, turns, repeats, rules }, presets) {
  if (rules) return rules;
  return { preset, pegs, symbols: alphabet(presetNamed(presets, preset)).slice(0, colours), turns, repeats };
}

/**
 * Equal for rules that make the same game, however it is shown.
 * @param {Rules} rules
 */
export const rulesKey = ({ pegs, symbols, turns, repeats }) =>
  `${pegs} ${[...symbols].sort().join("")} ${turns} ${repeats}`;

/** @param {Rules} rules */
export function codeCount({ pegs, symbols, repeats }) {
  return range(0, pegs - 1).reduce((codes, used) => codes * (symbols.length - (repeats ? 0 : used)), 1);
}

/**
 * What is left at its default stays unstated, so that it fits an opponent's choice.
 * @param {Choices} choices
 * @param {Rules[]} presets
 * @returns {Terms}
 */
export function termsOf(choices, presets) {
  const rules = rulesOf(choices, presets);
  return {
    rules: rulesKey(rules) === rulesKey(presets[0]) ? undefined : rules,
    games: choices.games > 1 ? choices.games : undefined,
    clock: choices.clock || undefined,
  };
}
