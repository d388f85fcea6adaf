// Holds the choices on the Rules sheet. Every step leads from legal choices to legal choices.

import type { Play, RaceTerms, Rules, Terms } from "./protocol";

export interface Choices {
  preset: string;
  pegs: number;
  colours: number;
  turns: number;
  repeats: boolean;
  games: number; // or a race's rounds
  clock: number;
  rules?: Rules; // A race keeps its own, which may have any symbols, until one of the above is changed.
}

export type Dial = "pegs" | "colours" | "turns" | "games" | "clock";

export type Ranges = Record<"pegs" | "symbols" | "turns" | "games" | "rounds" | "days" | "clock", number[]>;

export const COLOURS: Record<string, string> = {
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

const presetNamed = (presets: Rules[], name: string) =>
  presets.find(({ preset }) => preset === name) ?? presets[0];

/** Returns a preset's symbols, and then those that can be added to it. */
function alphabet({ symbols }: Rules) {
  const more = DIGITS.includes(symbols[0]) ? DIGITS : Object.keys(COLOURS).join("");
  return [...new Set(symbols + more)].join("");
}

export function fromPreset({ preset, pegs, symbols, turns, repeats }: Rules, games = 1, clock = 0): Choices {
  return { preset, pegs, colours: symbols.length, turns, repeats, games, clock };
}

export const fromRace = ({ rules, rounds, clock }: RaceTerms): Choices => ({
  ...fromPreset(rules, rounds, clock),
  rules,
});

/** Returns the values that a dial can take, given the other choices. */
export function stops(
  { preset, pegs, repeats }: Choices,
  { presets, ranges }: { presets: Rules[]; ranges: Ranges },
  dial: Dial,
) {
  if (dial !== "colours") return ranges[dial];
  const most = alphabet(presetNamed(presets, preset)).length;
  return ranges.symbols.filter((colours) => colours <= most && (repeats || colours >= pegs));
}

/** Returns the preset that the choices have been left at, if they have. */
export function chosenPreset(choices: Choices, presets: Rules[]) {
  const rules = rulesOf(choices, presets);
  return presets.find((preset) => rulesKey(preset) === rulesKey(rules))?.preset;
}

/** Without repeats, more pegs bring more colours with them. */
export function changed(choices: Choices, changes: Partial<Choices>) {
  const next = { ...choices, ...changes };
  if (!("games" in changes || "clock" in changes)) next.rules = undefined;
  return next.repeats ? next : { ...next, colours: Math.max(next.colours, next.pegs) };
}

export function rulesOf({ preset, pegs, colours, turns, repeats, rules }: Choices, presets: Rules[]): Rules {
  if (rules) return rules;
  return { preset, pegs, symbols: alphabet(presetNamed(presets, preset)).slice(0, colours), turns, repeats };
}

/** Returns a key that is equal for rules that make the same game, however it is shown. */
export const rulesKey = ({ pegs, symbols, turns, repeats }: Rules) =>
  `${pegs} ${[...symbols].sort().join("")} ${turns} ${repeats}`;

export function codeCount({ pegs, symbols, repeats }: Rules) {
  const choices = Array.from({ length: pegs }, (_, used) => symbols.length - (repeats ? 0 : used));
  return choices.reduce((codes, each) => codes * each);
}

/** Head to head, games are played two at a time. */
const gamesFor = (role: Play["role"], games = 1) => (role === "both" ? Math.max(2, games) : games);

/** Returns every term, stated, so that those shown are those played. */
export function stated({ role, rules, games, clock = 0 }: Terms & Pick<Play, "role">, usual: Rules) {
  return { rules: rules ?? usual, games: gamesFor(role, games), clock };
}

export function termsOf(choices: Choices, presets: Rules[], role: Play["role"] = "any") {
  return stated({ ...choices, role, rules: rulesOf(choices, presets) }, presets[0]);
}
