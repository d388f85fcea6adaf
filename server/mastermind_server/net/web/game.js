// The game screen: what arrives about a game, and the player's moves.

import { drawBoard, drawTimes, peg, scrollToTurn } from "./board.js";
import { $, confirmed, dialog, setText } from "./dom.js";
import { erased, filled, moved, placed } from "./draft.js";
import { state, update, views } from "./state.js";
import { detailText, other, rowText, statusText } from "./words.js";

/**
 * @import {Draft} from "./draft.js"
 * @import {Game, Marked, Move} from "./protocol.js"
 */

/** @param {Game | null} game */
const drafting = (game) => game?.role === (game?.phase === "setting" ? "setter" : "breaker") && game.phase !== "over";
/** @param {number | undefined} seconds */
const deadline = (seconds) => (seconds === undefined ? undefined : Date.now() + seconds * 1000);
/** @param {Game} game */
const opponentHasLeft = (game) => game.match.over && !game.players[other(game.role)].connected;
export const inMatch = () => state.game && state.game.role !== "spectator" && !state.game.match.over;

/** @param {Game | Marked} message */
export function receive(message) {
  const before = state.game;
  if (message.type === "marked") {
    if (message.game !== before?.game || message.turn !== before.rows.length + 1) return;
    return receive({ ...before, rows: [...before.rows, message], seconds_left: before.clock });
  }
  const { rules, rows, players, phase } = message;
  const newGame = before?.game !== message.game;
  const onward = newGame || before.rows.length !== rows.length || before.phase !== phase;
  if (newGame) $("tray").replaceChildren(...[...rules.symbols].map((symbol) => peg(symbol, rules.symbols, "button")));
  const lastRow = rows.length ? rowText(rows[rows.length - 1], rows.length) : "";
  update({
    screen: "game",
    game: message,
    draft: onward ? filled(rules.pegs, "") : state.draft,
    revealed: state.revealed && !newGame,
    deadlines: { clock: deadline(message.seconds_left), setter: deadline(players.setter.grace_left), breaker: deadline(players.breaker.grace_left) },
    announcement: `${lastRow} ${statusText(message)} ${detailText(message)}`.trim(),
  });
  if (onward) scrollToTurn(message);
  if (newGame || (onward && phase === "over")) $("status").focus();
}

views.push(({ game, draft, revealed, deadlines, sending }) => {
  $("game").inert = !game; // the last game stays on screen until the server answers
  if (!game) return;
  const over = game.phase === "over";
  drawBoard(game, drafting(game) ? draft : null, revealed);
  drawTimes(game, deadlines);
  $("controls").hidden = game.role === "spectator";
  for (const id of ["tray", "erase", "submit"]) $(id).hidden = !drafting(game);
  $("resign").hidden = over;
  $("reveal").hidden = over || game.role !== "setter";
  $("again").hidden = !over;
  const ready = game.role !== "spectator" && game.players[game.role].ready && !opponentHasLeft(game);
  setText("reveal", `${revealed ? "Hide" : "Show"}${drafting(game) ? "" : " secret"}`);
  setText("submit", game.role === "setter" ? "Set" : "Guess");
  setText("again", ready ? "Waiting…" : game.match.over ? "Play again" : "Next game");
  $("again").setAttribute("aria-disabled", `${ready}`);
  $("submit").setAttribute("aria-disabled", `${draft.slots.includes("") || sending}`);
});

/** @param {Draft} draft */
function edit(draft) {
  if (!state.game || !drafting(state.game) || state.sending) return;
  const secret = state.game.role === "setter" && !state.revealed;
  update({ draft, trouble: "", announcement: draft.slots.map((symbol) => (!symbol ? "blank" : secret ? "set" : symbol)).join(" ") });
  scrollToTurn(state.game);
}

/** @param {string} key @param {Game} game */
function typed(key, { rules, rows }) {
  const { draft } = state;
  if (key === "Backspace") return erased(draft);
  if (key === "ArrowLeft" || key === "ArrowRight") return moved(draft, draft.cursor + (key === "ArrowLeft" ? -1 : 1));
  if (key === "ArrowUp") return filled(rules.pegs, rows.at(-1)?.code ?? "");
  return [...rules.symbols].includes(key.toLowerCase()) ? placed(draft, key.toLowerCase()) : null;
}

/** @param {(move: Move) => void} send @param {() => void} playAnew */
export function setUpGame(send, playAnew) {
  function proceed() {
    const { game, draft, sending } = state;
    if (!game || sending || game.role === "spectator") return;
    if (game.phase === "over") return opponentHasLeft(game) ? playAnew() : send({ type: "ready", game: game.game });
    if (!drafting(game)) return;
    if (draft.slots.includes("")) return update({ trouble: "Fill every hole first." });
    const move = { game: game.game, code: draft.slots.join("") };
    send(game.role === "setter" ? { type: "secret", ...move } : { type: "guess", turn: game.rows.length + 1, ...move });
  }

  document.addEventListener("keydown", (event) => {
    if (!state.game || dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
    const draft = drafting(state.game) && typed(event.key, state.game);
    if (event.key === "Enter" && !(event.target instanceof HTMLButtonElement)) proceed();
    else if (draft) {
      edit(draft);
      $("submit").focus(); // so that Enter plays the row
    } else return;
    event.preventDefault();
  });

  // A click must not leave the focus on a peg, where Enter would place it again.
  for (const id of ["tray", "erase", "reveal"]) $(id).onmousedown = (event) => event.preventDefault();
  $("tray").onclick = ({ target }) => target instanceof HTMLButtonElement && edit(placed(state.draft, target.textContent));
  $("board").onclick = ({ target }) => target instanceof HTMLButtonElement && edit(moved(state.draft, Number(target.dataset.slot)));
  $("erase").onclick = () => edit(erased(state.draft));
  $("submit").onclick = $("again").onclick = proceed;
  $("reveal").onclick = () => update({ revealed: !state.revealed });
  $("resign").onclick = async () => {
    const game = state.game?.game;
    const sure = await confirmed("Resign this game?", "Resign");
    if (sure && game && state.game?.game === game && state.game.phase !== "over" && !state.sending) send({ type: "resign", game });
  };
  setInterval(() => state.game && drawTimes(state.game, state.deadlines), 250);
}
