// What a link asks for, and which seats suit it.

import { other, ROLES } from "./game.js";

/**
 * @import {OpenSeat, Play, Role} from "./protocol.js"
 * @typedef {{role: Role | "any", room?: string}} Invitation
 */

/** @param {URLSearchParams} query @returns {Invitation | null} */
export function invitationIn(query) {
  const room = query.get("room")?.trim() || undefined;
  if (!room && !query.has("role")) return null;
  return { role: ROLES.find((role) => role === query.get("role")) ?? "any", room };
}

/** @param {Role | "any"} role */
export const opposite = (role) => (role === "any" ? role : other(role));

/**
 * The query of a link to whoever made this request.
 * @param {Play} request
 */
export const invitationQuery = ({ role, room }) =>
  `?${new URLSearchParams({ role: opposite(role), ...(room && { room }) })}`;

/**
 * Whom the invited player would meet.
 * @param {Invitation} invitation
 * @param {OpenSeat[]} waiting
 */
export const hostOf = ({ role }, waiting) => waiting.find((seat) => role === "any" || seat.role !== role);

/** @param {string} room */
const roomKey = (room = "") => room.normalize("NFKC").trim().toLowerCase();

/**
 * The seat, if any, that this browser already has in the game that an invitation is for.
 * A host who is still waiting has none there, so a second tab can be their opponent.
 * @template {{request: Play, seated?: boolean}} Seat
 * @param {Invitation} invitation @param {Seat[]} seats
 */
export function seatFor({ role, room }, seats) {
  const inRoom = seats.filter(({ request }) => !request.opponent && roomKey(request.room) === roomKey(room));
  return (
    inRoom.find(({ request, seated }) => request.role === role && (seated || role !== "any")) ??
    inRoom.find(({ seated }) => seated && room)
  );
}
