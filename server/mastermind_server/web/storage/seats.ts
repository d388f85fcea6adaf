// Stores the seats that this browser holds. Each has a key of its own, so tabs never overwrite each other.

import type { Pencil } from "../model/draft";
import { isAgainstComputer } from "../model/invitation";
import type { Attempt, Enter, Move, Opening, Play, Race, Rules, Watch } from "../model/protocol";
import type { Choices } from "../model/rules";
import { HOUR, recall, recallAll, remember } from "./browser";
import { CHALLENGE_LIFE } from "./challenges";

export interface Seat {
  request: Play | Enter | Attempt;
  seated?: boolean;
  server?: string; // its id, which earlier releases did not store
  seen?: number; // when it was last used
  progress?: GameProgress;
  unsent?: Move[]; // guesses and a resignation that the server has not answered
  leaving?: boolean; // given up, though the server has yet to hear of it
  missing?: boolean; // unknown to the server, which may have been started with another store
  /** A place in a race or a challenge is remembered, so that coming back gives no second try. */
  out?: "left" | "removed" | "dismissed" | "finished";

  // In a race
  name?: string; // as the race has it
  race?: Pick<Race, "phase" | "round" | "rounds">;
  result?: string; // the place and points that this device last heard of
  terms?: Choices; // that the host has chosen, to be sent with the start

  // At a challenge
  challenge?: string;
  date?: string; // of a daily code
  scoresUntil?: number; // 0 when the server has said that it is too late
}

/** What the start screen says of a game, and what only this device knows of it. */
export interface GameProgress {
  game: string;
  opponent: string;
  rules: Rules;
  preset?: string;
  number?: number; // of the game in its match
  guesses: number;
  ends?: number; // when its clock runs out
  row?: string[];
  pencil: Pencil;
  hinted?: boolean;
  advice?: string[];
}

/** What a tab is there for. Only a seat outlasts the tab. */
export type Place = Seat | { request: Watch | Opening };

const SEAT_REQUESTS = ["play", "enter", "attempt"];

const PLACE_REQUESTS = [...SEAT_REQUESTS, "watch", "challenge"];

export function isSeat(place: Place | null): place is Seat {
  return place !== null && SEAT_REQUESTS.includes(place.request.type);
}

/** Each tab is its own player, so its place is in sessionStorage. */
export function ownPlace() {
  const place = recall<Place>("seat", "tab");
  return place && PLACE_REQUESTS.includes(place.request?.type) ? place : null;
}

export const saveOwnPlace = (place: Place | null) => remember("seat", place, "tab");

export const saveSeat = (seat: Seat) => remember(`seat:${seat.request.token}`, seat);

export const savedSeat = (token: string) => recall<Seat>(`seat:${token}`);

export const forgetSeat = (seat: Seat) => remember(`seat:${seat.request.token}`, null);

/** Says whether it is a game against the computer in which nothing has happened, so that it need not be kept. */
export const isUntouched = ({ request, progress, unsent }: Seat) =>
  isAgainstComputer(request) && progress?.number === 1 && !progress.guesses && !unsent?.length;

/** Brings what earlier releases kept into today's form. */
export function upgradeSeats() {
  // The first release kept a seat only in its tab.
  const own = ownPlace();
  if (isSeat(own) && !own.seen) saveSeat({ ...own, seen: Date.now() });

  // The second kept one race that had been left, under a key of its own.
  const left = recall<Enter>("left");
  if (left?.token && !recall(`seat:${left.token}`))
    saveSeat({ request: left, seated: true, seen: Date.now(), out: "left" });
  remember("left", null);
}

/** Ranks a seat by how likely it is to be wanted, from 0 for a game in play. */
function rankOf({ seated, missing, out, race }: Seat) {
  if (missing || out === "removed" || out === "dismissed") return 3;
  if (race?.phase === "over") return 2;
  return seated ? 0 : 1;
}

export const latestFirst = (a: { seen?: number }, b: { seen?: number }) => (b.seen ?? 0) - (a.seen ?? 0);

const SEATS_KEPT = 500;

/** Returns for how long after it was last used a seat is offered. The server keeps a match for ever. */
function lifeOf(seat: Seat) {
  if (seat.request.type === "enter") return 2 * HOUR;
  if (seat.request.type === "attempt") return CHALLENGE_LIFE;
  return seat.seated && !isUntouched(seat) ? Number.POSITIVE_INFINITY : HOUR;
}

/**
 * Returns the saved seats: games in play first, and then the most recent.
 * This device's clock may be wrong, so age only hides a seat. It is deleted when there are too many.
 */
export function savedSeats() {
  const seats = recallAll<Seat>("seat:")
    .filter((seat) => seat.request?.token)
    .sort(latestFirst);
  const isStale = (seat: Seat) => Date.now() - (seat.seen ?? 0) > lifeOf(seat);
  seats.slice(SEATS_KEPT).filter(isStale).forEach(forgetSeat);
  return seats.filter((seat) => !isStale(seat)).sort((a, b) => rankOf(a) - rankOf(b));
}
