// Draws the state: one screen, perhaps a sheet over it, and what a screen reader should say.

import { mover } from "./model/game";
import { isStage } from "./model/stage";
import { teaching } from "./net/teaching";
import { keepTurnInView } from "./parts/board";
import { $, type Child, h, render } from "./parts/dom";
import { challengeScreen } from "./screens/challenge";
import { gameScreen } from "./screens/game";
import { homeScreen } from "./screens/home";
import { openingScreen } from "./screens/opening";
import { projectorScreen } from "./screens/projector";
import { raceScreen } from "./screens/race";
import { connectingScreen, waitingScreen } from "./screens/waiting";
import { wallScreen } from "./screens/wall";
import { elsewhereSheet, fileSheet } from "./sheets/elsewhere";
import { helpSheet } from "./sheets/help";
import { hostSheet, inviteSheet } from "./sheets/host";
import { peopleSheet } from "./sheets/people";
import {
  afreshQuestion,
  finishQuestion,
  leaveGameQuestion,
  leaveRaceQuestion,
  removeQuestion,
  resignQuestion,
  restartQuestion,
  stopQuestion,
} from "./sheets/questions";
import { replaySheet } from "./sheets/replay";
import { rulesSheet, termsSheet } from "./sheets/rules";
import { statsSheet } from "./sheets/stats";
import { closeSheet, currentPuzzle, currentTable, isScreen, type Sheet, type State, update } from "./state";

const main = $("screen") as HTMLElement;
const dialog = $("sheet") as HTMLDialogElement;
const sheetBody = $("sheet-body") as HTMLElement;

let lastScene = "";
let lastAnnouncement = "";

dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  closeSheet();
});
dialog.addEventListener("close", () => {
  if (!dialog.open) update({ sheet: null });
});
dialog.addEventListener("click", ({ target }) => {
  // Only a click on the backdrop has the dialog itself as its target.
  if (target === dialog) update({ sheet: null });
});

function screenOf(state: State): Child {
  const { screen, race } = state;
  switch (screen.name) {
    case "home":
      return homeScreen(state, screen.invitation);
    case "wall":
      return wallScreen(state, screen);
    case "challenge":
      return challengeScreen(state, screen);
    case "puzzle":
      return teaching()?.puzzleScreen(state, screen);
    case "worksheet":
      return teaching()?.worksheetScreen(state, screen);
    case "certificate":
      return teaching()?.certificateScreen(state, screen);
    case "opening":
      return openingScreen(state);
    case "connecting":
      return connectingScreen(state);
    case "waiting":
      return waitingScreen(state, screen.others);
    case "race":
      if (!race) return null;
      return isScreen(state) && isStage(state.space) ? projectorScreen(state, race) : raceScreen(state, race);
    case "game":
      return race && screen.game.phase === "over" ? raceScreen(state, race) : gameScreen(state, screen);
  }
}

/** Returns null for a sheet whose race or game has gone. */
function sheetOf(state: State, sheet: Sheet): Child[] | null | undefined {
  const { race } = state;
  const table = currentTable();
  const solving = currentPuzzle();
  switch (sheet.name) {
    case "help":
      return solving ? teaching()?.puzzleHelpSheet(solving.puzzle) : helpSheet(state);
    case "people":
      return peopleSheet(state, sheet);
    case "elsewhere":
      return elsewhereSheet(sheet);
    case "file":
      return fileSheet(sheet);
    case "rules":
      return rulesSheet(state);
    case "stats":
      return statsSheet(state);
    case "ladder":
      return teaching()?.ladderSheet();
    case "invite":
      return inviteSheet(state);
    case "review":
      return teaching()?.reviewSheet(sheet);
    case "retry":
      return teaching()?.retrySheet(state, sheet);
    case "replay":
      return replaySheet(sheet);
    case "resign":
      return table && resignQuestion(table);
    case "leave":
      return race ? leaveRaceQuestion(race) : table && leaveGameQuestion(state, table);
    case "terms":
      return race && termsSheet(state, race);
    case "host":
      return race && hostSheet(state, race);
    case "debrief":
      return race && teaching()?.debriefSheet(state, race, sheet);
    case "stop":
      return race && stopQuestion(race);
    case "finish":
      return race && finishQuestion(race);
    case "restart":
      return race && restartQuestion(race);
    case "afresh":
      return race && afreshQuestion(race);
    case "remove":
      return race && removeQuestion(race, sheet.line);
  }
}

function drawSheet(state: State) {
  const { sheet } = state;
  const content = sheet && sheetOf(state, sheet);
  if (!content) {
    render(sheetBody, []);
    dialog.close();
    return;
  }
  render(sheetBody, [h("div", { key: sheet.name, class: `sheet ${sheet.name}` }, ...content)]);
  if (!dialog.open) dialog.showModal();
  if (!sheetBody.contains(document.activeElement)) sheetBody.querySelector("button")?.focus();
  dialog.querySelector("#reviewed .now")?.scrollIntoView({ block: "nearest" });
}

/** A screen reader hears nothing from outside an open dialog, so the dialog has an announcer of its own. */
function announce({ announcement }: State) {
  if (announcement === lastAnnouncement) return;
  lastAnnouncement = announcement;
  render($("announce") as HTMLElement, [!dialog.open && announcement]);
  render($("sheet-announce") as HTMLElement, [dialog.open && announcement]);
}

export function drawPage(state: State) {
  const { screen, sheet, race } = state;
  const game = currentTable()?.game;
  const key = [screen.name, race?.phase, game?.race && game.phase].join();
  render(main, [h("div", { key, class: "screen" }, screenOf(state))]);
  drawSheet(state);
  announce(state);
  document.title = game && game.role === mover(game) ? "Your move · Mastermind" : "Mastermind";
  keepTurnInView();

  // Back needs an entry to use up, so that it stays on this page.
  const isAtStart = screen.name === "home" && !sheet;
  if (!isAtStart && !history.state) history.pushState("inside", "");

  // On a new screen the focus starts at its heading, where no key presses a button by accident.
  const hasLoaded = "standings" in screen || "solving" in screen;
  const scene = [key, game?.game, game?.phase, game?.match.over, hasLoaded].join();
  const isNewScene = lastScene !== "" && scene !== lastScene;
  if (isNewScene && !sheet) $("heading")?.focus({ preventScroll: true });
  lastScene = scene;
}
