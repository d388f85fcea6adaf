// Works out a puzzle's link, and which step of its proof the player needs next.

/**
 * @import {Row, Rules} from "./protocol.js"
 * @typedef {"easy" | "medium" | "hard"} Level
 * @typedef {{place?: number, symbols?: string, symbol?: string, min?: number, max?: number}} Fact
 * @typedef {{cites: number[], facts: Fact[], text: string, look: string, chain?: string[]}} Step
 * @typedef {{rules: Rules, rows: Row[], steps: Step[], answer?: string, level?: Level, remaining?: number}} Puzzle
 * @typedef {{name: string, rules: Rules, level: Level}} Rung
 * @typedef {{text: string, cites: number[]}} Said
 * @typedef {object} Work What the player has done with a puzzle, as it is stored.
 * @property {string} query of the puzzle's link
 * @property {string[]} notes the symbols that are still possible in each place
 * @property {number} told the steps that help has got through
 * @property {number} [looking] the step that help has pointed to, without giving its reason
 * @property {string[]} row
 * @property {boolean} [solved]
 */

export const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/**
 * Returns what solved puzzles are counted under.
 * @param {{rules: Rules, level?: Level}} puzzle
 */
export const kindOf = ({ rules, level }) => [rules.pegs, rules.symbols.length, rules.repeats, level].join();

/**
 * Returns the query that carries these rules and rows.
 * @param {Rules} rules
 * @param {Row[]} rows
 * @param {Rules[]} presets
 */
export function positionQuery(rules, rows, presets) {
  const preset = presets.find((each) => each.preset === rules.preset);
  const fields = /** @type {const} */ (["pegs", "symbols", "turns", "repeats"]);
  const changes = fields
    .filter((field) => rules[field] !== preset?.[field])
    .map((field) => `${field}=${rules[field]}`);
  const marked = rows.map(({ code, exact, misplaced }) => `row=${code}=${exact},${misplaced}`);
  return [`preset=${rules.preset}`, ...changes, ...marked].join("&");
}

/**
 * Says whether a puzzle is solved, or help has gone all the way to the answer.
 * @param {Work} work
 */
export const isOver = ({ solved, told, notes }) =>
  solved || (told > 0 && notes.every((each) => each.length === 1));

/** @param {Rules} rules */
export const shapeText = ({ pegs, repeats }) =>
  `${pegs} pegs, ${repeats ? "which may repeat" : "all different"}`;

/**
 * Returns the symbols that these steps leave for each place.
 * @param {Step[]} steps
 * @param {Rules} rules
 */
export function shownBy(steps, { pegs, symbols }) {
  const left = new Map(steps.flatMap(({ facts }) => facts.map((fact) => [fact.place, fact.symbols])));
  return Array.from({ length: pegs }, (_, place) => left.get(place + 1) ?? symbols);
}

/**
 * Says whether the notes have what a step shows: its places or, if it has none, its counts.
 * @param {Step} step
 * @param {string[]} notes
 */
function isNoted({ facts }, notes) {
  const has = (/** @type {Fact} */ { place, symbols = "", symbol = "", min = 0, max = 0 }) =>
    place
      ? [...notes[place - 1]].every((each) => symbols.includes(each))
      : notes.filter((each) => each === symbol).length >= min &&
        notes.filter((each) => each.includes(symbol)).length <= max;
  const ofPlaces = facts.filter(({ place }) => place);
  return (ofPlaces.length ? ofPlaces : facts).every(has);
}

/**
 * Says where to look and then, when asked again, why. A step that the notes have is skipped.
 * @param {Puzzle} puzzle
 * @param {Work} work
 * @returns {[Said, Partial<Work>]}
 */
export function help({ rules, steps, answer = "" }, { notes, told, looking }) {
  const wrong = [...answer].findIndex((symbol, place) => !notes[place].includes(symbol));
  if (wrong >= 0) {
    const text = `Your notes for the ${ORDINALS[wrong]} place crossed out too much, so they start again.`;
    const shown = shownBy(steps.slice(0, told), rules);
    return [
      { text, cites: [] },
      { notes: notes.map((each, place) => (place === wrong ? shown[place] : each)) },
    ];
  }
  const index = steps.findIndex((step, at) => at >= told && !isNoted(step, notes));
  if (index < 0) {
    const done = notes.every((each) => each.length === 1);
    return [
      {
        text: done ? "The notes leave one code. Enter it!" : "From here, try codes against every row.",
        cites: [],
      },
      {},
    ];
  }
  const { look, text, chain = [text], cites } = steps[index];
  if (looking !== index) return [{ text: look, cites }, { looking: index }];
  const shown = shownBy(steps.slice(0, index + 1), rules);
  const left = notes.map((noted, place) => [...noted].filter((each) => shown[place].includes(each)).join(""));
  return [
    { text: chain.join("\n"), cites },
    { notes: left, told: index + 1, looking: undefined },
  ];
}
