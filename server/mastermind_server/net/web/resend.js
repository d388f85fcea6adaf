// A move is sent again after each drop, until something answers it.

/** @import {Move, Reply} from "./protocol.js" */

/** @param {Reply} reply @param {Move} move */
export function answers(reply, move) {
  if (reply.type === "marked") return move.type === "guess" && reply.game === move.game && reply.turn === move.turn;
  if (reply.type !== "state" && reply.type !== "over") return false;
  if (move.type === "leave") return reply.match.over;
  if (reply.game !== move.game) return true;
  if (move.type === "secret") return reply.phase !== "setting";
  if (move.type === "ready") return reply.role !== "spectator" && reply.players[reply.role].ready;
  return reply.phase === "over" || (move.type === "guess" && reply.rows.length >= move.turn);
}
