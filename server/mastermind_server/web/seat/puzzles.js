// Fetches puzzles, takes the player's notes and answers, and keeps how far they have got.

import { filled } from "../model/draft.js";
import { misfit } from "../model/fitting.js";
import { help, isOver, kindOf, positionQuery, shownBy } from "../model/puzzle.js";
import { fault } from "../model/typing.js";
import { count, spelled } from "../model/words.js";
import { setup, state, update } from "../state.js";
import { ask } from "./coach.js";
import { recall, remember } from "./saved.js";
import { go, setQuery } from "./session.js";
import { fetchShare } from "./share.js";

/**
 * @import {Draft} from "../model/draft.js"
 * @import {Level, Puzzle, Work} from "../model/puzzle.js"
 * @import {Rules} from "../model/protocol.js"
 * @import {Solving} from "../state.js"
 * @typedef {object} Progress
 * @property {number} rung
 * @property {Record<string, number>} solved by kind
 * @property {Work[]} begun the latest last
 * @property {Record<string, string>} dealt the query of the latest of each kind that did not come from a link
 */

const KEPT = 200; // puzzles, with their notes
const SEEDS = 1_000_000;

/** @returns {Progress} */
export const progress = () => ({ rung: 0, solved: {}, begun: [], dealt: {}, ...recall("puzzles") });

/** @param {string} query */
const workAt = (query) => progress().begun.find((work) => work.query === query);

/** @param {{rules: Rules, level?: Level}} puzzle */
export const rungOf = (puzzle) => setup.ladder.findIndex((rung) => kindOf(rung) === kindOf(puzzle));

/**
 * Returns the rung to suggest, once enough have been solved on this one.
 * @param {Puzzle} puzzle
 */
export function nextRung(puzzle) {
  const rung = rungOf(puzzle);
  return rung >= 0 && progress().solved[kindOf(puzzle)] >= setup.enough ? setup.ladder[rung + 1] : undefined;
}

/**
 * Only a puzzle that is `dealt` moves the player's place on the ladder. One from a link does not.
 * @param {"puzzle" | "explain"} topic @param {string} query
 */
async function open(topic, query, dealt = false) {
  go({ name: "puzzle", retry: () => open(topic, query, dealt) }, null, () => null);
  const waiting = state.screen;
  const puzzle = await ask(topic, query);
  if (state.screen !== waiting) return;
  if (typeof puzzle === "string") return update({ trouble: puzzle });
  const { rules, rows } = puzzle;
  const [link, kept, rung] = [positionQuery(rules, rows, state.presets), progress(), rungOf(puzzle)];
  const work = workAt(link) ?? { query: link, notes: shownBy([], rules), told: 0, row: [] };
  kept.dealt[kindOf(puzzle)] = link;
  if (dealt) remember("puzzles", { ...kept, rung: rung < 0 ? kept.rung : rung });
  setQuery(`puzzle&${link}`);
  update({
    screen: {
      name: "puzzle",
      solving: { puzzle, work, draft: filled(rules.pegs, work.solved ? [] : work.row) },
    },
  });
  change({ looking: undefined });
  fetchShare(`puzzle&${link}`);
}

/**
 * Opens the unsolved puzzle of this kind, or else a new one.
 * @param {{rules: Rules, level?: Level}} kind
 */
export function openKind(kind = setup.ladder[progress().rung] ?? setup.ladder[0], afresh = false) {
  const kept = workAt(progress().dealt[kindOf(kind)]);
  if (kept && !isOver(kept) && !afresh) return open("explain", kept.query, true);
  open("puzzle", `${positionQuery(kind.rules, [], state.presets)}&level=${kind.level ?? "easy"}`, true);
}

/** @param {URLSearchParams} query */
export function openLink(query) {
  const fields = [
    "preset",
    "pegs",
    "symbols",
    "turns",
    "repeats",
    ...(query.has("row") ? ["row"] : ["level", "seed"]),
  ];
  const wanted = new URLSearchParams([...query].filter(([name]) => fields.includes(name))).toString();
  if (query.has("sheet")) openWorksheet(query.get("seed") ?? undefined);
  else if (wanted) open(query.has("row") ? "explain" : "puzzle", wanted);
  else openKind();
}

