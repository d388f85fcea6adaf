// Sends each key to the sheet or the screen that it is for.

import { stepDebrief } from "../flows/debrief";
import { goOn } from "../flows/host";
import { again, submit } from "../flows/moves";
import { answerEntry, askHelp, currentPuzzle, stepBack } from "../flows/puzzles";
import { retryEntry, stepReview } from "../flows/review";
import { guardResult } from "../flows/table";
import { isDrafting } from "../model/game";
import type { Race } from "../model/protocol";
import { $ } from "../parts/dom";
import {
  currentTable,
  type DebriefSheet,
  isScreen,
  openSheet,
  type RetrySheet,
  type Sheet,
  type Solving,
  state,
  type Table,
} from "../state";
import { editRow, isPrintable, typeInto } from "./editing";

const ONWARD_KEYS = [" ", "PageDown", "ArrowRight"]; // A presenter's clicker sends one of the last two.
const BACK_KEYS = ["PageUp", "ArrowLeft"];

const REVIEW_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Home: -Infinity,
  End: Infinity,
};

function isShortcut(event: KeyboardEvent) {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
}

function pressesControl({ target, key }: KeyboardEvent) {
  const onControl = target instanceof Element && target.closest("button, summary, a") !== null;
  return onControl && (key === "Enter" || key === " ");
}

export function onKey(event: KeyboardEvent) {
  const isHeldEnter = event.key === "Enter" && event.repeat;
  if (isHeldEnter || handle(event)) event.preventDefault();
}

/** Returns whether the key was used, as each of the functions below does. */
function handle(event: KeyboardEvent) {
  if (isShortcut(event)) return false;
  const { sheet, race } = state;
  if (sheet) return onSheetKey(event, sheet);
  // A clicker starts a round even while a button has the focus.
  if (race?.hosting && isScreen(state) && ONWARD_KEYS.includes(event.key)) return onRaceKey(event, race);
  if (pressesControl(event)) return false;

  const solving = currentPuzzle();
  const table = currentTable();
  if (solving) return onPuzzleKey(event, solving);
  if (race && table?.game.phase !== "guessing") return onRaceKey(event, race);
  return table !== null && onTableKey(event, table);
}

function onSheetKey(event: KeyboardEvent, sheet: Sheet) {
  if (sheet.name === "retry") return onRetryKey(event, sheet);
  if (sheet.name === "debrief") return onDebriefKey(event, sheet);
  if (sheet.name !== "review" || !(event.key in REVIEW_STEPS)) return false;
  stepReview(sheet, sheet.step + REVIEW_STEPS[event.key]);
  return true;
}

function onRetryKey(event: KeyboardEvent, sheet: RetrySheet) {
  if (pressesControl(event) || !typeInto(event, retryEntry(sheet))) return false;
  $("judge")?.focus(); // so that Enter asks the coach
  return true;
}

function onDebriefKey({ key, repeat }: KeyboardEvent, sheet: DebriefSheet) {
  const onward = ONWARD_KEYS.includes(key);
  if (!onward && !BACK_KEYS.includes(key)) return false;
  if (!repeat) stepDebrief(sheet, onward ? 1 : -1);
  $("said")?.focus(); // so that letting go of Space presses no button
  return true;
}

/** A host who plays may still be typing a guess when a round ends, so only a screen takes Space. */
function onRaceKey(event: KeyboardEvent, race: Race) {
  if (event.key === "Enter" || (ONWARD_KEYS.includes(event.key) && isScreen(state))) {
    $("heading")?.focus(); // so that letting go of Space presses no button
    if (!event.repeat) goOn(race);
    return true;
  }
  if (event.key === "?") openSheet("help");
  else if (isPrintable(event) && state.resultIsFresh) guardResult();
  return false;
}

/** A presenter's clicker steps through the proof. */
function onPuzzleKey(event: KeyboardEvent, solving: Solving) {
  if (event.key === "Enter") $(solving.done ? "onward" : "check")?.click();
  else if (["?", "PageDown", "ArrowRight"].includes(event.key)) askHelp(solving);
  else if (BACK_KEYS.includes(event.key)) stepBack(solving);
  else if (typeInto(event, answerEntry(solving))) $("clues")?.focus({ preventScroll: true });
  else return false;
  return true;
}

function onTableKey(event: KeyboardEvent, table: Table) {
  const over = table.game.phase === "over";
  if (event.key === "Enter" && over) again(table);
  else if (event.key === "Enter") submit(table);
  else if (event.key === "?") openSheet("help");
  else if (over && isPrintable(event) && state.resultIsFresh) guardResult();
  else if (isDrafting(table.game, state.unanswered) && editRow(event, table))
    $("board")?.focus({ preventScroll: true }); // so that Enter plays the row, and Space presses nothing
  else return false;
  return true;
}
