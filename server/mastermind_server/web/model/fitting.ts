// Says which row a code, or the start of one, does not fit.

import type { Press } from "./press";
import type { Row } from "./protocol";

/** @param pegs in which an empty slot is "" */
export function marked(pegs: ArrayLike<string>, code: string): Row {
  const unpaired = Array.from(pegs);
  const exact = unpaired.filter((peg, place) => peg === code[place]).length;
  for (const peg of code) {
    if (unpaired.includes(peg)) unpaired.splice(unpaired.indexOf(peg), 1);
  }
  const paired = pegs.length - unpaired.length;
  return { code, exact, misplaced: paired - exact };
}

export const dots = ({ exact, misplaced }: Row) => "●".repeat(exact) + "○".repeat(misplaced);

export const sameMarks = (one: Row, another: Row) =>
  one.exact === another.exact && one.misplaced === another.misplaced;

/** Says what is wrong with the marks that some pegs would earn, when each gap may add one more. */
function shortfall(would: Row, got: Row, gaps: number) {
  const tallies = [
    { what: "●", soFar: would.exact, wanted: got.exact },
    { what: "marks", soFar: would.exact + would.misplaced, wanted: got.exact + got.misplaced },
  ];
  for (const { what, soFar, wanted } of tallies) {
    if (soFar > wanted) return `too many ${what}`;
    if (soFar + gaps < wanted) return `too few ${what}`;
  }
  return "";
}

/** Returns the first row that these pegs contradict, whatever goes in the empty slots. */
export function misfit(slots: string[], rows: Row[]): Press | undefined {
  const gaps = slots.filter((peg) => !peg).length;
  for (const [index, row] of rows.entries()) {
    const would = marked(slots, row.code);
    const picture: Press["picture"] = [{ kind: "trial", text: slots.map((peg) => peg || " ").join("") }];
    const shown = { rows: [{ row: index + 1, fits: false }], picture, clash: true };
    const wouldGet = `row ${index + 1} would get`;
    if (gaps === 0 && !sameMarks(would, row)) {
      const why = `${wouldGet} ${dots(would) || "no marks"}, but it got ${dots(row) || "no marks"}`;
      return { ...shown, text: `If ${slots.join("")} were the secret, ${why}.` };
    }
    const wrong = shortfall(would, row, gaps);
    if (wrong) return { ...shown, text: `With these pegs, ${wouldGet} ${wrong}.` };
  }
}

/** Shows that a code gives every row its marks. */
export function fitsAll(code: string, rows: Row[], text: string): Press {
  return {
    text,
    rows: rows.map((_, index) => ({ row: index + 1, fits: true })),
    picture: [
      { kind: "pegs", text: code },
      { kind: "sign", text: "✓" },
    ],
  };
}
