// Draws one press of a reason: a picture that reads like a sum, and its sentence.

import { dots, marked } from "../model/fitting";
import { rangeText } from "../model/notes";
import { MARKS, type Note, type Press, spoken, type Term } from "../model/press";
import type { Row, Rules } from "../model/protocol";
import { ordinal } from "../model/words";
import { icon } from "./controls";
import { type Attributes, type Child, classes, HIDDEN, h, times } from "./dom";
import { lighting, lightOn } from "./lit";
import { mark, markStyle, marks, peg } from "./pegs";

const MARK_KINDS = { "●": "exact", "○": "misplaced", "◐": "either" } as const;
const SIGN_KINDS: Record<string, string> = {
  "✓": "right",
  "✗": "wrong",
  "≠": "unequal",
  "→": "so",
  "★": "earned",
};
const ROWS_OR_PEG = /(\b[Rr]ows? \d+(?:(?:, | and )\d+(?= share| have|[,.?]| and))*|\b\ds?\b[,.?]?)/;

const span = (kind: string, ...children: Child[]) => h("span", { class: kind }, ...children);

const drawnMarks = (text: string) =>
  span("dots", ...[...text].map((dot) => mark(MARK_KINDS[dot as keyof typeof MARK_KINDS])));

const noMarks = (kinds: string) => span("lacks", drawnMarks(kinds));

const marksOrNone = (row: Row) => (dots(row) ? drawnMarks(dots(row)) : noMarks("●○"));

const sign = (text: string) => span(classes("sign", SIGN_KINDS[text]), text);

const inWords = (text: string) => span("in-words", text);

const labelled = (label: string, drawn: Child) => span("labelled", h("small", {}, label), drawn);

/** A space is an empty place, and a question mark is a peg of the secret. */
function loosePegs(text: string, { symbols }: Rules, look = "") {
  const one = (symbol: string) => {
    if (symbol === " ") return span("peg hole");
    return symbol === "?" ? span("peg covered", "?") : peg(symbol, symbols, { class: look });
  };
  return span(classes("pegs", text.includes(" ") && "slots"), ...[...text].map(one));
}

export const countChip = (symbol: string, text: string, { symbols }: Rules) =>
  span(
    "count",
    peg(symbol, symbols, { class: classes(text === "0" && "crossed") }),
    h("b", { "data-count": text }),
  );

function countNote({ symbol, min, max }: Note, rules: Rules): Child[] {
  if (max === 0) return [peg(symbol, rules.symbols, { class: "crossed" })];
  const hasNoLimit = max === rules.pegs;
  if (hasNoLimit) return times(min, () => peg(symbol, rules.symbols, { class: "earns" }));
  if (min > max)
    return [
      ...countNote({ symbol, min, max: rules.pegs }, rules),
      inWords("but at most"),
      countChip(symbol, `${max}`, rules),
    ];
  return [countChip(symbol, rangeText([min, max], { ...rules, repeats: true }), rules)];
}

/** Draws notes about places as a small code, with each peg in its place. */
function placeNotes(notes: Note[], rules: Rules) {
  const slot = (place: number) => {
    const here = notes.filter((note) => note.place === place + 1);
    if (here.length === 0) return span("peg hole");
    const pegs = here.map(({ symbol, max }) =>
      peg(symbol, rules.symbols, { class: classes(!max && "crossed") }),
    );
    return h("span", { class: "placed", "data-place": ordinal(place + 1) }, ...pegs);
  };
  // Many pegs in one place leave no room for the empty places beside it.
  const { place = 1 } = notes.find((note) => note.place) ?? {};
  const isOnePlace = notes.length > 2 && notes.every((note) => note.place === place);
  return isOnePlace ? slot(place - 1) : span("pegs slots", ...times(rules.pegs, slot));
}

function drawnNotes(kind: string, notes: Note[] = [], rules: Rules) {
  const counts = notes.filter(({ place }) => !place).flatMap((note) => countNote(note, rules));
  const ofPlaces = notes.some(({ place }) => place);
  const pencil = kind === "supposed" && icon("pencil");
  return span(`noted-as ${kind}`, pencil, ...counts, ofPlaces && placeNotes(notes, rules));
}

/** Returns the mark, if any, that each peg of a row would earn from a secret. */
function marksByPeg(secret: string, code: string) {
  const unpaired = [...secret].filter((symbol, place) => symbol !== code[place]);
  return [...code].map((symbol, place) => {
    if (symbol === secret[place]) return "would-exact";
    if (!unpaired.includes(symbol)) return "dim";
    unpaired.splice(unpaired.indexOf(symbol), 1);
    return "would-misplace";
  });
}

/** Draws a code as if it were the secret, over a row, and the marks that the row would get and did get. */
function trial(code: string, number: number, row: Row, rules: Rules) {
  const earned = marksByPeg(code, row.code);
  const pegs = [...row.code].map((symbol, place) => peg(symbol, rules.symbols, { class: earned[place] }));
  return span(
    "trial",
    span("still-supposed", icon("pencil")),
    span("noted-as supposed", loosePegs(code, rules)),
    span("would", sign("="), loosePegs("?".repeat(rules.pegs), rules)),
    span("number", `${number}`),
    span("pegs", ...pegs),
    span(
      "would",
      labelled("would get", span("noted-as supposed", marksOrNone(marked(code, row.code)))),
      sign("≠"),
      labelled("got", span("got", marksOrNone(row))),
    ),
  );
}

