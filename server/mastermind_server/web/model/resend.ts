// A move is sent again after each drop, until something answers it.

import { isGame, isReady } from "./game";
import type { Game, Move, Order, Race, Refusal, Reply } from "./protocol";

/** A limit that says how long it will last will not be over in a second. */
export function isWorthRetrying({ code, retry_after }: Refusal) {
  return (code === "storage" || code === "too_fast") && retry_after === undefined;
}

export const FINAL = ["removed", "dismissed", "race_locked", "unknown_token"]; // even when they answer nothing

function isObeyed(order: Order, { race, round, phase, standings, locked = false }: Race) {
  if (race !== order.race) return true;
  switch (order.type) {
    case "remove":
      return standings.every(({ entrant }) => entrant !== order.entrant);
    case "dismiss":
      return false; // It is obeyed when the race has a new id.
    case "lock":
      return locked === order.locked;
    case "start":
      return round >= order.round;
    case "stop":
      return order.last ? phase === "over" : round > order.round || phase !== "racing";
  }
}

function isShownBy(game: Game, move: Exclude<Move, Order>) {
  if (move.type === "leave") return game.match.over && !game.race;
  if (game.twin === move.game) return false; // The other game's own state comes with this one.
  if (game.game !== move.game) return true;
  switch (move.type) {
    case "secret":
      return game.phase !== "setting" || game.commitment !== undefined;
    case "ready":
      return isReady(game);
    case "guess":
      return game.phase === "over" || game.rows.length >= move.turn;
    case "resign":
      return game.phase === "over";
  }
}

export function answers(reply: Reply, move: Move) {
  if (reply.type === "error") return reply.id === move.id && !isWorthRetrying(reply);
  if (reply.type === "marked")
    return move.type === "guess" && reply.game === move.game && reply.turn === move.turn;
  if ("race" in move) return reply.type === "race" && isObeyed(move, reply);
  if (reply.type === "race") return move.type === "leave" && !reply.you?.connected && !reply.hosting;
  return isGame(reply) && isShownBy(reply, move);
}
