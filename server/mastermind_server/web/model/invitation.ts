// Works out what a link asks for, and which seats suit it.

import type { Seat } from "../storage/seats";
import { other } from "./game";
import type { Greeting, OpenSeat, Play } from "./protocol";

export interface ToMatch {
  role: Play["role"];
  room?: string;
}

export interface ToRace {
  role: "racer" | "screen";
  room?: string;
}

export type Invitation = ToMatch | ToRace;

const INVITED_ROLES = ["setter", "breaker", "both"] as const;

export function invitationIn(query: URLSearchParams): Invitation | null {
  const room = query.get("room")?.trim() || undefined;
  if (query.has("race"))
    return { role: query.has("screen") ? "screen" : "racer", room: query.get("race")?.trim() || room };
  if (!room && !query.has("role")) return null;
  return { role: INVITED_ROLES.find((role) => role === query.get("role")) ?? "any", room };
}

export const isToRace = (invitation: Invitation): invitation is ToRace =>
  invitation.role === "racer" || invitation.role === "screen";

export const isAgainstComputer = (request: Greeting) =>
  request.type === "play" && request.opponent === "computer";

export const opposite = (role: Play["role"]) =>
  role === "setter" || role === "breaker" ? other(role) : role;

/** Returns whom the invited player would meet. A link that names no role leads to whoever is waiting. */
export function hostOf({ role }: ToMatch, waiting: OpenSeat[]) {
  const takesAnySide = (seat: OpenSeat) => seat.role === "any" && role !== "both";
  return waiting.find((seat) => role === "any" || seat.role === opposite(role) || takesAnySide(seat));
}

/**
 * Returns a key that is equal for words which the server takes for the same.
 * @param word a room or a name
 */
export function comparable(word = "") {
  return word
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[‘’‚‛ʼ`´′]/g, "'")
    .normalize("NFKC")
    .toUpperCase() // which makes ß and ss alike, and ı and i
    .toLowerCase()
    .replaceAll("i\u0307", "i")
    .replace(/[“”„‟]/g, '"')
    .replace(/[‐‑‒–—―−]/g, "-")
    .replace(/\s+/g, " ")
    .trim();
}

export const sameWord = (one: string | undefined, another: string | undefined) =>
  comparable(one) === comparable(another);

function suits({ request, seated, out }: Seat, { role, room }: Invitation) {
  if (request.type === "enter") return role === (request.playing ? "racer" : "screen");
  if (request.type !== "play" || role === "racer" || role === "screen") return false;
  const isInMatch = seated && !out && !request.opponent;
  // A room's word names one table, but in the public room only the role tells invitations apart.
  return isInMatch && (room !== undefined || request.role === role);
}

/**
 * Returns the seat, if any, that an invitation leads back to, whether it came by a link or a button.
 * A wait is no such seat, so it never hides an invitation, and a second tab can be its opponent.
 * @param seats the likeliest first
 */
export function seatFor(invitation: Invitation, seats: Seat[]) {
  return seats.find(
    (seat) => !seat.missing && sameWord(seat.request.room, invitation.room) && suits(seat, invitation),
  );
}
