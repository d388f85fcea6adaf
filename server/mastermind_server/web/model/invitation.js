// Works out what a link asks for, and which seats suit it.

import { other, ROLES } from "./game.js";

/**
 * @import {Attempt, Enter, Greeting, OpenSeat, Play, Role} from "./protocol.js"
 * @typedef {{role: Role | "any", room?: string}} ToMatch
 * @typedef {{role: "racer" | "screen", room?: string, newcomer?: boolean}} ToRace
 *   A newcomer has said that this browser's place in the race is someone else's.
 * @typedef {ToMatch | ToRace} Invitation
 */

/** @param {URLSearchParams} query @returns {Invitation | null} */
export function invitationIn(query) {
  const room = query.get("room")?.trim() || undefined;
  if (query.has("race"))
    return { role: query.has("screen") ? "screen" : "racer", room: query.get("race")?.trim() || room };
  if (!room && !query.has("role")) return null;
  return { role: ROLES.find((role) => role === query.get("role")) ?? "any", room };
}

/** @param {Invitation} invitation @returns {invitation is ToRace} */
export const isToRace = (invitation) => invitation.role === "racer" || invitation.role === "screen";

/** @param {Greeting} request */
export const isAgainstComputer = (request) => request.type === "play" && request.opponent === "computer";

/** @param {Role | "any"} role */
export const opposite = (role) => (role === "any" ? role : other(role));

/**
 * Returns whom the invited player would meet.
 * @param {ToMatch} invitation
 * @param {OpenSeat[]} waiting
 */
export const hostOf = ({ role }, waiting) => waiting.find((seat) => role === "any" || seat.role !== role);

/** @param {string} word a room or a name */
const folded = (word = "") => word.normalize("NFKC").trim().toLowerCase();

/** @param {string | undefined} one @param {string | undefined} another */
export const sameWord = (one, another) => folded(one) === folded(another);

/**
 * Returns the seat, if any, that an invitation leads back to, whether it came by a link or a button.
 * A wait is no such seat, so it never hides an invitation, and a second tab can be its opponent.
 * @template {{request: Play | Enter | Attempt, seated?: boolean, missing?: boolean, out?: string}} Seat
 * @param {Invitation} invitation
 * @param {Seat[]} seats the likeliest first
 */
export function seatFor(invitation, seats) {
  const { role, room } = invitation;
  const fits = (/** @type {Seat} */ { request, seated, out }) =>
    request.type === "enter"
      ? role === (request.playing ? "racer" : "screen")
      : request.type === "play" &&
        !isToRace(invitation) &&
        seated &&
        !out &&
        !request.opponent &&
        (room || request.role === role);
  return seats.find((seat) => !seat.missing && sameWord(seat.request.room, room) && fits(seat));
}
