// Works out the sizes on a projector, where everything has to fit because nobody scrolls. Lengths are in CSS
// pixels.
// The proportions here are those of style/stage.css.

import { ROW_HEIGHT, rowWidth, SECRET_ROWS } from "./layout.js";

/**
 * @import {Space} from "./layout.js"
 * @import {Rules} from "./protocol.js"
 * @typedef {{width: number, height: number}} Box
 * @typedef {{columns: number, rows: number} & Box} Grid the box is one cell's
 */

// In rem.
const MARGIN = 1.25;
const BAR_AND_FOOTER = 8;
const BOARD_EDGE = 0.9;

/**
 * Says whether the window is more like a projector's than a phone's.
 * @param {Space} space
 */
export const isStage = ({ width, height, rem }) => width > height && width >= 44 * rem && height >= 28 * rem;

/**
 * Splits the window into a panel that takes this share of the width, and the field beside it.
 * @param {Space} space
 * @param {number} share
 */
export function stage({ width, height, rem }, share) {
  const inner = { width: width - 3 * MARGIN * rem, height: height - BAR_AND_FOOTER * rem };
  const panel = { ...inner, width: Math.floor(inner.width * share) };
  return { panel, field: { ...inner, width: inner.width - panel.width } };
}

/**
 * Finds the grid in which cells of about this shape are largest.
 * @param {number} count
 * @param {Box} box
 * @param {number} aspect a cell's width for its height
 * @param {number} tallest
 * @returns {Grid}
 */
export function grid(count, box, aspect, tallest) {
  let best = { columns: 1, rows: 1, ...box, size: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const rows = Math.ceil(count / columns);
    const [width, height] = [box.width / columns, Math.min(box.height / rows, tallest)];
    const size = Math.min(width / aspect, height);
    if (size > best.size) best = { columns, rows, width, height: Math.min(height, size * 1.3), size };
  }
  return { ...best, width: Math.floor(best.width), height: Math.floor(best.height) };
}

/**
 * Finds the largest peg at which a board of so many rows fits, and how many rows then do.
 * @param {Rules} rules
 * @param {number} rows
 * @param {Box} box
 * @param {number} rem
 */
export function boardIn({ pegs, turns }, rows, box, rem) {
  const [width, height] = [box.width - BOARD_EDGE * rem, box.height - BOARD_EDGE * rem];
  const peg = Math.floor(
    Math.min(width / rowWidth(pegs), height / (rows + SECRET_ROWS) / ROW_HEIGHT, 4 * rem),
  );
  return { peg, rows: Math.min(turns, Math.max(rows, Math.floor(height / peg / ROW_HEIGHT - SECRET_ROWS))) };
}
