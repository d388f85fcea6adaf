// Holds the choices on the Rules sheet. Every step leads from legal choices to legal choices.

/**
 * @import {RaceTerms, Rules, Terms} from "./protocol.js"
 * @typedef {{preset: string, pegs: number, colours: number, turns: number, repeats: boolean,
 *   games: number, clock: number, rules?: Rules}} Choices
 *   In a race, the games are its rounds. It keeps its own `rules`, which may have any symbols, until one is changed.
 * @typedef {"pegs" | "colours" | "turns" | "games" | "clock"} Dial
 * @typedef {Record<"pegs" | "symbols" | "turns" | "games" | "rounds" | "days" | "clock", number[]>} Ranges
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

/** @param {Rules[]} presets @param {string} name */
const presetNamed = (presets, name) => presets.find(({ preset }) => preset === name) ?? presets[0];

/**
 * Returns a preset's symbols, and then those that can be added to it.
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
 * Returns the values that a dial can take, given the other choices.
 * @param {Choices} choices
 * @param {{presets: Rules[], ranges: Ranges}} setup
 * @param {Dial} dial
 */
export function stops({ preset, pegs, repeats }, { presets, ranges }, dial, racing = false) {
  if (dial !== "colours") return ranges[dial === "games" && racing ? "rounds" : dial];
  const most = alphabet(presetNamed(presets, preset)).length;
  return ranges.symbols.filter((colours) => colours <= most && (repeats || colours >= pegs));
}

/**
 * Returns the preset that the choices have been left at, if they have.
 * @param {Choices} choices
 * @param {Rules[]} presets
 */
export function chosenPreset(choices, presets) {
  const rules = rulesOf(choices, presets);
  return presets.find((preset) => rulesKey(preset) === rulesKey(rules))?.preset;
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
 * Returns a key that is equal for rules that make the same game, however it is shown.
 * @param {Rules} rules
 */
export const rulesKey = ({ pegs, symbols, turns, repeats }) =>
  `${pegs} ${[...symbols].sort().join("")} ${turns} ${repeats}`;

/** @param {Rules} rules */
export function codeCount({ pegs, symbols, repeats }) {
  const choices = Array.from({ length: pegs }, (_, used) => symbols.length - (repeats ? 0 : used));
  return choices.reduce((codes, each) => codes * each);
}

/**
 * Returns every term, stated, so that those shown are those played.
 * @param {Terms} terms
 * @param {Rules} usual
 */
export const stated = ({ rules, games = 1, clock = 0 }, usual) => ({ rules: rules ?? usual, games, clock });

/** @param {Choices} choices @param {Rules[]} presets */
export const termsOf = (choices, presets) =>
  stated({ ...choices, rules: rulesOf(choices, presets) }, presets[0]);
