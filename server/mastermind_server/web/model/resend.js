// A move is sent again after each drop, until something answers it.

import { isReady } from "./game.js";

/** @import {Move, Order, Race, Reply} from "./protocol.js" */

export const WORTH_RETRYING = ["storage", "too_fast"];
export const FINAL = ["removed", "unknown_token"]; // even when they answer nothing

/** @param {Race} race @param {Order} order */
function obeyed({ race, round, phase, standings, locked }, order) {
  if (race !== order.race) return true;
  if (order.type === "remove") return standings.every(({ entrant }) => entrant !== order.entrant);
  if (order.type === "lock") return Boolean(locked) === order.locked;
  if (order.last) return phase === "over";
  return order.type === "start" ? round >= order.round : round > order.round || phase !== "racing";
}

/** @param {Reply} reply @param {Move & {id: number}} move */
export function answers(reply, move) {
  if (reply.type === "error") return reply.id === move.id && !WORTH_RETRYING.includes(reply.code);
  if (reply.type === "marked")
    return move.type === "guess" && reply.game === move.game && reply.turn === move.turn;
  if ("race" in move) return reply.type === "race" && obeyed(reply, move);
  if (reply.type === "race") return move.type === "leave" && !reply.you?.connected && !reply.hosting;
  if (reply.type !== "state" && reply.type !== "over") return false;
  if (move.type === "leave") return reply.match.over && !reply.race;
  if (reply.game !== move.game) return true;
  if (move.type === "secret") return reply.phase !== "setting";
  if (move.type === "ready") return isReady(reply);
  return reply.phase === "over" || (move.type === "guess" && reply.rows.length >= move.turn);
}
