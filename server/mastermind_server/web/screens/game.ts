// Draws the game screen: the bar, the words, the board, and the tray with its buttons.

import { askHint } from "../flows/hints";
import { cross, erase, submit, tapTray, togglePencil } from "../flows/moves";
import { showStats } from "../flows/review";
import { leave } from "../flows/seating";
import { dayText } from "../model/challenge";
import { isDrafting, mover, ROLES } from "../model/game";
import { layout } from "../model/layout";
import type { Game, Role } from "../model/protocol";
import { NOT_SAVING, nameOf, spelled, statusText } from "../model/words";
import { canCoach } from "../net/coach";
import { board } from "../parts/board";
import { button, captionedButton, iconButton, opens, shortcut } from "../parts/controls";
import { $, classes, h } from "../parts/dom";
import { bar, clock, heading, leaveButton, trouble } from "../parts/frame";
import { legend, markStyle, peg } from "../parts/pegs";
import { resultButtons, resultCard } from "../parts/result";
import { rivals } from "../parts/standings";
import { absence, isSolo, type State, secondsTo, type Table, updateTable } from "../state";
import { isSeat, isUntouched } from "../storage/seats";

export function gameScreen(state: State, table: Table) {
  const { game } = table;
  const over = game.phase === "over";
  const watching = game.role === "spectator";
  const sizes = layout(game.rules, state.space, { watching, racing: state.race !== null });
  const attributes = {
    id: "game",
    class: classes(
      sizes.shape,
      markStyle(game.rules),
      watching && "watching",
      sizes.roomy && "roomy",
      table.pencilling && "pencilling",
    ),
    "--peg": `${sizes.peg}px`,
    "--board": `${sizes.board}px`,
    "--side": `${sizes.side}px`,
    "--rows": Math.ceil(game.rules.turns / sizes.columns),
    "--tray-peg": `${sizes.trayPeg}px`,
    "--tray-columns": sizes.trayColumns,
    // A click must not leave the focus on a button, where Enter would press it again.
    onmousedown: (event: Event & { target: Element }) => {
      if (event.target.closest("button")) event.preventDefault();
    },
  };
  const isBetweenPeople = state.place !== null && !isSolo(state) && !game.race && !game.challenge;
  return h(
    "div",
    attributes,
    gameBar(state, game),
    h(
      "div",
      { id: "words" },
      state.race && rivals(state.race),
      !over &&
        sizes.roomy &&
        isBetweenPeople &&
        h("div", { id: "players" }, ...ROLES.map((role) => playerCard(game, role))),
      over ? resultCard(state, table) : status(state, table),
    ),
    board(table, state.unanswered),
    (over || !watching) &&
      h("div", { id: "controls" }, ...(over ? [resultButtons(state, table)] : controls(state, table))),
  );
}

function playerCard(game: Game, role: Role) {
  const { score, connected } = game.players[role];
  const task = role === "setter" ? "setting" : "breaking";
  return h(
    "div",
    { class: classes("player", role === mover(game) && "moving") },
    h("b", {}, nameOf(game, role)),
    h("small", {}, connected ? task : "away"),
    game.match.by_points &&
      h("span", { class: "score" }, `${score}`, h("span", { class: "unseen" }, " points")),
  );
}

function status(state: State, table: Table) {
  const { game, deadlines } = table;
  return h(
    "div",
    { id: "status" },
    h(
      "div",
      { class: "headline" },
      heading(statusText(game)),
      game.date && h("small", {}, dayText(game.date)),
      clock(secondsTo(state, deadlines.clock)),
    ),
    trouble(state),
    !state.trouble && note(state, table),
  );
}

/** Returns the one line that matters most now. */
function note(state: State, table: Table) {
  const { game, draft } = table;
  const say = (text: string, kind = "soft") => h("p", { id: "note", class: kind }, text);
  const away = absence(state, table);
  const repeats = game.rules.repeats ? "They may repeat." : "No repeats.";
  if (state.unanswered.some(({ type }) => type === "resign")) return say("Resigning…");
  if (away) return say(away, "bad");
  if (game.settled) return say("This code has closed, so it earns no points.", "bad");
  if (table.hint) return say(table.hint.text, "good");
  if (table.pencilling) return say("Tap a peg to hold it, or a colour to cross it out.");
  if (isDrafting(game, state.unanswered) && !game.rows.length) {
    return say(
      draft.slots.includes("") ? `Tap ${game.rules.pegs} colours. ${repeats}` : `Now press ${verb(game)}.`,
    );
  }
  if (game.phase === "setting") return say("The game starts when the secret is set.");
  if (state.savingFails) return say(NOT_SAVING, "bad");
  return legend("right place", "wrong place", { id: "note" });
}

function gameBar(state: State, game: Game) {
  const { place } = state;
  const over = game.phase === "over";
  const leavingCosts = isSeat(place) && !game.match.over && !game.challenge && !isUntouched(place);
  return bar(
    state,
    leaveButton(leavingCosts ? opens("leave") : leave),
    !over && isSeat(place) && iconButton("flag", "Resign", { id: "resign", onclick: opens("resign") }),
    over && isSeat(place) && iconButton("stats", "Your games", { onclick: showStats }),
  );
}

const verb = ({ role }: Game) => (role === "setter" ? "Set" : "Guess");

function controls(state: State, table: Table) {
  const { game, draft, revealed, pencilling } = table;
  const toggleSecret = () => updateTable({ revealed: !revealed });
  const reveal = (what = "") =>
    button({ id: "reveal", onclick: toggleSecret }, `${revealed ? "Hide" : "Show"}${what}`);
  if (game.role === "setter" && game.phase === "guessing")
    return [h("div", { class: "actions" }, reveal(" secret"))];
  // The tray stays while there is nothing to fill, so that nothing jumps when there is.
  const inert = !isDrafting(game, state.unanswered);
  const pencil = { id: "pencil", "aria-pressed": pencilling, onclick: () => togglePencil(table) };
  const hint = () => {
    askHint(table);
    $("board")?.focus({ preventScroll: true }); // so that Enter plays the row, and does not ask again
  };
  const main = {
    id: "submit",
    class: classes("primary", draft.slots.includes("") && "unready"),
    onclick: () => submit(table),
  };
  return [
    h(
      "div",
      { id: "tray", role: "group", "aria-label": "Colours", inert },
      ...[...game.rules.symbols].map((symbol) => trayPeg(table, symbol)),
    ),
    h(
      "div",
      { class: "actions", inert },
      game.role === "setter" ? reveal() : captionedButton("pencil", "Pencil", pencil),
      isSolo(state) &&
        canCoach(game.rules) &&
        captionedButton("hint", table.hint?.cites.length ? "More" : "Hint", { id: "hint", onclick: hint }),
      captionedButton("erase", "Delete", { id: "erase", onclick: () => erase(table) }),
      button(main, verb(game)),
    ),
  ];
}

function trayPeg(table: Table, symbol: string) {
  const crossed = table.pencil.crossed.includes(symbol);
  const attributes = {
    type: "button",
    class: classes(crossed && "crossed"),
    "aria-label": `${spelled(symbol)}${crossed ? ", crossed out" : ""}`,
    onclick: () => tapTray(table, symbol),
    oncontextmenu: table.game.role === "breaker" ? shortcut(() => cross(table, symbol)) : undefined,
  };
  return peg(symbol, table.game.rules.symbols, attributes, "button");
}
