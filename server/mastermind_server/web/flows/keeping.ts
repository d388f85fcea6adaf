// Keeps this tab's seat in the browser's storage, as its game goes on.

import { needsSeat, other } from "../model/game";
import { played } from "../model/history";
import { eachGame, type Games } from "../model/twins";
import { currentTable, state, update } from "../state";
import { saveGame } from "../storage/games";
import { forgetSeat, type GameProgress, isSeat, type Seat, saveOwnPlace, saveSeat } from "../storage/seats";

export function keepSeat(changed: Seat) {
  const game = currentTable()?.game;
  const seat = { ...changed };
  if (game?.challenge) {
    seat.challenge = game.challenge;
    seat.out = game.match.over ? "finished" : undefined;
  }
  saveOwnPlace(seat);
  const isFinished = game && !needsSeat(game) && !game.challenge;
  if (isFinished) forgetSeat(seat);
  else saveSeat(seat);
  update({ place: seat });
}

export function keepProgress() {
  const { place, unanswered } = state;
  const table = currentTable();
  if (!table || !isSeat(place)) return;
  const { game } = table;
  const progress: GameProgress = {
    game: game.game,
    rules: game.rules,
    preset: game.rules_name,
    number: game.match.number,
    guesses: game.rows.length,
    row: game.role === "breaker" ? table.draft.slots : undefined,
    ends: game.phase === "over" ? undefined : table.deadlines.clock,
    opponent: game.players[other(game.role)].name,
    pencil: table.pencil,
    hinted: table.hinted,
    advice: table.advice,
  };
  const unsent = unanswered.filter(({ type }) => type === "guess" || type === "resign");
  keepSeat({ ...place, seen: Date.now(), progress, unsent });
}

export function recordGames(games: Games, seat: Seat, ended: number) {
  for (const game of eachGame(games)) {
    if (game.phase === "over") update({ history: saveGame(played(game, seat, ended)) });
  }
}
