// Draws the state: one screen, perhaps a sheet over it, and what a screen reader should say.

import { mover } from "../model/game.js";
import { update } from "../state.js";
import { keepTurnInView } from "./board.js";
import { $, h, render } from "./dom.js";
import { gameScreen } from "./game.js";
import { helpSheet } from "./help.js";
import { homeScreen } from "./home.js";
import { lobbyScreen } from "./lobby.js";
import { leaveSheet, resignSheet } from "./questions.js";
import { rulesSheet } from "./rules.js";
import { statsSheet } from "./stats.js";
import { connectingScreen, waitingScreen } from "./waiting.js";

/** @import {State} from "../state.js" */

const SHEETS = {
  help: helpSheet,
  rules: rulesSheet,
  stats: statsSheet,
  resign: resignSheet,
  leave: leaveSheet,
};

const main = /** @type {HTMLElement} */ ($("screen"));
const dialog = /** @type {HTMLDialogElement} */ ($("sheet"));
const announcer = /** @type {HTMLElement} */ ($("announce"));
let lastScene = "";

dialog.addEventListener("close", () => dialog.open || update({ sheet: null }));
// Only a click on the backdrop has the dialog itself as its target.
dialog.addEventListener("click", ({ target }) => target === dialog && update({ sheet: null }));

/** @param {State} state */
function screenOf(state) {
  const { screen } = state;
  switch (screen.name) {
    case "home":
      return homeScreen(state, screen.invitation);
    case "lobby":
      return lobbyScreen(state, screen.room);
    case "connecting":
      return connectingScreen(state);
    case "waiting":
      return waitingScreen(state, screen);
    case "game":
      return gameScreen(state, screen);
  }
}

/** @param {State} state */
export function drawPage(state) {
  const { screen, sheet } = state;
  render(main, [h("div", { key: screen.name, class: "screen" }, screenOf(state))]);
  render(dialog, [sheet && h("div", { key: sheet, class: `sheet ${sheet}` }, ...SHEETS[sheet](state))]);
  render(announcer, [state.announcement]);
  if (sheet && !dialog.open) dialog.showModal();
  if (!sheet && dialog.open) dialog.close();

  const game = screen.name === "game" ? screen.game : null;
  document.title = game && game.role === mover(game) ? "Your move · Mastermind" : "Mastermind";
  if (game) keepTurnInView();
  // On a new screen the focus starts at its heading, where no key presses a button by accident.
  const scene = [screen.name, game?.game, game?.phase].join();
  if (scene !== lastScene && lastScene && !sheet) $("heading")?.focus({ preventScroll: true });
  lastScene = scene;
}
