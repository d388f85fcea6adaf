// The game screen: the state, the code being put together, and the player's moves.

import { drawBoard, drawTimes, peg, scrollToTurn } from "./board.js";
import { $, confirmed, setText } from "./dom.js";
import { detailText, other, rowText, statusText } from "./words.js";

let state = null;
let link, playAnew, draft, revealed;
let deadlines = {};

const drafting = () => state && state.role === { setting: "setter", guessing: "breaker" }[state.phase];
const deadline = (seconds) => (seconds === undefined ? null : Date.now() + seconds * 1000);
const opponentHasLeft = () => state.match.over && !state.players[other(state.role)].connected;
export const inMatch = () => state && state.role !== "spectator" && !state.match.over;

export function begin(newLink, onPlayAnew) {
  [state, link, playAnew] = [null, newLink, onPlayAnew];
  $("game").inert = true; // the last game stays on screen until the server answers
}

export function receive(message) {
  const before = state;
  if (message.type === "marked") {
    if (message.game !== state?.game || message.turn !== state.rows.length + 1) return draw();
    state = { ...state, rows: [...state.rows, message] };
    deadlines.clock = deadline(state.clock);
  } else {
    state = message;
    const { setter, breaker } = state.players;
    deadlines = { clock: deadline(state.seconds_left), setter: deadline(setter.grace_left), breaker: deadline(breaker.grace_left) };
  }
  const newGame = before?.game !== state.game;
  const moved = newGame || before.rows.length !== state.rows.length || before.phase !== state.phase;
  if (newGame) deal();
  if (moved) fill("");
  draw();
  if (moved) scrollToTurn(state);
  if (newGame || (moved && state.phase === "over")) $("status").focus();
  const lastRow = state.rows.length ? rowText(state.rows.at(-1), state.rows.length) : "";
  setText("announce", `${lastRow} ${statusText(state)} ${detailText(state)}`.trim());
}

function deal() {
  revealed = false;
  const { symbols } = state.rules;
  $("tray").replaceChildren(...[...symbols].map((symbol) => peg(symbol, symbols, "button")));
}

function fill(code) {
  draft = { slots: Array.from({ length: state.rules.pegs }, (_, index) => code[index]), cursor: code.length };
}

export function draw() {
  if (!state) return;
  const over = state.phase === "over";
  $("game").inert = false;
  drawBoard(state, drafting() && draft, revealed);
  drawTimes(state, deadlines);
  $("controls").hidden = state.role === "spectator";
  for (const id of ["tray", "erase", "submit"]) $(id).hidden = !drafting();
  $("resign").hidden = over;
  $("reveal").hidden = over || state.role !== "setter";
  $("again").hidden = !over;
  const ready = Boolean(state.players[state.role]?.ready) && !opponentHasLeft();
  setText("reveal", `${revealed ? "Hide" : "Show"}${drafting() ? "" : " secret"}`);
  setText("submit", state.role === "setter" ? "Set" : "Guess");
  setText("again", ready ? "Waiting…" : state.match.over ? "Play again" : "Next game");
  $("again").setAttribute("aria-disabled", ready);
  $("submit").setAttribute("aria-disabled", !draft.slots.every(Boolean) || Boolean(link.unanswered));
}

function edit(change) {
  if (!drafting() || link.unanswered) return;
  change();
  setText("trouble", "");
  draw();
  scrollToTurn(state);
  const secret = state.role === "setter" && !revealed;
  setText("announce", draft.slots.map((symbol) => (!symbol ? "blank" : secret ? "set" : symbol)).join(" "));
}

function place(symbol) {
  const slot = draft.cursor < draft.slots.length ? draft.cursor : draft.slots.findIndex((each) => !each);
  if (slot < 0) return;
  draft.slots[slot] = symbol;
  draft.cursor = slot + 1;
}

function erase() {
  if (!draft.slots[draft.cursor]) draft.cursor = Math.max(0, draft.cursor - 1);
  draft.slots[draft.cursor] = undefined;
}

function send(request) {
  if (link.unanswered) return;
  link.send({ ...request, game: state.game });
  draw();
}

function submit() {
  const code = draft.slots.join("");
  if (!draft.slots.every(Boolean)) setText("trouble", "Fill every hole first.");
  else send(state.role === "setter" ? { type: "secret", code } : { type: "guess", turn: state.rows.length + 1, code });
}

function again() {
  if (opponentHasLeft()) playAnew();
  else send({ type: "ready" });
}

const KEYS = {
  Backspace: erase,
  ArrowLeft: () => (draft.cursor = Math.max(0, draft.cursor - 1)),
  ArrowRight: () => (draft.cursor = Math.min(draft.slots.length, draft.cursor + 1)),
  ArrowUp: () => fill(state.rows.at(-1)?.code ?? ""),
};

document.addEventListener("keydown", (event) => {
  if (!state || $("confirm").open || event.ctrlKey || event.metaKey || event.altKey) return;
  const symbol = event.key.toLowerCase();
  if (event.key === "Enter" && !event.target.closest("button")) {
    if (drafting()) submit();
    else if (state.phase === "over" && state.role !== "spectator") again();
  } else if (drafting() && (KEYS[event.key] || [...state.rules.symbols].includes(symbol))) {
    edit(KEYS[event.key] ?? (() => place(symbol)));
    $("submit").focus(); // so that Enter plays the row
  } else return;
  event.preventDefault();
});

// A click must not leave the focus on a peg, where Enter would place it again.
for (const id of ["tray", "erase", "reveal"]) $(id).onmousedown = (event) => event.preventDefault();
$("tray").onclick = ({ target }) => target.matches("button") && edit(() => place(target.textContent));
$("board").onclick = ({ target }) => target.dataset.slot && edit(() => (draft.cursor = Number(target.dataset.slot)));
$("erase").onclick = () => edit(erase);
$("submit").onclick = submit;
$("again").onclick = again;
$("reveal").onclick = () => {
  revealed = !revealed;
  draw();
};
$("resign").onclick = async () => {
  const { game } = state;
  if ((await confirmed("Resign this game?", "Resign")) && state?.game === game && state.phase !== "over") send({ type: "resign" });
};
setInterval(() => state && drawTimes(state, deadlines), 250);
