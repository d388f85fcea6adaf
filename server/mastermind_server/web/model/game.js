// Works out what follows from a `state` message.

/** @import {Game, Guess, Marked, Move, Role} from "./protocol.js" */

/** @type {Role[]} */
export const ROLES = ["setter", "breaker"];

/** @param {string} role @returns {Role} */
export const other = (role) => (role === "setter" ? "breaker" : "setter");

/**
 * Returns whose move it is.
 * @param {Game} game
 * @returns {Role | null}
 */
export const mover = ({ phase }) => (phase === "over" ? null : phase === "setting" ? "setter" : "breaker");

/** @param {Game} game @returns {Role | undefined} */
export function winner({ forfeited_by, outcome }) {
  if (forfeited_by) return other(forfeited_by);
  if (outcome === "broken") return "breaker";
  return outcome === "unbroken" ? "setter" : undefined;
}

/** @param {Game} game */
export const isReady = ({ role, players }) => role !== "spectator" && players[role].ready;

/**
 * Says whether the seat is still needed, as it is while a rematch or a new race can start at any moment.
 * @param {Game} game
 */
export const needsSeat = (game) =>
  game.role !== "spectator" && (!game.match.over || isReady(game) || Boolean(game.race));

/**
 * Says whether there is nothing more to watch, unless someone comes back.
 * @param {{players: Game["players"]}} game
 */
export const isDeserted = ({ players }) =>
  ROLES.every((role) => players[role].computer || !players[role].connected);

/** @param {Move[]} unanswered @returns {Guess[]} */
export const unmarked = (unanswered) => unanswered.filter((move) => move.type === "guess");

/**
 * Says whether there is a row to fill. A breaker may type ahead of the marks.
 * @param {Game} game
 * @param {Move[]} unanswered
 */
export function isDrafting(game, unanswered) {
  const guesses = unmarked(unanswered).length;
  return (
    game.role === mover(game) &&
    guesses === unanswered.length &&
    game.rows.length + guesses < game.rules.turns
  );
}

/**
 * Returns the game unchanged, unless these are the marks of its next row.
 * @param {Game} game
 * @param {Marked} marked
 */
export function withRow(game, { game: id, turn, code, exact, misplaced }) {
  if (id !== game.game || turn !== game.rows.length + 1) return game;
  return { ...game, rows: [...game.rows, { code, exact, misplaced }] };
}
