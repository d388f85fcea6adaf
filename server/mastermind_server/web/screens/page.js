// Draws the state: one screen, perhaps a sheet over it, and what a screen reader should say.

import { mover } from "../model/game.js";
import { isStage } from "../model/stage.js";
import { closeSheet, isScreen, update } from "../state.js";
import { keepTurnInView } from "./board.js";
import { challengeScreen, openingScreen, replaySheet } from "./challenge.js";
import { debriefSheet } from "./debrief.js";
import { $, h, render } from "./dom.js";
import { gameScreen } from "./game.js";
import { helpSheet } from "./help.js";
import { homeScreen } from "./home.js";
import { hostSheet, inviteSheet } from "./host.js";
import { projectorScreen } from "./projector.js";
import { ladderSheet, puzzleScreen } from "./puzzle.js";
import { QUESTIONS } from "./questions.js";
import { raceScreen } from "./race.js";
import { reviewSheet } from "./review.js";
import { rulesSheet, termsSheet } from "./rules.js";
import { statsSheet } from "./stats.js";
import { connectingScreen, waitingScreen } from "./waiting.js";
import { wallScreen } from "./wall.js";
import { worksheetScreen } from "./worksheet.js";

/** @import {State} from "../state.js" */

const SHEETS = {
  help: helpSheet,
  rules: rulesSheet,
  terms: termsSheet,
  stats: statsSheet,
  review: reviewSheet,
  replay: replaySheet,
  ladder: ladderSheet,
  debrief: debriefSheet,
  host: hostSheet,
  invite: inviteSheet,
  ...QUESTIONS,
};

const main = /** @type {HTMLElement} */ ($("screen"));
const dialog = /** @type {HTMLDialogElement} */ ($("sheet"));
const sheetBody = /** @type {HTMLElement} */ ($("sheet-body"));
// A screen reader hears nothing from outside an open dialog, so the dialog has an announcer of its own.
const announcers = /** @type {HTMLElement[]} */ ([$("announce"), $("sheet-announce")]);
let [lastScene, lastAnnouncement] = ["", ""];

dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  closeSheet();
});
dialog.addEventListener("close", () => dialog.open || update({ sheet: null }));
// Only a click on the backdrop has the dialog itself as its target.
dialog.addEventListener("click", ({ target }) => target === dialog && update({ sheet: null }));

/** @param {State} state */
function screenOf(state) {
  const { screen, race } = state;
  switch (screen.name) {
    case "home":
      return homeScreen(state, screen.invitation);
    case "wall":
      return wallScreen(state, screen);
    case "challenge":
      return challengeScreen(state, screen);
    case "puzzle":
      return puzzleScreen(state, screen);
    case "worksheet":
      return worksheetScreen(state, screen);
    case "opening":
      return openingScreen(state);
    case "connecting":
      return connectingScreen(state);
    case "waiting":
      return waitingScreen(state, screen.others);
    case "race":
      return race && (isScreen(state) && isStage(state.space) ? projectorScreen : raceScreen)(state, race);
    case "game":
      return race && screen.game.phase === "over" ? raceScreen(state, race) : gameScreen(state, screen);
  }
}

/** @param {State} state */
export function drawPage(state) {
  const { screen, sheet } = state;
  const game = screen.name === "game" ? screen.game : null;
  const key = [screen.name, state.race?.phase, game?.race && game.phase].join();
  render(main, [h("div", { key, class: "screen" }, screenOf(state))]);
  render(sheetBody, [sheet && h("div", { key: sheet, class: `sheet ${sheet}` }, ...SHEETS[sheet](state))]);
  if (sheet && !dialog.open) dialog.showModal();
  if (!sheet && dialog.open) dialog.close();
  if (sheet && !sheetBody.contains(document.activeElement)) sheetBody.querySelector("button")?.focus();
  if (state.announcement !== lastAnnouncement) {
    lastAnnouncement = state.announcement;
    announcers.forEach((each, inSheet) => {
      render(each, [Boolean(inSheet) === Boolean(sheet) && state.announcement]);
    });
  }
  // An entry for Back to use up, so that it stays on this page.
  if ((sheet || screen.name !== "home") && !history.state) history.pushState("inside", "");
  if (sheet === "review") dialog.querySelector(".now")?.scrollIntoView({ block: "nearest" });

  document.title = game && game.role === mover(game) ? "Your move · Mastermind" : "Mastermind";
  if (game) keepTurnInView();
  // On a new screen the focus starts at its heading, where no key presses a button by accident.
  const scene = [key, game?.game, game?.phase, "standings" in screen, "solving" in screen].join();
  if (scene !== lastScene && lastScene && !sheet) $("heading")?.focus({ preventScroll: true });
  lastScene = scene;
}
