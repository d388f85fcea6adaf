// Draws pegs and marks.

import type { ChallengeLine, Line, Row, Rules } from "../model/protocol";
import { COLOURS } from "../model/rules";
import { type Attributes, classes, HIDDEN, h, times } from "./dom";

/** Colour letters keep their own colour, and other symbols take those that are left. */
function colour(symbol: string, symbols: string) {
  const spare = Object.entries(COLOURS).flatMap(([letter, name]) => (symbols.includes(letter) ? [] : name));
  const unnamed = [...symbols].filter((each) => !COLOURS[each]);
  return COLOURS[symbol] ?? [...spare, "pink", "brown"][unnamed.indexOf(symbol)];
}

export function peg(
  symbol: string,
  symbols: string,
  attributes: Attributes & { class?: string } = {},
  tag = "span",
) {
  return h(
    tag,
    { translate: "no", ...attributes, class: classes("peg", colour(symbol, symbols), attributes.class) },
    symbol,
  );
}

export const pegs = (code: string, symbols: string) =>
  h("span", { class: "pegs", ...HIDDEN }, ...[...code].map((symbol) => peg(symbol, symbols)));

export const pulse = () => h("div", { class: "pulse" }, pegs("rygb", "rygb"));

export const mark = (kind: "exact" | "misplaced" | "either" | "none") =>
  h("i", { class: `mark ${kind}`, ...HIDDEN });

export const legend = (exact: string, misplaced: string, attributes: Attributes = {}) =>
  h(
    "div",
    { class: "legend soft", ...attributes },
    h("span", {}, mark("exact"), exact),
    h("span", {}, mark("misplaced"), misplaced),
  );

/** Draws a row's marks, or empty places for them if it has not been played. */
export function marks(count: number, row?: Omit<Row, "code">) {
  const { exact = 0, misplaced = 0 } = row ?? {};
  return h(
    "span",
    { class: classes("marks", row && "played"), "--half": Math.ceil(count / 2) },
    ...times(exact, () => mark("exact")),
    ...times(misplaced, () => mark("misplaced")),
    ...times(count - exact - misplaced, () => mark("none")),
  );
}

/** Puts a word in the room that a row has for its marks. */
export function rowTag(count: number, word: string, kind = "") {
  return h(
    "span",
    { class: "marks", "--half": Math.ceil(count / 2), ...HIDDEN },
    h("span", { class: classes("tag", kind) }, word),
  );
}

/** Draws a row's marks or, on a row that would win or draw, says so. */
export function marksOrGoal(count: number, row: Row | undefined, goal: string) {
  return goal ? rowTag(count, goal, `goal ${goal}`) : marks(count, row);
}

export const markStyle = ({ preset }: Rules) => `${preset}-marks`;

/** Draws the marks of each of a line's guesses. A guess whose marks are withheld is a plain tile. */
export function marksOfLine(line: Line | ChallengeLine, count: number) {
  return times(line.guesses, (turn) => {
    if (turn >= line.marks.length) return h("span", { class: "withheld" });
    const [exact, misplaced] = line.marks[turn];
    return marks(count, { exact, misplaced });
  });
}
