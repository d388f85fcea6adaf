// Draws the game screen: the bar, the words, the board or boards, and the controls.

import { leave } from "../flows/seating";
import { showStats } from "../flows/stats";
import { type Layout, layout } from "../model/layout";
import { allOver, isLookingOn, rowsToShow } from "../model/twins";
import { board } from "../parts/board";
import { iconButton, opens } from "../parts/controls";
import { classes, h } from "../parts/dom";
import { bar, leaveButton } from "../parts/frame";
import { markStyle } from "../parts/pegs";
import { resultButtons, resultCard } from "../parts/result";
import { rivals } from "../parts/standings";
import { gameStatus, playerCards } from "../parts/status";
import { trayControls } from "../parts/tray";
import { bothBoards, rivalAnnouncer, rivalBoard } from "../parts/twins";
import type { State, Table } from "../state";
import { isSeat, isUntouched } from "../storage/seats";

function sizesFor(state: State, table: Table) {
  const { game, twin } = table;
  const viewer = { watching: game.role === "spectator", racing: state.race !== null };
  if (!twin) return layout(game.rules, state.space, viewer);
  if (!isLookingOn(table)) return layout(game.rules, state.space, { ...viewer, twin: "small" });
  return layout({ ...game.rules, turns: rowsToShow(table) }, state.space, { ...viewer, twin: "equal" });
}

function boards(state: State, table: Table, sizes: Layout) {
  const { twin } = table;
  if (isLookingOn(table)) return bothBoards(state, table, sizes);
  return h(
    "div",
    { id: "boards" },
    board(table, state.unanswered),
    twin && rivalBoard(state, table, twin, sizes),
  );
}

function controls(state: State, table: Table) {
  const { phase, role } = table.game;
  if (phase === "over") return h("div", { id: "controls" }, resultButtons(state, table));
  return role !== "spectator" && h("div", { id: "controls" }, ...trayControls(state, table));
}

/** A click must not leave the focus on a button, where Enter would press it again. */
function keepFocusOffButtons(event: Event & { target: Element }) {
  if (event.target.closest("button")) event.preventDefault();
}

export function gameScreen(state: State, table: Table) {
  const { game, twin } = table;
  const over = allOver(table);
  const sizes = sizesFor(state, table);
  const attributes = {
    id: "game",
    class: classes(
      sizes.shape,
      markStyle(game.rules),
      game.role === "spectator" && "watching",
      sizes.roomy && "roomy",
      table.pencilling && "pencilling",
    ),
    "--peg": `${sizes.peg}px`,
    "--board": `${sizes.board}px`,
    "--side": `${sizes.side}px`,
    "--rows": Math.ceil(game.rules.turns / sizes.columns),
    "--tray-peg": `${sizes.trayPeg}px`,
    "--tray-columns": sizes.trayColumns,
    onmousedown: keepFocusOffButtons,
  };
  const takesTurns = game.tally !== undefined && !twin;
  return h(
    "div",
    attributes,
    gameBar(state, table),
    h(
      "div",
      { id: "words" },
      state.race && rivals(state.race),
      takesTurns && !over && sizes.roomy && playerCards(game),
      over ? resultCard(state, table) : gameStatus(state, table),
      twin && rivalAnnouncer(twin),
    ),
    boards(state, table, sizes),
    controls(state, table),
  );
}

function gameBar(state: State, table: Table) {
  const { place } = state;
  const { game, twin } = table;
  const leavingCosts = isSeat(place) && !game.match.over && !game.challenge && !isUntouched(place);
  // Head to head, a player resigns only the game that they break.
  const canResign = isSeat(place) && game.phase !== "over" && !(twin && game.role === "setter");
  return bar(
    state,
    leaveButton(leavingCosts ? opens("leave") : leave),
    canResign && iconButton("flag", "Resign", { id: "resign", onclick: opens("resign") }),
    isSeat(place) && allOver(table) && iconButton("stats", "Your games", { onclick: showStats }),
  );
}
