// Says which row a code, or the start of one, does not fit.

/** @import {Row} from "./protocol.js" */

// A count in digits would read as a peg.
const NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];

/** @param {ArrayLike<string>} pegs in which an empty slot is "" @param {string} code @returns {Row} */
export function marked(pegs, code) {
  const unpaired = Array.from(pegs);
  const exact = unpaired.filter((peg, place) => peg === code[place]).length;
  const paired = [...code].filter(
    (peg) => unpaired.includes(peg) && unpaired.splice(unpaired.indexOf(peg), 1),
  );
  return { code, exact, misplaced: paired.length - exact };
}

/** @param {Row} row */
function marksInWords({ exact, misplaced }) {
  const parts = [
    exact && `${NUMBERS[exact]} in the right place`,
    misplaced && `${NUMBERS[misplaced]} in a wrong place`,
  ];
  return parts.filter(Boolean).join(" and ") || "no marks";
}

/**
 * Returns the first row that these pegs contradict, whatever goes in the empty slots.
 * @param {string[]} slots
 * @param {Row[]} rows
 * @returns {{cites: number[], text: string} | undefined}
 */
export function misfit(slots, rows) {
  const gaps = slots.filter((peg) => !peg).length;
  for (const [index, row] of rows.entries()) {
    const [would, cites] = [marked(slots, row.code), [index + 1]];
    const got = `row ${index + 1} would have got`;
    if (!gaps && (would.exact !== row.exact || would.misplaced !== row.misplaced)) {
      const why = `If it were, ${got} ${marksInWords(would)}, but it got ${marksInWords(row)}.`;
      return { cites, text: `${slots.join("")} could not be the secret. ${why}` };
    }
    /** @type {[number, number, string][]} */
    const tallies = [
      [would.exact, row.exact, "pegs in the right place"],
      [would.exact + would.misplaced, row.exact + row.misplaced, "marks"],
    ];
    for (const [soFar, total, what] of tallies) {
      const amount = soFar > total ? "too many" : soFar + gaps < total && "too few";
      if (amount) return { cites, text: `If the secret had these pegs, ${got} ${amount} ${what}.` };
    }
  }
}
