// Steps through a puzzle's proof, a press at a time. The player's own notes are kept apart from what help has
// shown, so going back rubs out nothing of theirs.

import {
  blankPlaces,
  common,
  countChoices,
  drawnNotes,
  forwardCount,
  hasFact,
  type Notes,
  type Range,
  withFacts,
} from "./notes";
import { lookAt, type Note, type Press } from "./press";
import { ORDINALS, type Puzzle, type Step, type Work } from "./puzzle";
import { spelled } from "./words";

/** A supposition's first press is its question. Any other step begins with where to look. */
function pressesOf({ kind, look, presses }: Step) {
  return kind === "suppose" ? presses : [lookAt(presses[0], look), ...presses];
}

export const allPresses = ({ steps }: Puzzle) => steps.flatMap(pressesOf);

const inInk = (presses: Press[]) => presses.flatMap(({ facts = [], pencil }) => (pencil ? [] : facts));

const ownNotes = ({ rules }: Puzzle, { notes, counts }: Work) => drawnNotes(rules, notes, counts);

/** Returns the notes in ink, and as they are with whatever is pencilled in. */
export function notesOf(puzzle: Puzzle, work: Work): { ink: Notes; pencil: Notes } {
  const shown = allPresses(puzzle).slice(0, work.pressed ?? 0);
  const ink = withFacts(puzzle.rules, ownNotes(puzzle, work), inInk(shown));
  const lastInInk = shown.map(({ pencil }) => !pencil).lastIndexOf(true);
  const pencilled = work.showing ? shown.slice(lastInInk + 1).flatMap(({ facts = [] }) => facts) : [];
  return { ink, pencil: withFacts(puzzle.rules, ink, pencilled) };
}

export const shownPress = (puzzle: Puzzle, { pressed = 0, showing }: Work): Press | undefined =>
  showing ? allPresses(puzzle)[pressed - 1] : undefined;

/** Such a press points out the one symbol left in a place, so it changes no line of the notes. */
const onlySettles = (press?: Press) => Boolean(press?.found && !press.facts);

/** Returns the symbol that is settled in each place, or "", and each count. Neither runs ahead of its reason. */
export function conclusions(puzzle: Puzzle, work: Work) {
  const { ink, pencil } = notesOf(puzzle, work);
  const presses = work.showing ? allPresses(puzzle) : [];
  const { pressed = 0 } = work;
  const settled = pencil.places.map((possible) => (possible.length === 1 ? possible : ""));
  const counts: Record<string, Range> = Object.fromEntries(
    [...puzzle.rules.symbols].map((symbol) => [symbol, forwardCount(pencil, ink, symbol)]),
  );

  let cause = pressed - 1;
  while (onlySettles(presses[cause])) cause -= 1;
  for (let next = pressed; pressed > 0 && onlySettles(presses[next]); next += 1) {
    const [{ symbol, place = 1 }] = presses[next].found ?? [];
    const earlier = notesOf(puzzle, { ...work, pressed: cause, showing: presses[cause].pencil }).pencil;
    if (earlier.places[place - 1] === symbol) continue; // The player had settled it already.
    settled[place - 1] = "";
    const { found = [], supposed = [], pencil: isPencilled } = presses[cause];
    const said = [...found, ...(isPencilled ? supposed : [])].find(
      (note) => note.symbol === symbol && !note.place,
    );
    const placed = settled.filter((each) => each === symbol).length;
    const [least, most] = counts[symbol];
    counts[symbol] = [Math.min(least, Math.max(earlier.counts[symbol][0], said?.min ?? 0, placed)), most];
  }
  return { settled, counts };
}

/** Returns the number of each press, from 1, but for those of a step whose every fact the notes have. */
function stops(puzzle: Puzzle, work: Work) {
  const numbers: number[] = [];
  let notes = ownNotes(puzzle, work);
  let before = 0;
  for (const step of puzzle.steps) {
    const presses = pressesOf(step);
    const isNoted = step.facts.every((fact) => hasFact(notes, fact));
    if (!isNoted) numbers.push(...presses.map((_, index) => before + index + 1));
    notes = withFacts(puzzle.rules, notes, step.facts);
    before += presses.length;
  }
  return numbers;
}

/** How the work changes, and what is said if that is no press of the proof. */
interface Helped {
  changes: Partial<Work>;
  said?: Press;
}

/** A line of the player's notes that rules out the answer. */
interface WrongLine {
  name: string;
  noted: Note[];
  afresh: Partial<Work>;
}

