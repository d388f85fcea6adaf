// Works out the sizes on a projector, where everything has to fit because nobody scrolls. Lengths are in CSS
// pixels.
// The proportions here are those of style/stage.css.

import { ROW_HEIGHT, rowWidth, SECRET_ROWS, type Space } from "./layout";
import type { Rules } from "./protocol";

export interface Box {
  width: number;
  height: number;
}

/** the box is one cell's */
export type Grid = { columns: number; rows: number } & Box;

// In rem.
const MARGIN = 1.25;
const BAR_AND_FOOTER = 8;
const UPRIGHT_BAR_AND_FOOTER = 12;
const BOARD_EDGE = 0.9;

/** Says whether the window is more like a projector's than a phone's. */
export const isStage = ({ width, height, rem }: Space) => width >= 44 * rem && height >= 28 * rem;

export const isUpright = ({ width, height }: Box) => height >= width;

const UPRIGHT_PANEL = { width: 0.46, height: 0.3 }; // shares of the window

/** On an upright screen the panel lies above the field, and its width is that of one thing in it. */
function uprightStage({ width, height, rem }: Space) {
  const inner = { width: width - 2 * MARGIN * rem, height: height - UPRIGHT_BAR_AND_FOOTER * rem };
  const panel = { width: Math.floor(width * UPRIGHT_PANEL.width), height: height * UPRIGHT_PANEL.height };
  return { panel, field: { ...inner, height: inner.height - panel.height } };
}

/** Splits the window into a panel that takes this share of the width, and the field beside it. */
export function stage(space: Space, share: number) {
  if (isUpright(space)) return uprightStage(space);
  const { width, height, rem } = space;
  const inner = { width: width - 3 * MARGIN * rem, height: height - BAR_AND_FOOTER * rem };
  const panel = { ...inner, width: Math.floor(inner.width * share) };
  return { panel, field: { ...inner, width: inner.width - panel.width } };
}

/** Finds the grid in which cells are largest, when each is about `aspect` times as wide as it is high. */
export function grid(
  count: number,
  box: Box,
  { aspect, tallest }: { aspect: number; tallest: number },
): Grid {
  let best = { columns: 1, rows: 1, ...box, size: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const rows = Math.ceil(count / columns);
    const width = box.width / columns;
    const height = Math.min(box.height / rows, tallest);
    const size = Math.min(width / aspect, height);
    if (size > best.size) best = { columns, rows, width, height: Math.min(height, size * 1.3), size };
  }
  return { ...best, width: Math.floor(best.width), height: Math.floor(best.height) };
}

/** Finds the largest peg at which a board of so many rows fits, and how many rows then do. */
export function boardIn({ pegs, turns }: Rules, rows: number, box: Box, rem: number) {
  const width = box.width - BOARD_EDGE * rem;
  const height = box.height - BOARD_EDGE * rem;
  const peg = Math.floor(
    Math.min(width / rowWidth(pegs), height / (rows + SECRET_ROWS) / ROW_HEIGHT, 4 * rem),
  );
  return { peg, rows: Math.min(turns, Math.max(rows, Math.floor(height / peg / ROW_HEIGHT - SECRET_ROWS))) };
}
