// Keeps the clocks on the screen running.

import { mover } from "../model/game";
import { currentTable, secondsTo, state, update } from "../state";

export const LOW_CLOCK = 10; // seconds

// One deadline comes out a little different each time that the server repeats it.
const SAME_DEADLINE = 2000;

let warnedOf = 0;

function showsClock() {
  const { screen, roundEnds } = state;
  if (screen.name === "wall") return screen.tiles.some(({ clocks }) => Object.values(clocks).some(Boolean));
  return [roundEnds, ...Object.values(currentTable()?.deadlines ?? {})].some(Boolean);
}

/** Redraws the clocks, and says once when the player's own runs low. */
export function tickClocks() {
  if (!showsClock()) return;
  const table = currentTable();
  const ends = table && table.game.role === mover(table.game) ? table.deadlines.clock : undefined;
  if (ends && secondsTo(state, ends) === LOW_CLOCK && Math.abs(ends - warnedOf) > SAME_DEADLINE) {
    warnedOf = ends;
    update({ announcement: `${LOW_CLOCK} seconds left.` });
  } else update({});
}
