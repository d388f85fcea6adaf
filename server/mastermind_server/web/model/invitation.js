// What a link asks for, and which seats suit it.

import { other, ROLES } from "./game.js";

/**
 * @import {Enter, OpenSeat, Play, Role, Watch} from "./protocol.js"
 * @typedef {{role: Role | "any", room?: string}} ToMatch
 * @typedef {{role: "racer" | "screen", room?: string}} ToRace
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

/** @param {Play | Enter | Watch} request */
export const isAgainstComputer = (request) => request.type === "play" && request.opponent === "computer";

/** @param {Role | "any"} role */
export const opposite = (role) => (role === "any" ? role : other(role));

/**
 * Whom the invited player would meet.
 * @param {ToMatch} invitation
 * @param {OpenSeat[]} waiting
 */
export const hostOf = ({ role }, waiting) => waiting.find((seat) => role === "any" || seat.role !== role);

/** @param {string} room */
const roomKey = (room = "") => room.normalize("NFKC").trim().toLowerCase();

/** @param {string | undefined} one @param {string | undefined} another */
export const sameRoom = (one, another) => roomKey(one) === roomKey(another);

/**
 * The seat, if any, that this browser already has in the game that an invitation is for.
 * A host who is still waiting has none there, so a second tab can be their opponent.
 * @template {{request: Play | Enter, seated?: boolean}} Seat
 * @param {Invitation} invitation @param {Seat[]} seats
 */
export function seatFor(invitation, seats) {
  const { role, room } = invitation;
  const inRoom = seats.filter(({ request }) => !isAgainstComputer(request) && sameRoom(request.room, room));
  if (isToRace(invitation))
    return inRoom.find(({ request }) => request.type === "enter" && request.playing === (role === "racer"));
  return (
    inRoom.find(
      ({ request, seated }) => request.type === "play" && request.role === role && (seated || role !== "any"),
    ) ?? inRoom.find(({ request, seated }) => request.type === "play" && seated && room)
  );
}