export async function openWorksheet(seed = `${1 + Math.floor(Math.random() * (SEEDS - 1))}`) {
  setQuery(`puzzle&sheet&seed=${encodeURIComponent(seed)}`);
  go({ name: "worksheet", seed }, null, () => null);
  const waiting = state.screen;
  const made = await Promise.all(
    setup.ladder.map(({ rules, level }) =>
      ask(
        "puzzle",
        `${positionQuery(rules, [], state.presets)}&level=${level}&seed=${encodeURIComponent(seed)}`,
      ),
    ),
  );
  if (state.screen !== waiting) return;
  const trouble = made.find((each) => typeof each === "string");
  update(
    trouble ? { trouble } : { screen: { name: "worksheet", seed, puzzles: /** @type {Puzzle[]} */ (made) } },
  );
}

export const solving = () => (state.screen.name === "puzzle" ? state.screen.solving : undefined);

/** @param {Partial<Work>} changes @param {Partial<Solving>} more */
function change(changes, more = {}, announcement = more.said?.text ?? state.announcement) {
  const before = solving();
  if (!before) return;
  const { puzzle, draft } = { ...before, ...more };
  const [work, kept, kind] = [{ ...before.work, ...changes, row: draft.slots }, progress(), kindOf(puzzle)];
  kept.begun = [...kept.begun.filter(({ query }) => query !== work.query), work].slice(-KEPT);
  if (work.solved && !before.work.solved) kept.solved[kind] = (kept.solved[kind] ?? 0) + 1;
  remember("puzzles", kept);
  update({
    screen: { name: "puzzle", solving: { ...before, ...more, work } },
    trouble: draft.doubt ?? "",
    announcement,
  });
}

/** @param {Draft} draft */
export const editAnswer = (draft) =>
  change({}, { draft }, draft.slots.map((peg) => spelled(peg) || "blank").join(" "));

/** @param {Solving} shown @param {number} place @param {string} symbol */
export function toggleNote({ puzzle, work }, place, symbol) {
  const flipped = [...puzzle.rules.symbols].filter(
    (each) => work.notes[place].includes(each) !== (each === symbol),
  );
  change({ notes: work.notes.map((each, at) => (at === place ? flipped.join("") : each)) });
}

/** @param {Solving} shown */
export function askHelp({ puzzle, work }) {
  const [said, changes] = help(puzzle, work);
  change(changes, { said });
}

/**
 * Takes back the last reason that help gave, and asks its question again.
 * @param {Solving} shown
 */
export function stepBack({ puzzle: { steps, rules }, work: { notes, told } }) {
  if (!told) return;
  const [before, after] = [told - 1, told].map((end) => shownBy(steps.slice(0, end), rules));
  const restored = notes.map((noted, place) =>
    [...rules.symbols]
      .filter(
        (each) => noted.includes(each) || (before[place].includes(each) && !after[place].includes(each)),
      )
      .join(""),
  );
  const { look, cites } = steps[told - 1];
  change({ notes: restored, told: told - 1, looking: told - 1 }, { said: { text: look, cites } });
}

/** @param {Solving} shown */
export const startAgain = ({ puzzle }) =>
  change({ notes: shownBy([], puzzle.rules), told: 0, looking: undefined }, { said: undefined });

/** @param {Solving} shown */
export function check({ puzzle, draft, work }) {
  const wrong = draft.doubt || fault(draft, puzzle.rules);
  if (wrong) return update({ trouble: wrong });
  const solved = count((progress().solved[kindOf(puzzle)] ?? 0) + 1, "puzzle");
  const tally = work.solved ? "this one before" : `${solved} like this`;
  const right = `Yes! ${draft.slots.join("")} fits every row. You have solved ${tally}.`;
  const said = misfit(draft.slots, puzzle.rows);
  // The notes start again once it is solved, so that its whole proof can be seen.
  const afresh = { solved: true, notes: shownBy([], puzzle.rules), told: 0, looking: undefined };
  change(said ? {} : afresh, {
    done: !said,
    said: said ?? { text: right, cites: [] },
    draft: filled(puzzle.rules.pegs, draft.slots),
  });
}
