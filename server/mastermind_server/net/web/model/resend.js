// A move is sent again after each drop, until something answers it.

import { isReady } from "./game.js";

/** @import {Move, Reply} from "./protocol.js" */

export const WORTH_RETRYING = ["storage", "too_fast"];

/** @param {Reply} reply @param {Move & {id: number}} move */
export function answers(reply, move) {
  if (reply.type === "error") return reply.id === move.id && !WORTH_RETRYING.includes(reply.code);
  if (reply.type === "marked")
    return move.type === "guess" && reply.game === move.game && reply.turn === move.turn;
  if (reply.type !== "state" && reply.type !== "over") return false;
  if (move.type === "leave") return reply.match.over;
  if (reply.game !== move.game) return true;
  if (move.type === "secret") return reply.phase !== "setting";
  if (move.type === "ready") return isReady(reply);
  return reply.phase === "over" || (move.type === "guess" && reply.rows.length >= move.turn);
}
