// Words the rules, the seats and a game in play.

import { other, ROLES } from "./game.js";
import { COLOURS } from "./rules.js";

/** @import {Game, OpenSeat, Role, Row, Rules, Terms} from "./protocol.js" */

/** @type {Record<string, string>} */
const PRESET_NAMES = {
  classic: "Classic",
  kata: "Colour letters",
  board: "Board game",
  super: "Super",
  bulls: "Bulls and Cows",
};

/** @param {number} n @param {string} one */
export const count = (n, one) =>
  `${n.toLocaleString("en")} ${one}${n === 1 ? "" : one.endsWith("s") || one.endsWith("ch") ? "es" : "s"}`;

/**
 * A message may begin with a peg, which must keep its case.
 * @param {string} text
 */
export const sentence = (text) => `${/^. is /.test(text) ? text[0] : text[0].toUpperCase()}${text.slice(1)}.`;

/** @param {string} code */
export const spelled = (code) => [...code].map((symbol) => COLOURS[symbol] ?? symbol).join(" ");

/** @param {number} seconds */
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {number} seconds */
export const duration = (seconds) => (seconds < 120 || seconds % 60 ? `${seconds} s` : `${seconds / 60} min`);

/** @param {Rules} rules */
export function palette({ symbols }) {
  return symbols.length > 2 && "0123456789".includes(symbols)
    ? `${symbols[0]}-${symbols.at(-1)}`
    : [...symbols].join(" ");
}

/** @param {Rules} rules */
export function rulesText({ pegs, symbols, turns, repeats }) {
  return `${pegs} pegs, ${symbols.length} colours, ${count(turns, "guess")}${repeats ? "" : ", no repeats"}`;
}

/** @param {string} preset */
export const presetName = (preset) => PRESET_NAMES[preset] ?? preset;

/** @param {Rules} rules @param {string | undefined} preset the one that the server says they play as */
export const rulesName = (rules, preset) => (preset ? presetName(preset) : rulesText(rules));

/** @param {number} then @param {number} now both in milliseconds */
export function ago(then, now) {
  const minutes = Math.floor((now - then) / 60_000);
  if (minutes < 2) return "just now";
  if (minutes < 120) return `${minutes} minutes ago`;
  return minutes < 2880 ? `${Math.floor(minutes / 60)} hours ago` : `${Math.floor(minutes / 1440)} days ago`;
}

/**
 * Joins the terms so that a line breaks between them, not inside one.
 * @param {string} text
 */
export const unbroken = (text) => text.replaceAll(" ", "\u00a0");

/** @param {Terms} terms @param {Rules} usual */
export function termsText({ rules, games = 1, clock }, usual) {
  const parts = [rulesText(rules ?? usual)];
  if (games > 1) parts.push(unbroken(`${games} games`));
  if (clock) parts.push(unbroken(`${duration(clock)} a move`));
  return parts.join(" · ");
}

/**
 * Returns the words that follow the terms.
 * @param {string | undefined} room
 */
export const roomText = (room) => (room ? ` · room\u00a0${room}` : "");

/** @param {Row} row @param {number} turn */
export function rowText({ code, exact, misplaced }, turn, noun = "Guess") {
  return `${noun} ${turn}: ${spelled(code)}. ${exact} in the right place, ${misplaced} in a wrong place.`;
}

/** @param {Role | "any"} role of the one who waits */
export function soughtText(role) {
  return { setter: "someone to break the code", breaker: "someone to set a code", any: "an opponent" }[role];
}

/** @param {OpenSeat} seat @param {Role | "any"} role the listener's */
export function otherWaiterText(seat, role) {
  if (seat.role === role && role !== "any")
    return `${seat.name} also wants to ${role === "setter" ? "set" : "break"} a code.`;
  return `${seat.name} is waiting with other rules.`;
}

/** @param {Game} game @param {Role} role */
export const nameOf = ({ players, role: viewer }, role) =>
  role === viewer ? "You" : (players[role].shown_as ?? players[role].name);

/** @param {Game} game one that is not over */
export function statusText(game) {
  const { role, rows, rules } = game;
  if (game.phase === "setting")
    return role === "setter" ? "Choose your secret" : `${nameOf(game, "setter")} is choosing…`;
  const turn = `${Math.min(rows.length + 1, rules.turns)} of ${rules.turns}`;
  return role === "breaker" ? `Your guess ${turn}` : `${nameOf(game, "breaker")}: guess ${turn}`;
}

/**
 * Says who is not connected, and how long they have.
 * @param {Game} game
 * @param {Partial<Record<Role, number>>} grace
 */
export function absenceText(game, grace = {}) {
  const away = ROLES.filter((role) => !game.players[role].connected && game.match.forfeited_by !== role);
  const line = (/** @type {Role} */ role) => {
    const left = grace[role];
    if (game.players[role].left) return `${nameOf(game, role)} has left.`;
    return `${nameOf(game, role)} is away${left === undefined ? "" : `, with ${minutes(left)} to return`}.`;
  };
  return away.map(line).join(" ");
}

/** @param {Game} game */
export function offerText(game) {
  const opponent = other(game.role);
  if (game.role === "spectator" || !game.players[opponent].ready) return "";
  return `${nameOf(game, opponent)} ${game.match.over ? "offers a rematch!" : "is ready."}`;
}