function wrongLine({ rules, answer = "" }: Puzzle, { notes, counts = {} }: Work): WrongLine | undefined {
  const place = [...answer].findIndex((symbol, index) => !notes[index].includes(symbol));
  if (place >= 0) {
    const crossed = [...rules.symbols].filter((symbol) => !notes[place].includes(symbol));
    return {
      name: `the ${ORDINALS[place]} place`,
      noted: crossed.map((symbol) => ({ symbol, min: 0, max: 0, place: place + 1 })),
      afresh: { notes: notes.map((possible, index) => (index === place ? rules.symbols : possible)) },
    };
  }
  for (const [symbol, [min, max]] of Object.entries(answer ? counts : {})) {
    const copies = answer.split(symbol).length - 1;
    const { [symbol]: _wrong, ...others } = counts;
    if (copies < min || copies > max)
      return {
        name: `the count of ${spelled(symbol)}`,
        noted: [{ symbol, min, max }],
        afresh: { counts: others },
      };
  }
}

/** Points to a wrong line, and starts it again only if help is asked for once more. */
function aboutWrongLine({ name, noted, afresh }: WrongLine, lastSaid: Press | undefined): Helped {
  const warning: Press = {
    text: `Your notes for ${name} cross out too much. Fix them, or press Help to start them again.`,
    picture: [{ kind: "given" }, { kind: "sign", text: "?" }],
    given: noted,
    clash: true,
  };
  if (lastSaid?.text !== warning.text) return { changes: { showing: false }, said: warning };
  return { changes: afresh, said: { text: `Your notes for ${name} start again.` } };
}

export function helpOnward(puzzle: Puzzle, work: Work, lastSaid?: Press): Helped {
  const wrong = wrongLine(puzzle, work);
  if (wrong) return aboutWrongLine(wrong, lastSaid);
  const left = stops(puzzle, work).filter((number) => number > (work.pressed ?? 0));
  if (left.length) {
    const revealed = work.revealed || (left.length === 1 && Boolean(puzzle.level));
    return { changes: { pressed: left[0], showing: true, revealed } };
  }
  const leaveOneCode = notesOf(puzzle, work).ink.places.every((possible) => possible.length === 1);
  const text = leaveOneCode
    ? "The notes leave one code. Enter it!"
    : "From here, try codes against every row.";
  return { changes: { showing: false }, said: { text } };
}

/** Goes to the press before this one or, if none is showing, to the last that was. It also undoes a clearing. */
export function helpBack(puzzle: Puzzle, work: Work): Helped {
  if (work.cleared && !work.pressed) return { changes: { ...work.cleared, cleared: undefined } };
  const latest = (work.pressed ?? 0) - Number(Boolean(work.showing));
  const pressed =
    stops(puzzle, work)
      .filter((number) => number <= latest)
      .at(-1) ?? 0;
  return { changes: { pressed, showing: pressed > 0 } };
}

export const blankWork = ({ rules }: Puzzle) => ({
  notes: blankPlaces(rules),
  counts: {},
  pressed: 0,
  showing: false,
  cleared: undefined,
});

export function clearing(puzzle: Puzzle, work: Work): Helped {
  const { notes, counts, pressed, showing } = work;
  const isStillClear = work.cleared && !pressed;
  const cleared = isStillClear ? work.cleared : { notes, counts, pressed, showing };
  return {
    changes: { ...blankWork(puzzle), cleared },
    said: { text: "The notes are cleared. Back brings them back." },
  };
}

/** What help has crossed out stays so. */
export function toggledNote(puzzle: Puzzle, work: Work, place: number, symbol: string): Partial<Work> {
  const byHelp = notesOf(puzzle, { ...work, notes: blankPlaces(puzzle.rules), counts: {} }).ink;
  if (!byHelp.places[place].includes(symbol)) return {};
  const { [symbol]: count, ...otherCounts } = work.counts ?? {};
  if (count?.[1] === 0) return { counts: otherCounts };
  const isPossible = (each: string) => work.notes[place].includes(each) !== (each === symbol);
  const toggled = [...puzzle.rules.symbols].filter(isPossible).join("");
  return { notes: work.notes.map((possible, index) => (index === place ? toggled : possible)) };
}

/** Goes on to the next count that the rest of the notes allow, and that would look different. */
export function nextCount(puzzle: Puzzle, work: Work, symbol: string): Partial<Work> {
  const { [symbol]: chosen, ...others } = work.counts ?? {};
  const allowed = notesOf(puzzle, { ...work, counts: others }).ink.counts[symbol];
  const narrowed = countChoices(puzzle.rules).map((choice) => common(choice, allowed));
  const choices = [...new Map(narrowed.map((range) => [`${range}`, range])).values()].filter(
    ([least, most]) => least <= most,
  );
  const index = choices.findIndex((range) => `${range}` === `${common(chosen ?? allowed, allowed)}`);
  const next = choices[index + 1];
  return { counts: next ? { ...others, [symbol]: next } : others };
}
