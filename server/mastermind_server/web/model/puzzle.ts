// Works out a puzzle's link, and which step of its proof the player needs next.

import type { Row, Rules } from "./protocol";

export type Level = "easy" | "medium" | "hard";

export interface Fact {
  place?: number;
  symbols?: string;
  symbol?: string;
  min?: number;
  max?: number;
}

export interface Step {
  cites: number[];
  facts: Fact[];
  text: string;
  look: string;
  chain?: string[];
}

export interface Puzzle {
  rules: Rules;
  rows: Row[];
  steps: Step[];
  answer?: string;
  level?: Level;
  remaining?: number;
}

export interface Rung {
  name: string;
  rules: Rules;
  level: Level;
}

export interface Said {
  text: string;
  cites: number[];
}

/** What the player has done with a puzzle, as it is stored. */
export interface Work {
  query: string; // of the puzzle's link
  notes: string[]; // the symbols that are still possible in each place
  told: number; // the steps that help has got through
  looking?: number; // the step that help has pointed to, without giving its reason
  row: string[];
  solved?: boolean;
}

export const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

export interface PuzzleKind {
  rules: Rules;
  level?: Level;
}

/** Returns what solved puzzles are counted under. */
export const puzzleKind = ({ rules, level }: PuzzleKind) =>
  [rules.pegs, rules.symbols.length, rules.repeats, level].join();

/** Returns the query that carries these rules and rows. */
export function positionQuery(rules: Rules, rows: Row[], presets: Rules[]) {
  const preset = presets.find((each) => each.preset === rules.preset);
  const fields = ["pegs", "symbols", "turns", "repeats"] as const;
  const changes = fields
    .filter((field) => rules[field] !== preset?.[field])
    .map((field) => `${field}=${rules[field]}`);
  const rowFields = rows.map(({ code, exact, misplaced }) => `row=${code}=${exact},${misplaced}`);
  return [`preset=${rules.preset}`, ...changes, ...rowFields].join("&");
}

const leaveOneCode = (notes: string[]) => notes.every((possible) => possible.length === 1);

/** Says whether a puzzle is solved, or help has gone all the way to the answer. */
export const isOver = ({ solved, told, notes }: Work) => solved || (told > 0 && leaveOneCode(notes));

export const shapeText = ({ pegs, repeats }: Rules) =>
  `${pegs} pegs, ${repeats ? "which may repeat" : "all different"}`;

/** Returns the symbols that these steps leave for each place. */
function shownBy(steps: Step[], { pegs, symbols }: Rules) {
  const left = new Map(steps.flatMap(({ facts }) => facts.map((fact) => [fact.place, fact.symbols])));
  return Array.from({ length: pegs }, (_, place) => left.get(place + 1) ?? symbols);
}

export const blankNotes = (rules: Rules) => ({ notes: shownBy([], rules), told: 0, looking: undefined });

function hasFact(notes: string[], { place, symbols = "", symbol = "", min = 0, max = 0 }: Fact) {
  if (place) return [...notes[place - 1]].every((each) => symbols.includes(each));
  const certain = notes.filter((possible) => possible === symbol).length;
  const atMost = notes.filter((possible) => possible.includes(symbol)).length;
  return certain >= min && atMost <= max;
}

/** Says whether the notes have what a step shows: its places or, if it has none, its counts. */
function isNoted({ facts }: Step, notes: string[]) {
  const ofPlaces = facts.filter(({ place }) => place);
  return (ofPlaces.length ? ofPlaces : facts).every((fact) => hasFact(notes, fact));
}

/** What help says, and how that changes the work. */
type Helped = [Said, Partial<Work>];

/** Says where to look and then, when asked again, why. A step that the notes have is skipped. */
export function puzzleHelp({ rules, steps, answer = "" }: Puzzle, { notes, told, looking }: Work): Helped {
  const wrongPlace = [...answer].findIndex((symbol, place) => !notes[place].includes(symbol));
  if (wrongPlace >= 0) {
    const text = `Your notes for the ${ORDINALS[wrongPlace]} place crossed out too much, so they start again.`;
    const mended = [...notes];
    mended[wrongPlace] = shownBy(steps.slice(0, told), rules)[wrongPlace];
    return [{ text, cites: [] }, { notes: mended }];
  }

  const next = steps.findIndex((step, index) => index >= told && !isNoted(step, notes));
  if (next < 0) {
    const text = leaveOneCode(notes)
      ? "The notes leave one code. Enter it!"
      : "From here, try codes against every row.";
    return [{ text, cites: [] }, {}];
  }

  const { look, text, chain = [text], cites } = steps[next];
  if (looking !== next) return [{ text: look, cites }, { looking: next }];
  const shown = shownBy(steps.slice(0, next + 1), rules);
  const narrowed = notes.map((noted, place) =>
    [...noted].filter((each) => shown[place].includes(each)).join(""),
  );
  return [
    { text: chain.join("\n"), cites },
    { notes: narrowed, told: next + 1, looking: undefined },
  ];
}

/** Takes back the last reason that help gave, and asks its question again. */
export function helpTakenBack({ steps, rules }: Puzzle, { notes, told }: Work): Helped {
  const last = told - 1;
  const before = shownBy(steps.slice(0, last), rules);
  const after = shownBy(steps.slice(0, told), rules);
  const restored = notes.map((noted, place) => {
    const wasRuledOut = (symbol: string) => before[place].includes(symbol) && !after[place].includes(symbol);
    return [...rules.symbols].filter((symbol) => noted.includes(symbol) || wasRuledOut(symbol)).join("");
  });
  const { look, cites } = steps[last];
  return [
    { text: look, cites },
    { notes: restored, told: last, looking: last },
  ];
}
