// Holds a puzzle's notes: what each place can be, and how many of each symbol there can be.

import type { Fact, Note } from "./press";
import type { Rules } from "./protocol";

export type Range = [least: number, most: number];

export interface Notes {
  places: string[];
  counts: Record<string, Range>;
}

export const anyCount = ({ pegs, repeats }: Rules): Range => [0, repeats ? pegs : 1];

export const common = (one: Range, another: Range): Range => [
  Math.max(one[0], another[0]),
  Math.min(one[1], another[1]),
];

export const blankPlaces = ({ pegs, symbols }: Rules) => Array.from({ length: pegs }, () => symbols);

const keeping = (symbols: string, wanted: (symbol: string) => boolean) =>
  [...symbols].filter(wanted).join("");

/** Returns the notes as they are drawn. A symbol that is nowhere has a count of none, and the reverse. */
export function drawnNotes(rules: Rules, places: string[], counts: Notes["counts"] = {}): Notes {
  const left = places.map((possible) => keeping(possible, (symbol) => counts[symbol]?.[1] !== 0));
  const countOf = (symbol: string) => {
    const placed = left.filter((possible) => possible === symbol).length;
    const isAnywhere = left.some((possible) => possible.includes(symbol));
    return common(counts[symbol] ?? anyCount(rules), [placed, isAnywhere ? rules.pegs : 0]);
  };
  return {
    places: left,
    counts: Object.fromEntries([...rules.symbols].map((each) => [each, countOf(each)])),
  };
}

export function withFacts(rules: Rules, notes: Notes, facts: Fact[]) {
  const places = [...notes.places];
  const counts = { ...notes.counts };
  for (const { place, symbols = "", symbol = "", min = 0, max = 0 } of facts) {
    if (place) places[place - 1] = keeping(places[place - 1], (each) => symbols.includes(each));
    else counts[symbol] = common(counts[symbol], [min, max]);
  }
  return drawnNotes(rules, places, counts);
}

export function hasFact(
  { places, counts }: Notes,
  { place, symbols = "", symbol = "", min = 0, max = 0 }: Fact,
) {
  if (place) return [...places[place - 1]].every((each) => symbols.includes(each));
  return counts[symbol][0] >= min && counts[symbol][1] <= max;
}

export const isAbout = (notes: Note[] | undefined, symbol: string, place?: number) =>
  notes?.some((note) => note.symbol === symbol && note.place === place) ?? false;

/**
 * Returns a count that never runs backwards. Where the places contradict it, it stays as the limit that they break.
 * @param ink the notes before anything was supposed
 */
export function forwardCount({ places, counts }: Notes, ink: Notes, symbol: string): Range {
  const [least, most] = counts[symbol];
  if (least <= most) return [least, most];
  const [inkLeast, inkMost] = ink.counts[symbol];
  const isAnywhere = places.some((possible) => possible.includes(symbol));
  return isAnywhere ? [Math.min(inkLeast, most), most] : [least, Math.max(least, inkMost)];
}

/** Returns a count as it stands beside its peg. */
export function rangeText([least, most]: Range, rules: Rules) {
  if (least === most) return `${least}`;
  if (most < anyCount(rules)[1]) return `${least}–${most}`;
  return least ? `${least}+` : "?";
}

export function rangeInWords([least, most]: Range) {
  return least === most ? `exactly ${least}` : `${least} to ${most}`;
}

/** Returns the counts that a tap goes through. */
export function countChoices(rules: Rules): Range[] {
  const { pegs, repeats } = rules;
  const always: Range[] = [anyCount(rules), [0, 0]];
  if (!repeats) return [...always, [1, 1]];
  const more: Range[] = [
    [1, pegs],
    [1, 1],
    [0, 1],
    [2, pegs],
    [2, 2],
  ];
  return [...always, ...more];
}
