// Works out what follows from a `standings` message, and words it.

import { ordinal } from "./race.js";
import { count } from "./words.js";

/** @import {ChallengeLine, Game, Ranked, Rules, Standings, Target} from "./protocol.js" */

export const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** @param {URLSearchParams} query @returns {Target | null} */
export function targetIn(query) {
  const challenge = query.get("challenge")?.trim().toLowerCase();
  if (challenge) return { challenge };
  const room = query.get("daily")?.trim() || query.get("room")?.trim() || undefined;
  return query.has("daily") ? { daily: true, room } : null;
}

/** @param {Target} target */
export const fieldsOf = ({ challenge, room }) => (challenge ? { challenge } : { daily: room ?? "" });

/**
 * Words the server's date, whatever this device's time zone.
 * @param {string} date
 */
export function dayText(date) {
  const day = new Date(date);
  return `${WEEKDAYS.at(day.getUTCDay() - 1)?.slice(0, 3)} ${day.getUTCDate()} ${MONTHS[day.getUTCMonth()]}`;
}

/** @param {Standings} standings */
export function titleOf({ date, open, by }) {
  if (!date) return `${by}’s challenge`;
  return open ? `Today’s code, ${dayText(date)}` : `The code of ${dayText(date)}`;
}

/** @param {number} seconds */
export function timeLeft(seconds) {
  const minutes = Math.max(1, Math.round(seconds / 60));
  if (minutes < 90) return count(minutes, "minute");
  return minutes < 48 * 60
    ? count(Math.round(minutes / 60), "hour")
    : count(Math.round(minutes / 1440), "day");
}

/**
 * Says how many have played, and how long there is left.
 * @param {Standings} standings
 */
export function statusOf({ players, finished, seconds_left, date }) {
  const guessing = players - finished;
  const played = `${count(players, "player")}${guessing ? `, ${guessing.toLocaleString("en")} still guessing` : ""}.`;
  if (seconds_left === undefined) return `${played} It has closed.`;
  const what = date ? "The next code comes" : "It closes";
  return `${players ? played : "Nobody has tried it yet."} ${what} in ${timeLeft(seconds_left)}.`;
}

/** @param {ChallengeLine} line */
function outcomeOf({ status, marks, points }) {
  const guesses = count(marks.length, "guess");
  if (status !== "broken")
    return status === "guessing" ? `is still guessing, after ${guesses}` : "did not break it";
  return `broke it in ${guesses}: ${points ? count(points, "point") : "too late for points"}`;
}

/**
 * Says how someone did, by name, since several people may share a device.
 * @param {ChallengeLine} line
 * @param {Standings} standings
 */
export function resultOf(line, { players }) {
  const place = line.place ? `, ${ordinal(line.place)} of ${players.toLocaleString("en")}` : "";
  return `${line.name} ${outcomeOf(line)}${place}.`;
}

/**
 * Returns a few lines to paste into a chat. They hold no code, and their signs differ by shape.
 * @param {Standings} standings
 * @param {ChallengeLine} line
 * @param {string} link
 */
export function sharedResult(standings, line, link) {
  const what = standings.date ? `the code of ${dayText(standings.date)}` : titleOf(standings);
  const rows = line.marks.map(([exact, misplaced]) =>
    `${"●".repeat(exact)}${"○".repeat(misplaced)}`.padEnd(standings.rules.pegs, "·"),
  );
  return [`Mastermind, ${what}`, `${line.name} ${outcomeOf(line)}`, ...rows, link].join("\n");
}

/** @param {Standings} standings */
export function lastWinner({ last_week, open }) {
  const best = last_week?.lines.filter(({ place }) => place === 1) ?? [];
  if (!best.length || !open) return "";
  const names = best.length < 4 ? best.map(({ name }) => name).join(" and ") : `${best.length} players`;
  return `${names} won last week, with ${count(best[0].points, "point")}.`;
}

/**
 * Returns the leaders, and then the listener if they are not among them.
 * @template {Ranked} Line
 * @param {{lines: Line[], you?: Line}} table
 * @param {number} most
 */
export function withYou({ lines, you }, most) {
  const leaders = lines.slice(0, most);
  return you && !leaders.some(({ name }) => name === you.name) ? [...leaders, you] : leaders;
}

/** @param {ChallengeLine} line */
export const rowsOf = ({ codes = [], marks }) =>
  codes.map((code, turn) => ({ code, exact: marks[turn][0], misplaced: marks[turn][1] }));

/**
 * Returns a game that no server has, on whose board a challenge's code is chosen.
 * @param {Rules} rules
 * @returns {Game}
 */
export function blankGame(rules) {
  const player = { name: "", score: 0, connected: true, ready: false };
  const [players, match] = [
    { setter: player, breaker: player },
    { number: 1, games: 1, over: false },
  ];
  return { type: "state", game: "", phase: "setting", role: "setter", rules, rows: [], players, match };
}
