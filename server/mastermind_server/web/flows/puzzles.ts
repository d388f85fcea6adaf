// Fetches puzzles, and takes the player's notes and answers.

import { type Draft, type Entry, filled } from "../model/draft";
import { fitsAll, misfit } from "../model/fitting";
import { hasJustEarnedStar, rungOf, solvedOn } from "../model/ladder";
import { type Press, spoken } from "../model/press";
import {
  blankWork,
  clearing,
  helpBack,
  helpOnward,
  nextCount,
  shownPress,
  toggledNote,
} from "../model/proof";
import { isOver, type PuzzleKind, puzzleKind, type Work } from "../model/puzzle";
import { fault } from "../model/typing";
import { count, draftText } from "../model/words";
import { askCoach, coachQuery, levelQuery } from "../net/coach";
import { type Screen, type Solving, setup, state, update } from "../state";
import { climb, countSolved, puzzleProgress, saveDealt, savedWork, saveWork } from "../storage/puzzles";
import { go, setQuery } from "./navigation";
import { fetchShare } from "./share";
import { openWorksheet } from "./worksheets";

const RULE_FIELDS = ["preset", "pegs", "symbols", "turns", "repeats"];

/** Only a puzzle that is dealt moves the player's place on the ladder. One from a link does not. */
async function fetchPuzzle(topic: "puzzle" | "explain", query: string, source: "dealt" | "link") {
  const waiting: Screen = { name: "puzzle", retry: () => fetchPuzzle(topic, query, source) };
  go(waiting);
  const puzzle = await askCoach(topic, query);
  if (state.screen !== waiting) return;
  if (typeof puzzle === "string") return update({ trouble: puzzle });

  const link = coachQuery(puzzle.rules, puzzle.rows);
  if (source === "dealt") saveDealt(puzzleKind(puzzle), link, rungOf(climb(), puzzle));
  const work: Work = savedWork(link) ?? { query: link, row: [], ...blankWork(puzzle) };
  const draft = filled(puzzle.rules.pegs, work.row);
  setQuery(`puzzle&${link}`);
  showPuzzle({ puzzle, draft, work });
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
  const only = (...fields: string[]) =>
    new URLSearchParams([...query].filter(([name]) => [...RULE_FIELDS, ...fields].includes(name))).toString();
  if (query.has("sheet")) openWorksheet(only("level"), query.get("seed") ?? undefined);
  else if (query.has("row")) fetchPuzzle("explain", only("row"), "link");
  else if (only("level", "seed")) fetchPuzzle("puzzle", only("level", "seed"), "link");
  else openKind();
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

function change(solving: Solving, changes: Partial<Work>) {
  // A new note ends the offer to bring back those that were cleared, and any warning about them.
  const wasAboutNotes = solving.work.cleared || solving.said?.given;
  const said = wasAboutNotes ? undefined : solving.said;
  showPuzzle({ ...solving, said, work: { ...solving.work, ...changes, cleared: undefined } });
}

/** With nothing else to say, it says the press of the proof that is then showing. */
function say(solving: Solving, { said, changes }: { said?: Press; changes: Partial<Work> }) {
  const work = { ...solving.work, ...changes };
  const text = (said ?? shownPress(solving.puzzle, work))?.text ?? "";
  showPuzzle({ ...solving, said, work }, spoken(text));
}

/** Says whether the row holds an answer that has been checked. Changing a peg begins a fresh try. */
export function isDone({ puzzle, work, draft }: Solving) {
  return Boolean(work.solved) && !draft.slots.includes("") && !misfit(draft.slots, puzzle.rows);
}

export function answerEntry(solving: Solving): Entry {
  // Why an answer was wrong stays in view while it is mended.
  const said = solving.said?.clash ? solving.said : undefined;
  const work = { ...solving.work, showing: false };
  const edit = (draft: Draft) => showPuzzle({ ...solving, draft, said, work }, draftText(draft));
  return { rules: solving.puzzle.rules, draft: solving.draft, edit };
}

export function toggleNote(solving: Solving, place: number, symbol: string) {
  change(solving, toggledNote(solving.puzzle, solving.work, place, symbol));
}

export function changeCount(solving: Solving, symbol: string) {
  change(solving, nextCount(solving.puzzle, solving.work, symbol));
}

export function askHelp(solving: Solving) {
  say(solving, helpOnward(solving.puzzle, solving.work, solving.said));
}

export const stepBack = (solving: Solving) => say(solving, helpBack(solving.puzzle, solving.work));

export const putHelpAway = (solving: Solving) => say(solving, { changes: { showing: false } });

export const startAgain = (solving: Solving) => say(solving, clearing(solving.puzzle, solving.work));

export function checkAnswer(solving: Solving) {
  const { puzzle, work } = solving;
  const trouble = solving.draft.doubt || fault(solving.draft, puzzle.rules);
  if (trouble) return update({ trouble });

  const draft = filled(puzzle.rules.pegs, solving.draft.slots);
  const objection = misfit(draft.slots, puzzle.rows);
  if (objection) return say({ ...solving, draft }, { said: objection, changes: {} });

  if (!work.solved) countSolved(puzzleKind(puzzle));
  const earnsStar = !work.solved && hasJustEarnedStar(climb(), puzzle);
  const code = draft.slots.join("");
  const text = `Yes! ${code} fits every row. You have solved ${count(solvedOn(climb(), puzzle), "puzzle")} like this.`;
  // The notes start again once it is solved, so that its whole proof can be seen.
  const changes = { solved: true, ...blankWork(puzzle) };
  const said = fitsAll(code, puzzle.rows, earnsStar ? `${text} That earns this level’s star!` : text);
  if (earnsStar) said.picture?.push({ kind: "sign", text: "★" });
  say({ ...solving, draft }, { said, changes });
}
