// Stores what this browser keeps. Each seat and each game has a key of its own, so tabs never overwrite each
// other.

import { isAgainstComputer } from "../model/invitation.js";

/**
 * @import {Pencil} from "../model/draft.js"
 * @import {Played} from "../model/history.js"
 * @import {Attempt, Enter, Move, Opening, Play, Race, Rules, Watch} from "../model/protocol.js"
 * @import {Choices} from "../model/rules.js"
 * @typedef {object} Seat
 * @property {Play | Enter | Attempt} request
 * @property {boolean} [seated]
 * @property {number} [seen] when it was last used
 * @property {{game: string, opponent: string, rules: Rules, preset?: string, guesses: number, number?: number,
 *   row?: string[], pencil: Pencil, hinted?: boolean, advice?: string[], ends?: number}} [progress]
 * @property {string} [name] as the race has it
 * @property {Pick<Race, "phase" | "round" | "rounds">} [race]
 * @property {Choices} [terms] that the host has chosen, to be sent with the start
 * @property {Move[]} [unsent] guesses and a resignation that the server has not answered
 * @property {boolean} [leaving] given up, though the server has yet to hear of it
 * @property {string} [challenge] the id of the one that is attempted
 * @property {string} [date] of a daily code
 * @property {"left" | "removed" | "finished"} [out] A place in a race or a challenge is remembered, so that
 *   coming back gives no second try.
 * @property {boolean} [missing] unknown to the server, which may have been started with another store
 * @typedef {Seat | {request: Watch | Opening}} Place
 * @typedef {{challenge: string, token: string, room?: string, seen: number}} Opened
 */

const HOUR = 3600_000;
const SEAT_LIFE = 30 * 24 * HOUR;
const CHALLENGE_LIFE = 60 * 24 * HOUR; // twice as long as one can be open
const RACE_SEAT_LIFE = 2 * HOUR;
const GAMES_KEPT = 1000;

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {string} key @param {Area} area */
export function recall(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Writes a value, or removes the key for null. Returns false if storage is off or full.
 * @param {string} key
 * @param {unknown} value
 * @param {Area} area
 */
export function remember(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} prefix */
function recallAll(prefix) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .map((key) => recall(key));
  } catch {
    return [];
  }
}

/** @param {Place | null} place @returns {place is Seat} */
export const isSeat = (place) => ["play", "enter", "attempt"].includes(place?.request.type ?? "");

/**
 * Each tab is its own player, so its place is in sessionStorage.
 * @returns {Place | null}
 */
export function ownPlace() {
  const place = recall("seat", "sessionStorage");
  return ["play", "enter", "attempt", "watch", "challenge"].includes(place?.request?.type) ? place : null;
}

/** @param {Place | null} place */
export const saveOwnPlace = (place) => remember("seat", place, "sessionStorage");

/** @param {Seat} seat */
export const saveSeat = (seat) => remember(`seat:${seat.request.token}`, seat);

/** @param {Seat} seat */
export const forgetSeat = (seat) => remember(`seat:${seat.request.token}`, null);

/**
 * Says whether it is a game against the computer in which nothing has happened, so that it need not be kept.
 * @param {Seat} seat
 */
export const isUntouched = ({ request, progress, unsent }) =>
  isAgainstComputer(request) && progress?.number === 1 && !progress.guesses && !unsent?.length;

/** Brings what earlier releases kept into today's form. */
export function upgrade() {
  const [own, left] = [ownPlace(), recall("left")];
  if (isSeat(own) && !own.seen) saveSeat({ ...own, seen: Date.now() }); // it was kept only in its tab
  if (left?.token && !recall(`seat:${left.token}`))
    saveSeat({ request: left, seated: true, seen: Date.now(), out: "left" });
  remember("left", null);
}

/**
 * Returns the saved seats: games in play first, and then the most recent.
 * @returns {Seat[]}
 */
export function savedSeats() {
  /** @type {Seat[]} */
  const seats = recallAll("seat:").filter((seat) => seat?.request?.token);
  const life = (/** @type {Seat} */ seat) =>
    ({
      enter: RACE_SEAT_LIFE,
      attempt: CHALLENGE_LIFE,
      play: seat.seated && !isUntouched(seat) ? SEAT_LIFE : HOUR,
    })[seat.request.type];
  const stale = seats.filter((seat) => Date.now() - (seat.seen ?? 0) > life(seat));
  stale.forEach(forgetSeat);
  const rank = (/** @type {Seat} */ { seated, missing, out, race }) =>
    missing || out === "removed" ? 3 : race?.phase === "over" ? 2 : seated ? 0 : 1;
  return seats
    .filter((seat) => !stale.includes(seat))
    .sort((a, b) => rank(a) - rank(b) || (b.seen ?? 0) - (a.seen ?? 0));
}

/** @param {Opened} opened */
export const saveOpened = (opened) => remember(`opened:${opened.challenge}`, opened);

/** @param {string | undefined} challenge @returns {Opened | null} */
export const opened = (challenge) => recall(`opened:${challenge}`);

/**
 * Returns the challenges that this browser has opened lately, the latest first.
 * @returns {Opened[]}
 */
export function allOpened() {
  const all = recallAll("opened:").filter((each) => each?.token);
  const stale = all.filter(({ seen }) => Date.now() - seen > CHALLENGE_LIFE);
  for (const { challenge } of stale) remember(`opened:${challenge}`, null);
  return all.filter((each) => !stale.includes(each)).sort((a, b) => b.seen - a.seen);
}

/** @param {Played} played */
const gameKey = ({ game, role }) => `game:${game}:${role}`;

/**
 * Returns the finished games, oldest first.
 * @returns {Played[]}
 */
export function savedGames() {
  return recallAll("game:")
    .filter((played) => played?.version === 1 && played.rules && played.rows)
    .sort((a, b) => a.ended - b.ended);
}

/**
 * Saving a game again keeps its place in the order.
 * @param {Played} played
 */
export function saveGame(played) {
  const earlier = recall(gameKey(played));
  remember(gameKey(played), { ...earlier, ...played, ended: earlier?.ended ?? played.ended });
  const games = savedGames();
  for (const old of games.splice(0, games.length - GAMES_KEPT)) remember(gameKey(old), null);
  return games;
}