/** Draws a guess beside a bar for the codes that it leaves, like those on a review's board. */
function codesBar({ text = "", length, label }: Term, rules: Rules) {
  return span("codes-bar", loosePegs(text, rules), h("i", { "--share": length }), h("b", {}, label));
}

/** "At most one" makes a peg look doubtful, so it is drawn as "one" where the notes then say so. */
function foundAsNoted({ found = [], facts = [] }: Press, { pegs }: Rules) {
  return found.map((note) => {
    const isLimit = !note.place && note.max < pegs;
    const noted = facts.find(({ symbol }) => symbol === note.symbol);
    return isLimit && noted?.min === note.max ? { ...note, min: note.max } : note;
  });
}

function term(each: Term, press: Press, rules: Rules, rows: Row[]): Child {
  const { kind, text = "" } = each;
  const numbers = press.rows?.map(({ row }) => row) ?? [];
  switch (kind) {
    case "given":
    case "supposed":
      return drawnNotes(kind, press[kind], rules);
    case "found":
      return drawnNotes(kind, foundAsNoted(press, rules), rules);
    case "pegs":
      return loosePegs(text, rules);
    case "shared":
      return span("in-both", loosePegs(text, rules));
    case "struck":
      return loosePegs(text.replaceAll(" ", ""), rules, "crossed");
    case "code":
      return span("got", loosePegs(text, rules));
    case "marks":
      return span("got", drawnMarks(text));
    case "lacks":
      return span("got", noMarks(text));
    case "sign":
      return sign(text);
    case "words":
      return inWords(text);
    case "row":
      return span("number", text);
    case "trial":
      return trial(text, numbers[0], rows[numbers[0] - 1], rules);
    case "bar":
      return codesBar(each, rules);
    case "look":
      return span(
        "look",
        icon("look"),
        ...numbers.map((row) => span("number", `${row}`)),
        loosePegs(text, rules),
        ...(numbers.length || text ? [] : [labelled("how many", drawnNotes("given", press.given, rules))]),
        sign("?"),
      );
  }
}

/** Draws marks as marks, and says them in words. In a deduction, a lone digit is a peg too. */
export function sentenceOf({ text, given, found, supposed }: Press, { symbols }: Rules) {
  const hasPegs = Boolean(given ?? found ?? supposed);
  const words = (part: string, index: number) => {
    if (index % 2 === 0) return part;
    if (/^row/i.test(part)) return h("b", {}, part);
    return hasPegs && symbols.includes(part[0]) ? span("word", peg(part[0], symbols), part.slice(1)) : part;
  };
  const wordsOrMarks = (part: string, index: number) => {
    if (index % 2 === 0) return part.split(ROWS_OR_PEG).map(words);
    const count = part.replace(/[●○]/g, "");
    return [count, drawnMarks(part.slice(count.length)), span("unseen", spoken(part).slice(count.length))];
  };
  return h("p", { class: "sentence" }, ...text.split(MARKS).flatMap(wordsOrMarks));
}

/** Parts a picture where it may wrap: before each row's line, bar, code or arrow. */
function groups(picture: Term[]) {
  const parted: Term[][] = [];
  for (const each of picture) {
    const begins = ["row", "bar", "code"].includes(each.kind) || each.text === "→";
    if (begins || parted.length === 0) parted.push([]);
    parted.at(-1)?.push(each);
  }
  return parted;
}

export function reason(press: Press, rules: Rules, rows: Row[], attributes: Attributes = {}) {
  const { picture = [], pencil, clash } = press;
  const isRubbedOut = press.supposed && !pencil;
  const kind = classes(
    "reason",
    markStyle(rules),
    pencil && "in-pencil",
    clash && "clash",
    isRubbedOut && "rubbed",
  );
  const draw = (each: Term) => {
    const drawn = term(each, press, rules, rows);
    return each.label && each.kind !== "bar" ? labelled(each.label, drawn) : drawn;
  };
  const stillSupposed = pencil && picture[0].kind !== "supposed";
  return h(
    "div",
    { ...attributes, class: kind, "--pegs": rules.pegs },
    picture.length > 0 &&
      h(
        "div",
        { class: "picture", key: press.text, ...HIDDEN },
        stillSupposed && span("still-supposed", icon("pencil")),
        ...groups(picture).map((terms) => span(`phrase from-${terms[0].kind}`, ...terms.map(draw))),
      ),
    sentenceOf(press, rules),
  );
}

/** @param number counted from 1 */
export function litRow(rules: Rules, row: Row, number: number, press?: Press, ...more: Child[]) {
  const { lit } = lighting(press, number);
  return h(
    "div",
    { class: classes("row", lit) },
    h("span", { class: "turn", ...HIDDEN }, `${number}`),
    litPegs(rules, row, number, press),
    marks(rules.pegs, row),
    ...more,
  );
}

export function litPegs({ symbols }: Rules, { code }: Row, number: number, press?: Press) {
  const each = [...code].map((symbol, place) =>
    peg(symbol, symbols, { class: lightOn(press, number, place) }),
  );
  return h("span", { class: "pegs", ...HIDDEN }, ...each);
}
