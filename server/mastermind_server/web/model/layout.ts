// Works out the game screen's shape and sizes from the space and the rules. Lengths are in CSS pixels.
// The proportions here are those of style/board.css and style/game.css.

import { clamp } from "./numbers";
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
  twinPeg: number; // on the other board, head to head
  twinWidth: number;
  twinRows: number; // that fit there
  trayPeg: number;
  trayColumns: number;
  roomy: boolean; // whether there is space for the players' cards
}

const SMALLEST_TRAY_PEG = 40;
const LEGIBLE_PEG = 18;
const TRAY_GAP = 4;
const BOARD_EDGE = 12;
const TWIN_GAP = 6;
const TURN_WIDTH = 0.8; // in pegs; a small board does without its turns' numbers
export const ROW_HEIGHT = 1.24; // in pegs
export const SECRET_ROWS = 1.2;
const FEWEST_ROWS = 2.3; // the last marks and the row being filled

// In rem.
const MARGIN = 0.5;
const AROUND_BOARD = 10.4; // the bar, the status, the buttons and the gaps
const PLAYERS = 3.2;
const RIVALS = 1.7; // in a race, where there is no room for the players' cards
const TWIN_CAPTION = 4.6; // over and under the other board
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

interface Viewer {
  watching: boolean;
  racing: boolean;
  twin?: "small" | "equal"; // head to head, the other board against the first
}

/** Returns the size of the other board's pegs against the first's. A long code leaves it less room. */
function twinScale({ pegs }: Rules, { width, rem }: Space, { twin }: Viewer) {
  if (twin !== "small") return twin ? 1 : 0;
  const isCramped = width / rowWidth(pegs) < 2.2 * rem;
  if (isCramped) return 0.4;
  return width > 36 * rem ? 0.8 : 0.66;
}

/** Returns a size in rem. */
function largestPeg({ watching, twin }: Viewer) {
  if (watching) return 7;
  return twin ? 3.2 : 4;
}

/** Finds the largest peg at which the board, or both boards, fit. `worth` says how much can then be seen. */
function fitBoards(rules: Rules, box: Space, viewer: Viewer) {
  const { pegs, turns } = rules;
  const { width, rem } = box;
  const scale = twinScale(rules, box, viewer);
  const twinRowWidth = rowWidth(pegs) - (viewer.twin === "small" ? TURN_WIDTH : 0);
  const widthInPegs = rowWidth(pegs) + scale * twinRowWidth;
  const edges = viewer.twin ? 2 * BOARD_EDGE + TWIN_GAP : BOARD_EDGE;
  const twinHeight = box.height - TWIN_CAPTION * rem;
  const height = viewer.twin === "equal" ? twinHeight : box.height;
  const across = (columns: number) => (width - edges) / columns / widthInPegs;
  const down = (rows: number) => (height - BOARD_EDGE) / (rows + SECRET_ROWS) / ROW_HEIGHT;
  const rowsIn = (height: number, peg: number) => (height - BOARD_EDGE) / peg / ROW_HEIGHT - SECRET_ROWS;

  const comfortable = Math.min(COMFORTABLE_PEG * rem, down(Math.min(turns, FEWEST_ROWS)));
  let best = { columns: 1, peg: Math.min(across(1), Math.max(down(turns), comfortable, LEGIBLE_PEG)) };
  // Nobody scrolls a projector, so there the rows of a lone board may stand in columns.
  const mostColumns = viewer.watching && !viewer.twin ? 4 : 1;
  for (let columns = 2; columns <= mostColumns; columns++) {
    const peg = Math.min(across(columns), down(Math.ceil(turns / columns)));
    if (peg > best.peg) best = { columns, peg };
  }

  const peg = Math.floor(Math.min(best.peg, largestPeg(viewer) * rem));
  const twinPeg = Math.floor(peg * scale);
  const rowsSeen = Math.min(turns, best.columns * rowsIn(height, peg));
  return {
    columns: best.columns,
    peg,
    twinPeg,
    twinWidth: Math.ceil(twinPeg * twinRowWidth) + BOARD_EDGE,
    twinRows: twinPeg && clamp(Math.floor(rowsIn(twinHeight, twinPeg)), 1, turns),
    needed: peg * best.columns * widthInPegs + edges,
    worth: peg < LEGIBLE_PEG ? 0 : peg * peg * rowsSeen,
  };
}

function stacked(rules: Rules, { width, height, rem }: Space, viewer: Viewer) {
  const { watching, racing, twin } = viewer;
  const side = Math.min(width - 2 * MARGIN * rem, (watching || twin ? 60 : 32) * rem);
  const keys = tray(rules.symbols.length, side, Math.min(4 * rem, height / 12));
  const roomy = height >= 38 * rem && !twin;
  const rivals = racing ? RIVALS : 0;
  const around = AROUND_BOARD + (roomy ? PLAYERS : rivals);
  // A spectator has no buttons either, and someone who looks on has no tray.
  const trayHeight = twin === "equal" ? 0 : keys.height;
  const boardHeight = height - around * rem - (watching ? -3 * rem : trayHeight);
  const boards = fitBoards(rules, { width: side, height: boardHeight, rem }, viewer);
  return { shape: "stacked" as const, ...keys, ...boards, board: side, side, roomy };
}

function beside(rules: Rules, { width, height, rem }: Space, viewer: Viewer) {
  const inner = width - 3 * MARGIN * rem;
  const narrowestSide = Math.max(14 * rem, inner * 0.36);
  const boards = fitBoards(
    rules,
    { width: inner - narrowestSide, height: height - 2 * MARGIN * rem, rem },
    viewer,
  );
  const side = Math.min(inner - boards.needed, 24 * rem);
  const keys = tray(rules.symbols.length, side, Math.min(4 * rem, height / 7));
  const roomy = height >= (AROUND_BOARD + PLAYERS + 3) * rem + keys.height;
  const board = Math.min(inner - side, Math.max(boards.needed + boards.peg, 16 * rem));
  return { shape: "beside" as const, ...keys, ...boards, board, side, roomy };
}

/** Chooses the shape that shows more of the board, though a projector has its words at the side. */
export function layout(rules: Rules, space: Space, viewer: Viewer): Layout {
  const tall = stacked(rules, space, viewer);
  if (space.width <= space.height || space.width < 27 * space.rem) return tall;
  const wide = beside(rules, space, viewer);
  const prefersWide = viewer.watching || viewer.twin !== undefined;
  if (prefersWide && wide.peg >= LEGIBLE_PEG) return wide;
  return wide.worth >= tall.worth ? wide : tall;
}
