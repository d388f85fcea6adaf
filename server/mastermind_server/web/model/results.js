// What is said when a game is over: who won and why, and then the figures.

import { ROLES, winner } from "./game.js";
import { count, nameOf, spelled } from "./words.js";

/**
 * @import {Game, Role} from "./protocol.js"
 * @import {Par} from "./review.js"
 */

/** @type {Record<string, string>} */
const FORFEITS = { resigned: "resigned", timeout: "ran out of time", abandoned: "abandoned the game" };

/**
 * Points decide only where both players set. The server's computer never lets the other one.
 * @param {Game} game
 */
export function hasPoints({ match, players }) {
  return match.games > 1 && !(players.setter.name === "Computer" && players.breaker.score === 0);
}

/** @param {Game} game @param {(code: string) => string} spell */
export function result(game, spell = String) {
  const { match } = game;
  const victor = match.over && match.games > 1 ? match.winner : winner(game);
  const why = [howItEnded(game)];
  if (match.games > 1 && match.forfeited_by)
    why.push(`${nameOf(game, match.forfeited_by)} left, which forfeits the match.`);
  return {
    headline: headline(game, victor),
    why,
    secret: game.secret ? `The secret was ${spell(game.secret)}.` : null,
    score: hasPoints(game) && !match.forfeited_by ? score(game) : null,
    congratulate: victor === game.role,
  };
}

/**
 * As it would be read aloud.
 * @param {Game} game
 */
export function resultInFull(game) {
  const { headline, why, secret, score } = result(game, spelled);
  return [headline, ...why, secret, score].filter(Boolean).join(" ");
}

/** @param {Game} game @param {Role | undefined} victor */
function headline(game, victor) {
  const { over, number, games } = game.match;
  if (!over) return `Game ${number} of ${games} is over.`;
  const what = games > 1 ? " the match" : "";
  if (!victor) return what ? "The match is a draw." : "Nobody wins.";
  return victor === game.role ? `You win${what}!` : `${nameOf(game, victor)} wins${what}.`;
}

/** @param {Game} game */
function howItEnded(game) {
  const { outcome = "", forfeited_by, rows } = game;
  const breaker = nameOf(game, "breaker");
  if (outcome === "broken") return `${breaker} broke the code in ${count(rows.length, "guess")}.`;
  if (outcome === "unbroken") return `${breaker} ran out of turns.`;
  if (forfeited_by) return `${nameOf(game, forfeited_by)} ${FORFEITS[outcome] ?? "forfeited"}.`;
  return `The game is over (${outcome}).`;
}

/** @param {Game} game */
function score(game) {
  const { players } = game;
  const alike = players.setter.name.toLowerCase() === players.breaker.name.toLowerCase();
  const name = (/** @type {Role} */ role) =>
    role === game.role && !alike ? players[role].name : nameOf(game, role);
  return `Score: ${ROLES.map((role) => `${name(role)} ${players[role].score}`).join(", ")}.`;
}

/** @param {Game} game @param {Par} par */
export function parText({ outcome, rows }, { par, par_proven }) {
  const value = `${par_proven ? "" : "about "}${par.toFixed(2)}`;
  if (outcome !== "broken") return `Par is ${value} guesses.`;
  const gap = Math.abs(rows.length - par).toFixed(2);
  const how = gap === "0.00" ? "level with" : `${gap} ${rows.length < par ? "under" : "over"}`;
  return `That is ${how} par (${value}).`;
}

/**
 * Empty for a first match, whose result says it all.
 * @param {{won: number, lost: number, drawn: number}} tally
 * @param {string} opponent
 */
export function tallyText({ won, lost, drawn }, opponent) {
  if (won + lost + drawn < 2) return "";
  return `Matches so far: you ${won}, ${opponent} ${lost}${drawn ? `, ${drawn} drawn` : ""}.`;
}
