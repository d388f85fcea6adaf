// Words the end of a game: who won and why, and then the figures.

import { ROLES, winner } from "./game";
import type { Game, Role } from "./protocol";
import type { Par } from "./review";
import { tallyResult } from "./tally";
import type { Games } from "./twins";
import { count, failureText, isolated, joined, nameOf, spelled } from "./words";

/** Words the end of a game against the computer, which is won or lost by itself. */
function soloResult(game: Game) {
  const { match } = game;
  const victor = match.over && match.games > 1 ? match.winner : winner(game);
  const quitter = match.games > 1 ? match.forfeited_by : undefined;
  const why = quitter && game.outcome === "abandoned" ? [] : [howItEnded(game)];
  if (quitter) why.push(`${nameOf(game, quitter)} left, which forfeits the match.`);
  return {
    headline: headline(game, victor),
    why,
    score: quitter ? null : gamesWon(game),
    congratulate: victor === game.role,
  };
}

export function result(games: Games) {
  const { game } = games;
  return game.tally ? tallyResult(games, game.tally) : soloResult(game);
}

export function secretText({ secret }: Game, spell: (code: string) => string = spelled) {
  return secret ? `The secret was ${spell(secret)}.` : null;
}

/** Returns the result as it would be read aloud. */
export function resultInFull(games: Games) {
  const { headline, why, score } = result(games);
  return joined([headline, ...why, secretText(games.game), score]);
}

function headline(game: Game, victor: Role | undefined) {
  const { over, number, games } = game.match;
  if (game.challenge && game.role === "breaker" && victor !== game.role) return "You did not break it.";
  if (!over) return `Game ${number} of ${games} is over.`;
  const what = games > 1 ? " the match" : "";
  if (!victor) return what ? "The match is a draw." : "Nobody wins.";
  return victor === game.role ? `You win${what}!` : `${nameOf(game, victor)} wins${what}.`;
}

function howItEnded(game: Game) {
  if (game.outcome === "broken")
    return `${nameOf(game, "breaker")} broke the code in ${count(game.rows.length, "guess")}.`;
  const cause = failureText(game);
  return cause ? `${cause}.` : `The game is over (${game.outcome}).`;
}

/** @param guesses null for a code that was not broken */
export function parText(guesses: number | null, { par, par_proven }: Par) {
  const needs = `perfect player needs ${par_proven ? "" : "about "}${par.toFixed(1)} guesses on average.`;
  return guesses && guesses < par + 1 ? `A good game! Even a ${needs}` : `A ${needs}`;
}

export function tooLateText(code: string, outcome: string | undefined) {
  const when = outcome === "timeout" ? "time was up" : "the game was over";
  return `Your guess ${spelled(code)} did not count: ${when} before it reached the server.`;
}

function gamesWon({ players, match }: Game) {
  if (match.games === 1 || !ROLES.some((role) => players[role].wins)) return null;
  const each = ROLES.map((role) => `${isolated(players[role].name)} ${players[role].wins ?? 0}`);
  return `Games won: ${each.join(", ")}.`;
}
