// Draws a puzzle's notes: a line for each place, and one for how many of each symbol there can be.

import { changeCount, toggleNote } from "../flows/puzzles";
import { isAbout, type Notes, rangeInWords, rangeText } from "../model/notes";
import type { Press } from "../model/press";
import { conclusions, notesOf } from "../model/proof";
import { ORDINALS } from "../model/puzzle";
import { ordinal, spelled } from "../model/words";
import type { Solving } from "../state";
import { button } from "./controls";
import { type Child, classes, HIDDEN, h } from "./dom";
import { peg } from "./pegs";
import { countChip } from "./reason";

const MOST_IN_A_LINE = 8; // More than this would be too narrow for a thumb, so on a phone they form blocks.

interface Drawn {
  solving: Solving;
  ink: Notes;
  pencil: Notes;
  settled: string[];
  counts: Notes["counts"];
  press?: Press;
}

/** Says what part a cell plays in a press. That a symbol is nowhere is also said of its every place. */
function part({ press }: Drawn, symbol: string, place?: number) {
  const isGone = press?.found?.some((note) => note.symbol === symbol && !note.place && note.max === 0);
  if (press?.pencil && isAbout(press.supposed, symbol, place)) return "supposed";
  if (isGone || isAbout(press?.found, symbol, place)) return "found";
  return isAbout(press?.given, symbol, place) && "given";
}

function placeCell(drawn: Drawn, place: number, symbol: string) {
  const { solving, ink, pencil } = drawn;
  const isCrossed = !ink.places[place].includes(symbol);
  const isPencilledOut = !isCrossed && !pencil.places[place].includes(symbol);
  const state = (isCrossed && ", crossed out") || (isPencilledOut && ", crossed out in pencil") || "";
  const look = classes(
    isCrossed && "crossed",
    isPencilledOut && "pencilled-out",
    drawn.settled[place] === symbol && (ink.places[place] === symbol ? "held" : "held pencilled"),
  );
  return button(
    {
      class: classes("cell", part(drawn, symbol, place + 1)),
      "aria-label": `${spelled(symbol)} in ${ORDINALS[place]} place${state}`,
      onclick: () => toggleNote(solving, place, symbol),
    },
    peg(symbol, solving.puzzle.rules.symbols, { class: look }),
  );
}

function countCell(drawn: Drawn, symbol: string) {
  const { solving, ink, pencil } = drawn;
  const { rules } = solving.puzzle;
  const range = drawn.counts[symbol];
  const isPencilled = `${pencil.counts[symbol]}` !== `${ink.counts[symbol]}`;
  return button(
    {
      class: classes("cell", part(drawn, symbol), isPencilled && "pencilled-in"),
      "aria-label": `How many of ${spelled(symbol)}: ${rangeInWords(range)}${isPencilled ? ", in pencil" : ""}`,
      onclick: () => changeCount(solving, symbol),
    },
    countChip(symbol, rangeText(range, rules), rules),
  );
}

export function notesCard(solving: Solving, press?: Press) {
  const { puzzle, work } = solving;
  const drawn = { solving, press, ...notesOf(puzzle, work), ...conclusions(puzzle, work) };
  const symbols = [...puzzle.rules.symbols];
  const line = (kind: string, label: string, cell: (symbol: string) => Child) =>
    h("div", { class: `line ${kind}` }, h("small", HIDDEN, label), ...symbols.map(cell));
  return h(
    "section",
    {
      id: "pencilled",
      class: classes("card", symbols.length > MOST_IN_A_LINE && "blocks"),
      "aria-label": "Notes",
      "--count": symbols.length,
      "--lines": drawn.ink.places.length + 1,
    },
    ...drawn.ink.places.map((_, place) =>
      line("place", ordinal(place + 1), (symbol) => placeCell(drawn, place, symbol)),
    ),
    line("counts", "how many", (symbol) => countCell(drawn, symbol)),
  );
}
