// Works out what follows from a `standings` message, and words it.

import { marked, sameMarks } from "./fitting";
import type { ChallengeLine, Game, Line, Row, Rules, Standings, Target } from "./protocol";
import { count, ordinal, roomText } from "./words";

export const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

export function targetIn(query: URLSearchParams): Target | null {
  const challenge = query.get("challenge")?.trim().toLowerCase();
  if (challenge) return { challenge };
  const room = query.get("daily")?.trim() || query.get("room")?.trim() || undefined;
  const date = query.get("date")?.trim() || undefined;
  return query.has("daily") ? { daily: true, room, date } : null;
}

export function fieldsOf({ challenge, room = "", date }: Target): Record<string, string> {
  if (challenge) return { challenge };
  return date ? { daily: room, date } : { daily: room };
}

/** Says whether a link's date is a day of the calendar, and is written in full. */
export const isDate = (text: string) => new Date(text).toJSON()?.slice(0, 10) === text;

export function dayAfter(date: string, days: number) {
  const day = new Date(date);
  day.setUTCDate(day.getUTCDate() + days);
  return day.toISOString().slice(0, 10);
}

/** Words the server's date, whatever this device's time zone. */
export function dayText(date: string) {
  const day = new Date(date);
  const weekday = WEEKDAYS[(day.getUTCDay() + 6) % 7]; // JavaScript's week begins on Sunday.
  return `${weekday.slice(0, 3)} ${day.getUTCDate()} ${MONTHS[day.getUTCMonth()]}`;
}

export function titleOf({ date, open, by, room }: Standings) {
  if (!date) return `${by}’s challenge`;
  return `${open ? "Today’s code," : "The code of"} ${dayText(date)}${roomText(room)}`;
}

export function timeLeft(seconds: number) {
  const minutes = Math.max(1, Math.round(seconds / 60));
  const hours = minutes / 60;
  if (minutes < 90) return count(minutes, "minute");
  return hours < 48 ? count(Math.round(hours), "hour") : count(Math.round(hours / 24), "day");
}

/** Once a code has settled, nobody can score with it, and anyone may see it. */
export const hasSettled = ({ settles_in }: Standings) => settles_in === undefined;

/** Says how many have played, and how long there is left. */
export function statusOf(standings: Standings) {
  const { players, finished, seconds_left, date } = standings;
  // Once it has settled, a try that is unfinished changes nothing.
  const guessing = hasSettled(standings) ? 0 : players - finished;
  const stillGuessing = guessing ? `, ${guessing.toLocaleString("en")} still guessing` : "";
  const played = `${count(players, "player")}${stillGuessing}.`;
  if (seconds_left === undefined) return `${played} It has closed.`;
  const what = date ? "The next code comes" : "It closes";
  return `${players ? played : "Nobody has tried it yet."} ${what} in ${timeLeft(seconds_left)}.`;
}

function outcomeOf({ status, guesses, points }: ChallengeLine) {
  const made = count(guesses, "guess");
  if (status === "guessing") return `is still guessing, after ${made}`;
  if (status !== "broken") return "did not break it";
  return `broke it in ${made}: ${points ? count(points, "point") : "too late for points"}`;
}

export const afterText = ({ after }: ChallengeLine) => (after ? `after ${after}, on one device` : "");

const TIME = new Intl.DateTimeFormat("en", { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

const ONE_DAY = 24 * 3600; // seconds

/** Tells someone who did not break a code why they cannot see it, and when they will. Times are in milliseconds. */
export function hiddenSecretText(shownAt: number | undefined, now: number) {
  const reason = "The secret stays hidden while others can still play.";
  if (shownAt === undefined || shownAt < now) return reason;
  const seconds = (shownAt - now) / 1000;
  const nearestMinute = Math.round(shownAt / 60_000) * 60_000;
  const isToday = new Date(nearestMinute).getDate() === new Date(now).getDate();
  const time = `${isToday ? "" : "tomorrow "}at ${TIME.format(nearestMinute)}`;
  const when = seconds < ONE_DAY ? time : `in ${timeLeft(seconds)}`;
  return `${reason} You will see it ${when}.`;
}

/** Says whether the marks that were given are those that the secret earns. */
export function marksCheckText(secret: string, rows: Row[]) {
  const wrong = rows.findIndex((row) => !sameMarks(row, marked(secret, row.code)));
  if (wrong >= 0) return `The server marked guess ${wrong + 1} wrongly for this secret.`;
  return rows.length > 0 ? "Your guesses were marked correctly." : "";
}

/** Says how someone did, by name, since several people may share a device. */
export function resultOf(line: ChallengeLine, standings: Standings) {
  const { players } = standings;
  if (line.status === "guessing" && hasSettled(standings)) return `${line.name} did not finish in time.`;
  const place = line.place ? `, ${ordinal(line.place)} of ${players.toLocaleString("en")}` : "";
  return `${line.name} ${outcomeOf(line)}${place}.`;
}

/** A link to today's code would open another one tomorrow. */
function linkToDay(link: string, date: string | undefined) {
  const query = new URLSearchParams(link.split("?")[1]);
  return date && query.has("daily") && !query.has("date") ? `${link}&date=${date}` : link;
}

/** Returns a few lines to paste into a chat. They hold no code, and their signs differ by shape. */
export function sharedResult(standings: Standings, line: ChallengeLine, link: string) {
  const what = standings.date
    ? `the code of ${dayText(standings.date)}${roomText(standings.room)}`
    : titleOf(standings);
  const rows = line.marks.map(([exact, misplaced]) =>
    `${"●".repeat(exact)}${"○".repeat(misplaced)}`.padEnd(standings.rules.pegs, "·"),
  );
  return [
    `Mastermind, ${what}`,
    `${line.name} ${outcomeOf(line)}`,
    ...rows,
    linkToDay(link, standings.date),
  ].join("\n");
}

export function lastWinner({ last_week, open }: Standings) {
  const best = last_week?.lines.filter(({ place }) => place === 1) ?? [];
  if (!best.length || !open) return "";
  const names = best.length < 4 ? best.map(({ name }) => name).join(" and ") : `${best.length} players`;
  return `${names} won last week, with ${count(best[0].points, "point")}.`;
}

/** Returns the leaders, and then the listener if they are not among them. */
export function withYou<Ranked extends { name: string }>(
  { lines, you }: { lines: Ranked[]; you?: Ranked },
  most: number,
) {
  const leaders = lines.slice(0, most);
  return you && !leaders.some(({ name }) => name === you.name) ? [...leaders, you] : leaders;
}

export function rowsOf({ codes = [], marks }: ChallengeLine | Line): Row[] {
  return codes.map((code, turn) => {
    const [exact, misplaced] = marks[turn];
    return { code, exact, misplaced };
  });
}

/** Returns a game that no server has, on whose board a challenge's code is chosen. */
export function blankGame(rules: Rules): Game {
  const player = { name: "", score: 0, connected: true, ready: false };
  const players = { setter: player, breaker: player };
  const match = { number: 1, games: 1, over: false };
  return { type: "state", game: "", phase: "setting", role: "setter", rules, rows: [], players, match };
}
