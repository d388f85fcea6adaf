// Finished games, and what they add up to.

import { other, winner } from "./game.js";
import { rulesKey } from "./rules.js";

/**
 * @import {Game, Play, Role, Row, Rules} from "./protocol.js"
 * @typedef {object} Played One finished game, as it is stored. Changing a field needs a new version.
 * @property {1} version
 * @property {string} game
 * @property {number} ended in milliseconds
 * @property {string} seat the start of its token, which rematches share
 * @property {Role} role
 * @property {string} name
 * @property {string} opponent
 * @property {boolean} solo
 * @property {Rules} rules
 * @property {Row[]} rows
 * @property {string} [secret]
 * @property {string} [outcome]
 * @property {boolean} won
 * @property {"won" | "lost" | "drawn"} [match] if the match ended with this game
 */

/** @param {Game} game @param {Play} request @param {number} ended @returns {Played} */
export function played(game, request, ended) {
  const { players, match } = game;
  const role = other(other(game.role));
  const matchResult = match.winner === role ? "won" : match.winner ? "lost" : "drawn";
  return {
    version: 1,
    game: game.game,
    ended,
    seat: request.token.slice(0, 8),
    role,
    name: players[role].name,
    opponent: players[other(role)].name,
    solo: request.opponent === "computer",
    rules: game.rules,
    rows: game.rows,
    secret: game.secret,
    outcome: game.outcome,
    won: winner(game) === role,
    match: match.over ? matchResult : undefined,
  };
}

/**
 * Matches between the two who played `last`. A name that tells nobody apart counts only within one seat.
 * @param {Played[]} history
 * @param {Played} last
 */
export function tally(history, last) {
  const known = last.opponent !== "Player" && last.opponent !== last.name;
  const samePair = (/** @type {Played} */ each) =>
    each.name === last.name && each.opponent === last.opponent && each.solo === last.solo;
  const theirs = history.filter((each) => each.seat === last.seat || (known && samePair(each)));
  const count = (/** @type {Played["match"]} */ result) =>
    theirs.filter(({ match }) => match === result).length;
  return { won: count("won"), lost: count("lost"), drawn: count("drawn") };
}

/**
 * Equal for games that can be compared.
 * @param {{rules: Rules, role: string}} game
 */
export const kindOf = ({ rules, role }) => `${rulesKey(rules)} ${role}`;

/** @param {Played[]} games of one kind, oldest first */
export function summary(games) {
  let [streak, best] = [0, 0];
  for (const { won } of games) {
    streak = won ? streak + 1 : 0;
    best = Math.max(best, streak);
  }
  const guesses = games.filter(({ outcome }) => outcome === "broken").map(({ rows }) => rows.length);
  const average = guesses.reduce((sum, each) => sum + each, 0) / guesses.length;
  return { games: games.length, won: games.filter(({ won }) => won).length, streak, best, guesses, average };
}
