// Handles the Back button, and taps on something that was not there when they began.

import { allOver } from "../model/twins";
import { $ } from "../parts/dom";
import { closeSheet, currentPuzzle, currentTable, state } from "../state";

const DOUBLE_TAP = { time: 500, distance: 32 };

let lastTap = { scene: "", time: 0, x: 0, y: 0 };

/** Returns a key that changes whenever the buttons do. */
function currentScene() {
  const table = currentTable();
  return [
    state.screen.name,
    state.sheet?.name,
    state.race?.phase,
    table?.game.game,
    table?.game.phase,
    table && allOver(table),
    table?.draft.warned,
    currentPuzzle()?.work.solved,
  ].join();
}

/** The second half of a double tap is dropped if the first half changed what is under it. */
export function onTap(event: MouseEvent) {
  if (event.detail === 0) return; // A key pressed the button.
  const tap = { scene: currentScene(), time: event.timeStamp, x: event.clientX, y: event.clientY };
  const near = Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP.distance;
  const soon = tap.time - lastTap.time < DOUBLE_TAP.time;
  if (near && soon && tap.scene !== lastTap.scene) {
    event.preventDefault();
    event.stopPropagation();
  } else lastTap = tap;
}

/** Back closes a sheet, or presses Leave. Only from the start screen does it leave the site. */
export function onBack() {
  if (state.sheet) closeSheet();
  else if (state.screen.name === "home") history.back();
  else $("leave")?.click();
}
