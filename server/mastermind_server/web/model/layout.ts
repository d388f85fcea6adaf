// Works out the game screen's shape and sizes from the space and the rules. Lengths are in CSS pixels.
// The proportions here are those of style/board.css and style/game.css.

import type { Rules } from "./protocol";

export interface Space {
  width: number;
  height: number;
  rem: number;
}

export interface Layout {
  shape: "stacked" | "beside"; // whether the words and the tray are around the board or next to it
  peg: number;
  columns: number; // of rows
  board: number; // its width
  side: number; // the width of the words and the tray
  trayPeg: number;
  trayColumns: number;
  roomy: boolean; // whether there is space for the players' cards
}

interface Viewer {
  watching: boolean;
  racing: boolean;
}

const SMALLEST_TRAY_PEG = 40;
const LEGIBLE_PEG = 18;
const TRAY_GAP = 4;
const BOARD_EDGE = 12;
export const ROW_HEIGHT = 1.24; // in pegs
export const SECRET_ROWS = 1.2;
const FEWEST_ROWS = 2.3; // the last marks and the row being filled

// In rem.
const MARGIN = 0.5;
const AROUND_BOARD = 10.4; // the bar, the status, the buttons and the gaps
const PLAYERS = 3.2;
const RIVALS = 1.7; // in a race, where there is no room for the players' cards
const COMFORTABLE_PEG = 2.2; // rows scroll sooner than shrink below this

/** Returns a row's width in pegs: the turn's number, the code, and its marks in two lines. */
export const rowWidth = (pegs: number) => 1.3 + pegs * 1.16 + Math.ceil(pegs / 2) * 0.44;

/** Spreads the keys over as few lines as fit, equally full. */
function tray(symbols: number, width: number, largest: number) {
  const lines = Math.ceil(symbols / Math.floor((width + TRAY_GAP) / (SMALLEST_TRAY_PEG + TRAY_GAP)));
  const trayColumns = Math.ceil(symbols / lines);
  const fitting = Math.min(largest / lines ** 0.25, (0.88 * width) / trayColumns);
  const trayPeg = Math.max(SMALLEST_TRAY_PEG, Math.floor(fitting));
  return { trayPeg, trayColumns, height: lines * (trayPeg + TRAY_GAP) };
}

/** @param space the board's own */
function board({ pegs, turns }: Rules, { width, height, rem }: Space, watching: boolean) {
  const across = (columns = 1) => (width - BOARD_EDGE) / columns / rowWidth(pegs);
  const down = (rows = turns) => (height - BOARD_EDGE) / (rows + SECRET_ROWS) / ROW_HEIGHT;
  const comfortable = Math.min(COMFORTABLE_PEG * rem, down(Math.min(turns, FEWEST_ROWS)));
  let best = { columns: 1, peg: Math.min(across(), Math.max(down(), comfortable, LEGIBLE_PEG)) };
  // Nobody scrolls a projector, so there the rows may stand in columns.
  for (let columns = 2; watching && columns <= 4; columns++) {
    const peg = Math.min(across(columns), down(Math.ceil(turns / columns)));
    if (peg > best.peg) best = { columns, peg };
  }
  const peg = Math.floor(Math.min(best.peg, (watching ? 7 : 4) * rem));
  const rowsSeen = Math.min(turns, best.columns * ((height - BOARD_EDGE) / peg / ROW_HEIGHT - SECRET_ROWS));
  return { columns: best.columns, peg, worth: peg < LEGIBLE_PEG ? 0 : peg * peg * rowsSeen };
}

function stacked(rules: Rules, { width, height, rem }: Space, { watching, racing }: Viewer) {
  const side = Math.min(width - 2 * MARGIN * rem, (watching ? 60 : 32) * rem);
  const pegs = tray(rules.symbols.length, side, Math.min(4 * rem, height / 12));
  const roomy = height >= 38 * rem;
  const rivals = racing ? RIVALS : 0;
  const around = AROUND_BOARD + (roomy ? PLAYERS : rivals);
  const left = height - around * rem - (watching ? -3 * rem : pegs.height);
  const rows = board(rules, { width: side, height: left, rem }, watching);
  return { shape: "stacked" as const, ...pegs, ...rows, board: side, side, roomy };
}

function beside(rules: Rules, { width, height, rem }: Space, watching: boolean) {
  const inner = width - 3 * MARGIN * rem;
  const narrowest = 14 * rem;
  const rows = board(
    rules,
    { width: inner - Math.max(narrowest, inner * 0.36), height: height - 2 * MARGIN * rem, rem },
    watching,
  );
  const needed = rows.peg * rows.columns * rowWidth(rules.pegs) + BOARD_EDGE;
  const side = Math.min(inner - needed, 24 * rem);
  const pegs = tray(rules.symbols.length, side, Math.min(4 * rem, height / 7));
  const roomy = height >= (AROUND_BOARD + PLAYERS + 3) * rem + pegs.height;
  const wide = Math.min(inner - side, Math.max(needed + rows.peg, 16 * rem));
  return { shape: "beside" as const, ...pegs, ...rows, board: wide, side, roomy };
}

/** Chooses the shape that shows more of the board, though a projector has its words at the side. */
export function layout(rules: Rules, space: Space, viewer: Viewer): Layout {
  const { watching } = viewer;
  const tall = stacked(rules, space, viewer);
  if (space.width <= space.height || space.width < 27 * space.rem) return tall;
  const wide = beside(rules, space, watching);
  if (watching && wide.peg >= LEGIBLE_PEG) return wide;
  return wide.worth >= tall.worth ? wide : tall;
}
