// Carries out what a player can do at the table. Taps and keys both come here.

import {
  crossing,
  type Draft,
  filled,
  holding,
  moved,
  type Pencil,
  placed,
  stillHeld,
  withPeg,
} from "../model/draft";
import { isDrafting, isReady, other, unmarked } from "../model/game";
import type { Game } from "../model/protocol";
import { allOver } from "../model/twins";
import { backspaced, fault, warning } from "../model/typing";
import { draftText, spelled } from "../model/words";
import { state, type Table, update, updateTable } from "../state";
import { isSeat } from "../storage/seats";
import { showStandings } from "./challenge";
import { keepProgress } from "./keeping";
import { send } from "./navigation";
import { openChallenge } from "./opening";
import { findOpponent } from "./seating";

/** Returns the guesses so far, marked or not. */
export const guessesMade = (game: Game) =>
  [...game.rows, ...unmarked(state.unanswered)].map(({ code }) => code);

export function edit({ game, pencil, revealed, hint }: Table, draft: Draft) {
  // A reason stays while the row is filled, but a verdict on the row as it was is no longer true.
  const staysInView = hint?.picture && !hint.rows?.some(({ fits }) => fits);
  const isHidden = game.role === "setter" && !revealed;
  updateTable(
    {
      draft,
      pencil: draft.typing ? pencil : stillHeld(pencil, draft),
      hint: staysInView ? hint : undefined,
    },
    { trouble: draft.doubt ?? "", announcement: draftText(draft, isHidden ? () => "set" : spelled) },
  );
  keepProgress();
}

export const erase = (table: Table) => edit(table, backspaced(table.draft, table.game.rules, table.pencil));

export function tapTray(table: Table, symbol: string) {
  if (table.pencilling) return cross(table, symbol);
  const draft = placed(table.draft, symbol, table.pencil);
  if (draft) edit(table, draft);
  else update({ trouble: "The row is full. Tap a peg in it to change it." });
}

export function tapSlot(table: Table, slot: number) {
  if (table.pencilling) hold(table, slot, table.draft.slots[slot]);
  else edit(table, moved(table.draft, slot));
}

export function togglePencil({ pencilling }: Table) {
  updateTable(
    { pencilling: !pencilling },
    { trouble: "", announcement: `Pencil ${pencilling ? "off" : "on"}.` },
  );
}

export function hold({ pencil, draft }: Table, slot: number, symbol: string) {
  if (!symbol) return update({ trouble: "Only a peg can be held." });
  const next = holding(pencil, slot, symbol);
  const said = `${spelled(symbol)} ${next.held[slot] ? "is held" : "is let go"} in place ${slot + 1}.`;
  mark(next, withPeg(draft, slot, symbol), said);
}

export function cross({ pencil, draft }: Table, symbol: string) {
  const next = crossing(pencil, symbol);
  mark(next, draft, `${spelled(symbol)} is ${next.crossed.includes(symbol) ? "crossed out" : "back"}.`);
}

function mark(pencil: Pencil, draft: Draft, announcement: string) {
  updateTable({ pencil, draft }, { trouble: "", announcement });
  keepProgress();
}

export function submit(table: Table) {
  const { game, draft } = table;
  if (!isDrafting(game, state.unanswered)) return;
  const unplayable = fault(draft, game.rules);
  if (unplayable) return update({ trouble: draft.doubt ?? unplayable });
  const caution = warning(draft, guessesMade(game));
  if (caution) return updateTable({ draft: { ...draft, warned: true } }, { trouble: caution });

  const code = draft.slots.join("");
  // A challenge's code is chosen on a board that no server has yet.
  if (!state.place) openChallenge(code);
  else if (game.role === "setter") send({ type: "secret", game: game.game, code });
  else sendGuess(table, code);
}

function sendGuess({ game, draft, pencil }: Table, code: string) {
  const kept = stillHeld(pencil, draft);
  updateTable(
    { draft: filled(game.rules.pegs, kept.held), pencil: kept, pencilling: false, hint: undefined },
    { trouble: "" },
  );
  send({ type: "guess", game: game.game, turn: guessesMade(game).length + 1, code });
}

export function resign(game: Game) {
  update({ sheet: null });
  send({ type: "resign", game: game.game });
}

export const opponentHasLeft = (game: Game) => game.players[other(game.role)].left;

export function again(table: Table) {
  const { game } = table;
  const isBusy = state.resultIsFresh || state.unanswered.length > 0;
  if (isBusy || game.role === "spectator" || !allOver(table)) return;
  if (game.challenge && isSeat(state.place)) showStandings(state.place);
  else if (opponentHasLeft(game)) findOpponent();
  else if (!isReady(game)) send({ type: "ready", game: game.game });
}
