// Carries out what a player can do at the table. Taps and keys both come here.

import { crossing, filled, holding, moved, placed, stillHeld, withPeg } from "../model/draft.js";
import { isDrafting, isReady, other, unmarked } from "../model/game.js";
import { nextHelp } from "../model/review.js";
import { backspaced, fault, warning } from "../model/typing.js";
import { spelled } from "../model/words.js";
import { state, table, update, updateTable } from "../state.js";
import { openChallenge, showStandings } from "./challenge.js";
import { about, ask } from "./coach.js";
import { keepProgress } from "./news.js";
import { isSeat } from "./saved.js";
import { leave, play, send } from "./session.js";

/**
 * @import {Draft, Pencil} from "../model/draft.js"
 * @import {Game} from "../model/protocol.js"
 * @import {Table} from "../state.js"
 */

/**
 * Returns the guesses so far, marked or not.
 * @param {Game} game
 */
export const guesses = (game) => [...game.rows, ...unmarked(state.unanswered)].map(({ code }) => code);

/** @param {Table} table @param {Draft} draft */
export function edit({ game, pencil, revealed, hint }, draft) {
  const kept = hint?.cites.length ? hint : undefined; // A reason stays in view while the row is filled.
  const secret = game.role === "setter" && !revealed;
  const announcement = draft.slots
    .map((symbol) => (!symbol ? "blank" : secret ? "set" : spelled(symbol)))
    .join(" ");
  updateTable(
    { draft, pencil: draft.typing ? pencil : stillHeld(pencil, draft), hint: kept },
    { trouble: draft.doubt ?? "", announcement },
  );
  keepProgress();
}

/** @param {Table} table */
export const erase = (table) => edit(table, backspaced(table.draft, table.game.rules, table.pencil));

/** @param {Table} table @param {string} symbol */
export function tapTray(table, symbol) {
  if (table.pencilling) return cross(table, symbol);
  const draft = placed(table.draft, symbol, table.pencil);
  if (draft) edit(table, draft);
  else update({ trouble: "The row is full. Tap a peg in it to change it." });
}

/** @param {Table} table @param {number} slot */
export function tapSlot(table, slot) {
  if (table.pencilling) hold(table, slot, table.draft.slots[slot]);
  else edit(table, moved(table.draft, slot));
}

/** @param {Table} table */
export function togglePencil({ pencilling }) {
  updateTable(
    { pencilling: !pencilling },
    { trouble: "", announcement: `Pencil ${pencilling ? "off" : "on"}.` },
  );
}

/** @param {Table} table @param {number} slot @param {string} symbol */
export function hold({ pencil, draft }, slot, symbol) {
  if (!symbol) return update({ trouble: "Only a peg can be held." });
  const next = holding(pencil, slot, symbol);
  const said = `${spelled(symbol)} ${next.held[slot] ? "is held" : "is let go"} in place ${slot + 1}.`;
  mark(next, withPeg(draft, slot, symbol), said);
}

/** @param {Table} table @param {string} symbol */
export function cross({ pencil, draft }, symbol) {
  const next = crossing(pencil, symbol);
  mark(next, draft, `${spelled(symbol)} is ${next.crossed.includes(symbol) ? "crossed out" : "back"}.`);
}

/** @param {Pencil} pencil @param {Draft} draft @param {string} announcement */
function mark(pencil, draft, announcement) {
  updateTable({ pencil, draft }, { trouble: "", announcement });
  keepProgress();
}

/** @param {Table} table */
export function submit({ game, draft, pencil }) {
  if (!isDrafting(game, state.unanswered)) return;
  const earlier = guesses(game);
  const wrong = fault(draft, game.rules);
  if (wrong) return update({ trouble: draft.doubt ?? wrong });
  const doubtful = warning(draft, earlier);
  if (doubtful) return updateTable({ draft: { ...draft, warned: true } }, { trouble: doubtful });
  const move = { game: game.game, code: draft.slots.join("") };
  if (!state.place) return openChallenge(move.code);
  if (game.role === "setter") return send({ type: "secret", ...move });
  const kept = stillHeld(pencil, draft);
  updateTable(
    { draft: filled(game.rules.pegs, kept.held), pencil: kept, pencilling: false, hint: undefined },
    { trouble: "" },
  );
  send({ type: "guess", turn: earlier.length + 1, ...move });
}

/**
 * Gives the next stage of the coach's help.
 * @param {Table} table
 */
export async function askHint({ game: { game, rules, rows }, help: earlier, draft: asked }) {
  if (state.unanswered.length) return update({ trouble: "A hint needs the marks of your last guess." });
  const turn = rows.length;
  if (earlier?.turn !== turn)
    updateTable({ hint: { text: "The coach is thinking…", cites: [] } }, { trouble: "" });
  const hint = earlier?.turn === turn ? earlier.hint : await ask("hint", about(rules, rows));
  const shown = table();
  if (shown?.game.game !== game || shown.game.rows.length !== turn || state.unanswered.length) return;
  if (shown.draft !== asked) return; // the player has gone on without it
  if (typeof hint === "string") return updateTable({ hint: undefined }, { trouble: hint });
  const { help, code, fills, ...said } = nextHelp(
    earlier?.turn === turn ? earlier : { hint, nudges: 0 },
    asked.slots,
    rows,
  );
  const draft = fills ? filled(rules.pegs, hint.code) : asked;
  const advice = code ? Object.assign([...(shown.advice ?? [])], { [turn]: code }) : shown.advice;
  updateTable(
    {
      draft,
      pencil: stillHeld(shown.pencil, draft),
      pencilling: false,
      hint: said,
      help: { ...help, turn },
      hinted: true,
      advice,
    },
    { trouble: "", announcement: fills ? `Hint: ${spelled(hint.code)}. ${said.text}` : said.text },
  );
  keepProgress();
}

/** @param {Game} game */
export function resign(game) {
  update({ sheet: null });
  send({ type: "resign", game: game.game });
}

/** @param {Game} game */
export const opponentHasLeft = (game) => game.players[other(game.role)].left;

/** @param {Table} table */
export function again({ game }) {
  if (state.settling || game.role === "spectator" || state.unanswered.length) return;
  if (game.challenge && isSeat(state.place)) showStandings(state.place);
  else if (opponentHasLeft(game)) findOpponent();
  else if (!isReady(game)) send({ type: "ready", game: game.game });
}

/** @param {string} [room] another one to wait in */
export function findOpponent(room) {
  const request = state.place?.request;
  leave();
  if (request?.type === "play") play({ ...request, room: room ?? request.room });
}
