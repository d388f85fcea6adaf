// Takes the keys of a puzzle, a review and the debrief. Each function returns whether the key was used.

import { stepDebrief } from "../flows/debriefing";
import { answerEntry, askHelp, isDone, stepBack } from "../flows/puzzles";
import { pressBack, pressOn, retryEntry, stepReview } from "../flows/review";
import { $ } from "../parts/dom";
import type { DebriefSheet, RetrySheet, ReviewSheet, Solving } from "../state";
import { typeInto } from "./editing";
import { BACK_KEYS, ONWARD_KEYS, pressesControl } from "./meanings";

const ROW_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };

export function onReviewKey({ key }: KeyboardEvent, sheet: ReviewSheet) {
  if (key === "ArrowRight") pressOn(sheet);
  else if (key === "ArrowLeft") pressBack(sheet);
  else if (key in ROW_STEPS) stepReview(sheet, sheet.step + ROW_STEPS[key]);
  else return false;
  return true;
}

export function onRetryKey(event: KeyboardEvent, sheet: RetrySheet) {
  if (pressesControl(event) || !typeInto(event, retryEntry(sheet))) return false;
  $("judge")?.focus(); // so that Enter asks the coach
  return true;
}

export function onDebriefKey({ key, repeat }: KeyboardEvent, sheet: DebriefSheet) {
  const onward = ONWARD_KEYS.includes(key);
  if (!onward && !BACK_KEYS.includes(key)) return false;
  if (!repeat) stepDebrief(sheet, onward ? 1 : -1);
  $("said")?.focus(); // so that letting go of Space presses no button
  return true;
}

/** A presenter's clicker steps through the proof. */
export function onPuzzleKey(event: KeyboardEvent, solving: Solving) {
  if (event.key === "Enter") $(isDone(solving) ? "onward" : "check")?.click();
  else if (["?", "PageDown", "ArrowRight"].includes(event.key)) askHelp(solving);
  else if (BACK_KEYS.includes(event.key)) stepBack(solving);
  else if (typeInto(event, answerEntry(solving))) $("clues")?.focus({ preventScroll: true });
  else return false;
  return true;
}
