// Turns finished games into records, and adds them up.

import { other, winner } from "./game.js";
import { isAgainstComputer } from "./invitation.js";
import { rulesKey } from "./rules.js";

/**
 * @import {Game, Role, Row, Rules} from "./protocol.js"
 * @import {Seat} from "../seat/saved.js"
 * @typedef {object} Played One finished game, as it is stored. Changing a field needs a new version;
 *   adding an optional one does not.
 * @property {1} version
 * @property {string} game
 * @property {number} ended in milliseconds
 * @property {string} seat the start of its token, which rematches share
 * @property {Role} role
 * @property {string} name
 * @property {string} opponent
 * @property {boolean} [unnamed] whether the opponent's name does not say who they are
 * @property {boolean} solo
 * @property {Rules} rules
 * @property {string} [preset] that the rules play as
 * @property {Row[]} rows
 * @property {string} [secret]
 * @property {string} [outcome]
 * @property {boolean} won
 * @property {"won" | "lost" | "drawn"} [match] if the match ended with this game
 * @property {string} [race] its id, if this game was a round of one
 * @property {string} [challenge] its id, if this game was an attempt at one
 * @property {boolean} [hinted]
 * @property {string[]} [advice] the coach's guess, by turn, where it gave one
 * @property {number} [lost] guesses, against best play, once the coach has been asked
 */

/** @param {Game} game @param {Seat} seat @param {number} ended @returns {Played} */
export function played(game, { request, progress }, ended) {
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
    unnamed: players[other(role)].anonymous || Boolean(players[other(role)].shown_as),
    solo: isAgainstComputer(request),
    rules: game.rules,
    preset: game.rules_name,
    rows: game.rows,
    secret: game.secret,
    outcome: game.outcome,
    won: winner(game) === role,
    match: match.over && !game.race && !game.challenge ? matchResult : undefined,
    race: game.race,
    challenge: game.challenge,
    hinted: progress?.game === game.game && progress.hinted,
    advice: progress?.game === game.game ? progress.advice : undefined,
  };
}

/**
 * Counts the matches between the two who played `last`. A name that tells nobody apart counts only within
 * one seat.
 * @param {Played[]} history
 * @param {Played} last
 */
export function tally(history, last) {
  const samePair = (/** @type {Played} */ each) =>
    each.name === last.name && each.opponent === last.opponent && each.solo === last.solo;
  const theirs = history.filter((each) => each.seat === last.seat || (!last.unnamed && samePair(each)));
  const count = (/** @type {Played["match"]} */ result) =>
    theirs.filter(({ match }) => match === result).length;
  return { won: count("won"), lost: count("lost"), drawn: count("drawn") };
}

/**
 * Returns a key that is equal for games that can be compared.
 * @param {Played} game
 */
export const kindOf = ({ rules, role, race, hinted }) => [rulesKey(rules), role, !race, !hinted].join();

/**
 * Groups the games by kind, with the kind that was played last first.
 * @param {Played[]} history
 */
export function byKind(history) {
  const kinds = new Set(history.map(kindOf).reverse());
  return [...kinds].map((kind) => history.filter((each) => kindOf(each) === kind));
}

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
