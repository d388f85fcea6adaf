// Sends each key to the sheet or the screen that it is for.

import { goOn } from "../flows/host";
import { again, submit } from "../flows/moves";
import { guardResult } from "../flows/table";
import { isDrafting } from "../model/game";
import type { Race } from "../model/protocol";
import { teaching } from "../net/teaching";
import { $ } from "../parts/dom";
import { currentPuzzle, currentTable, isScreen, openSheet, type Sheet, state, type Table } from "../state";
import { editRow, isPrintable } from "./editing";
import { ONWARD_KEYS, pressesControl } from "./meanings";

function isShortcut(event: KeyboardEvent) {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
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
  if (solving) return teaching()?.onPuzzleKey(event, solving);
  if (race && table?.game.phase !== "guessing") return onRaceKey(event, race);
  return table !== null && onTableKey(event, table);
}

function onSheetKey(event: KeyboardEvent, sheet: Sheet) {
  if (sheet.name === "retry") return teaching()?.onRetryKey(event, sheet);
  if (sheet.name === "debrief") return teaching()?.onDebriefKey(event, sheet);
  return sheet.name === "review" && teaching()?.onReviewKey(event, sheet);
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
