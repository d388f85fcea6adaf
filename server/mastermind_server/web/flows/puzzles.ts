// Fetches puzzles, and takes the player's notes and answers.

import { type Draft, type Entry, filled } from "../model/draft";
import { misfit } from "../model/fitting";
import {
  blankNotes,
  helpTakenBack,
  isOver,
  type Puzzle,
  type PuzzleKind,
  puzzleHelp,
  puzzleKind,
  type Said,
  type Work,
} from "../model/puzzle";
import { fault } from "../model/typing";
import { count, draftText } from "../model/words";
import { askCoach, coachQuery } from "../net/coach";
import { type Screen, type Solving, setup, state, update } from "../state";
import { countSolved, puzzleProgress, saveDealt, savedWork, saveWork, solvedCount } from "../storage/puzzles";
import { go, setQuery } from "./navigation";
import { fetchShare } from "./share";

const SEEDS = 1_000_000;
const RULE_FIELDS = ["preset", "pegs", "symbols", "turns", "repeats"];

/** Returns -1 for a kind of puzzle that is not on the ladder. */
export const rungOf = (kind: PuzzleKind) =>
  setup.ladder.findIndex((rung) => puzzleKind(rung) === puzzleKind(kind));

/** Returns the rung to suggest, once enough have been solved on this one. */
export function nextRung(puzzle: Puzzle) {
  const rung = rungOf(puzzle);
  const hasSolvedEnough = solvedCount(puzzleKind(puzzle)) >= setup.enough;
  return rung >= 0 && hasSolvedEnough ? setup.ladder[rung + 1] : undefined;
}

const levelQuery = ({ rules, level = "easy" }: PuzzleKind) => `${coachQuery(rules, [])}&level=${level}`;

/** Only a puzzle that is dealt moves the player's place on the ladder. One from a link does not. */
async function fetchPuzzle(topic: "puzzle" | "explain", query: string, source: "dealt" | "link") {
  const waiting: Screen = { name: "puzzle", retry: () => fetchPuzzle(topic, query, source) };
  go(waiting);
  const puzzle = await askCoach(topic, query);
  if (state.screen !== waiting) return;
  if (typeof puzzle === "string") return update({ trouble: puzzle });

  const link = coachQuery(puzzle.rules, puzzle.rows);
  if (source === "dealt") saveDealt(puzzleKind(puzzle), link, rungOf(puzzle));
  const work = savedWork(link) ?? { query: link, row: [], ...blankNotes(puzzle.rules) };
  const draft = filled(puzzle.rules.pegs, work.solved ? [] : work.row);
  setQuery(`puzzle&${link}`);
  showPuzzle({ puzzle, draft, work: { ...work, looking: undefined } });
  fetchShare(`puzzle&${link}`);
}

export const dealPuzzle = (kind: PuzzleKind) => fetchPuzzle("puzzle", levelQuery(kind), "dealt");

/** Opens the unsolved puzzle of this kind, or else a new one. */
export function openKind(kind: PuzzleKind = setup.ladder[puzzleProgress().rung] ?? setup.ladder[0]) {
  const work = savedWork(puzzleProgress().dealt[puzzleKind(kind)]);
  if (work && !isOver(work)) fetchPuzzle("explain", work.query, "dealt");
  else dealPuzzle(kind);
}

export function openLink(query: URLSearchParams) {
  const hasRows = query.has("row");
  const fields = hasRows ? [...RULE_FIELDS, "row"] : [...RULE_FIELDS, "level", "seed"];
  const wanted = new URLSearchParams([...query].filter(([name]) => fields.includes(name))).toString();
  if (query.has("sheet")) openWorksheet(query.get("seed") ?? undefined);
  else if (wanted) fetchPuzzle(hasRows ? "explain" : "puzzle", wanted, "link");
  else openKind();
}

const randomSeed = () => `${1 + Math.floor(Math.random() * (SEEDS - 1))}`;

export async function openWorksheet(seed = randomSeed()) {
  const seedField = `seed=${encodeURIComponent(seed)}`;
  const waiting: Screen = { name: "worksheet", seed };
  setQuery(`puzzle&sheet&${seedField}`);
  go(waiting);
  const answers = await Promise.all(
    setup.ladder.map((rung) => askCoach("puzzle", `${levelQuery(rung)}&${seedField}`)),
  );
  if (state.screen !== waiting) return;
  const trouble = answers.find((answer) => typeof answer === "string");
  const puzzles = answers.filter((answer) => typeof answer !== "string");
  if (trouble) update({ trouble });
  else update({ screen: { ...waiting, puzzles } });
}

/** Draws the puzzle as it now is, and stores the work on it. */
function showPuzzle(solving: Solving, announcement = state.announcement) {
  const work = { ...solving.work, row: solving.draft.slots };
  saveWork(work);
  update({
    screen: { name: "puzzle", solving: { ...solving, work } },
    trouble: solving.draft.doubt ?? "",
    announcement,
  });
}

function say(solving: Solving, said: Said | undefined, changes: Partial<Work> = {}) {
  showPuzzle({ ...solving, said, work: { ...solving.work, ...changes } }, said?.text);
}

export function answerEntry(solving: Solving): Entry {
  const edit = (draft: Draft) => showPuzzle({ ...solving, draft }, draftText(draft));
  return { rules: solving.puzzle.rules, draft: solving.draft, edit };
}

export function toggleNote(solving: Solving, place: number, symbol: string) {
  const { puzzle, work } = solving;
  const isPossible = (each: string) =>
    each === symbol ? !work.notes[place].includes(each) : work.notes[place].includes(each);
  const notes = [...work.notes];
  notes[place] = [...puzzle.rules.symbols].filter(isPossible).join("");
  showPuzzle({ ...solving, work: { ...work, notes } });
}

export const askHelp = (solving: Solving) => say(solving, ...puzzleHelp(solving.puzzle, solving.work));

export function stepBack(solving: Solving) {
  if (solving.work.told > 0) say(solving, ...helpTakenBack(solving.puzzle, solving.work));
}

export const startAgain = (solving: Solving) => say(solving, undefined, blankNotes(solving.puzzle.rules));

export function checkAnswer(solving: Solving) {
  const { puzzle, work } = solving;
  const trouble = solving.draft.doubt || fault(solving.draft, puzzle.rules);
  if (trouble) return update({ trouble });

  const draft = filled(puzzle.rules.pegs, solving.draft.slots);
  const objection = misfit(draft.slots, puzzle.rows);
  if (objection) return say({ ...solving, draft, done: false }, objection);

  const kind = puzzleKind(puzzle);
  if (!work.solved) countSolved(kind);
  const tally = work.solved ? "this one before" : `${count(solvedCount(kind), "puzzle")} like this`;
  const text = `Yes! ${draft.slots.join("")} fits every row. You have solved ${tally}.`;
  // The notes start again once it is solved, so that its whole proof can be seen.
  say({ ...solving, draft, done: true }, { text, cites: [] }, { solved: true, ...blankNotes(puzzle.rules) });
}
