// Draws the game screen: the bar, the words, the board, and the tray with its buttons.

import { dayText } from "../model/challenge.js";
import { isDrafting, mover, ROLES } from "../model/game.js";
import { layout } from "../model/layout.js";
import { nameOf, spelled, statusText } from "../model/words.js";
import { coaches, showStats } from "../seat/coach.js";
import { askHint, cross, erase, submit, tapTray, togglePencil } from "../seat/moves.js";
import { isSeat, isUntouched } from "../seat/saved.js";
import { leave } from "../seat/session.js";
import { absence, isSolo, secondsTo, updateTable } from "../state.js";
import { board } from "./board.js";
import { $, classes, h } from "./dom.js";
import {
  bar,
  button,
  captionedButton,
  clock,
  heading,
  iconButton,
  leaveButton,
  legend,
  markStyle,
  opens,
  peg,
  shortcut,
  trouble,
} from "./parts.js";
import { resultButtons, resultCard } from "./result.js";
import { rivals } from "./standings.js";

/**
 * @import {Game, Role} from "../model/protocol.js"
 * @import {State, Table} from "../state.js"
 */

/** @param {State} state @param {Table} table */
export function gameScreen(state, table) {
  const { game } = table;
  const over = game.phase === "over";
  const watching = game.role === "spectator";
  const sizes = layout(game.rules, state.space, watching, Boolean(state.race));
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
    onmousedown: (/** @type {Event & {target: Element}} */ event) => {
      if (event.target.closest("button")) event.preventDefault();
    },
  };
  return h(
    "div",
    attributes,
    bar(
      state,
      leaveButton(
        !isSeat(state.place) || game.match.over || game.challenge || isUntouched(state.place)
          ? leave
          : opens("leave"),
      ),
      !over &&
        isSeat(state.place) &&
        iconButton("flag", "Resign", { id: "resign", onclick: opens("resign") }),
      over && !watching && iconButton("stats", "Your games", { onclick: showStats }),
    ),
    h(
      "div",
      { id: "words" },
      state.race && rivals(state.race),
      !over &&
        sizes.roomy &&
        !isSolo(state) &&
        !state.race &&
        !game.challenge &&
        state.place &&
        h("div", { id: "players" }, ...ROLES.map((role) => playerCard(game, role))),
      over ? resultCard(state, table) : status(state, table),
    ),
    board(table, state.unanswered),
    (over || !watching) &&
      h("div", { id: "controls" }, ...(over ? [resultButtons(state, table)] : controls(state, table))),
  );
}

/** @param {Game} game @param {Role} role */
function playerCard(game, role) {
  const { score, connected } = game.players[role];
  return h(
    "div",
    { class: classes("player", role === mover(game) && "moving") },
    h("b", {}, nameOf(game, role)),
    h("small", {}, !connected ? "away" : role === "setter" ? "setting" : "breaking"),
    game.match.by_points &&
      h("span", { class: "score" }, `${score}`, h("span", { class: "unseen" }, " points")),
  );
}

/** @param {State} state @param {Table} table */
function status(state, table) {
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

/**
 * Returns the one line that matters most now.
 * @param {State} state
 * @param {Table} table
 */
function note(state, table) {
  const { game, draft } = table;
  const say = (/** @type {string} */ text, kind = "soft") => h("p", { id: "note", class: kind }, text);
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
  return legend("right place", "wrong place", { id: "note" });
}

/** @param {Game} game */
const verb = ({ role }) => (role === "setter" ? "Set" : "Guess");

/** @param {State} state @param {Table} table */
function controls(state, table) {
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
        coaches(game.rules) &&
        captionedButton("hint", table.hint?.cites.length ? "More" : "Hint", { id: "hint", onclick: hint }),
      captionedButton("erase", "Delete", { id: "erase", onclick: () => erase(table) }),
      button(main, verb(game)),
    ),
  ];
}

/** @param {Table} table @param {string} symbol */
function trayPeg(table, symbol) {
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
