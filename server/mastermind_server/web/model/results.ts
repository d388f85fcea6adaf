// Words the end of a game: who won and why, and then the figures.

import { ROLES, winner } from "./game";
import type { Game, Role } from "./protocol";
import type { Par } from "./review";
import { count, joined, nameOf, spelled } from "./words";

const FORFEITS: Record<string, string> = {
  resigned: "resigned",
  timeout: "ran out of time",
  abandoned: "abandoned the game",
};

export function result(game: Game, spell: (code: string) => string = String) {
  const { match } = game;
  const victor = match.over && match.games > 1 ? match.winner : winner(game);
  const quitter = match.games > 1 && match.forfeited_by;
  const why = quitter && game.outcome === "abandoned" ? [] : [howItEnded(game)];
  if (quitter) why.push(`${nameOf(game, quitter)} left, which forfeits the match.`);
  return {
    headline: headline(game, victor),
    why,
    secret: game.secret ? `The secret was ${spell(game.secret)}.` : null,
    score: match.forfeited_by ? null : score(game),
    congratulate: victor === game.role,
  };
}

/** Returns the result as it would be read aloud. */
export function resultInFull(game: Game) {
  const { headline, why, secret, score } = result(game, spelled);
  return joined([headline, ...why, secret, score]);
}

function headline(game: Game, victor: Role | undefined) {
  const { over, number, games } = game.match;
  if (!over) return `Game ${number} of ${games} is over.`;
  const what = games > 1 ? " the match" : "";
  if (!victor) return what ? "The match is a draw." : "Nobody wins.";
  return victor === game.role ? `You win${what}!` : `${nameOf(game, victor)} wins${what}.`;
}

function howItEnded(game: Game) {
  const { outcome = "", forfeited_by, rows, points, match } = game;
  const breaker = nameOf(game, "breaker");
  if (outcome === "broken") return `${breaker} broke the code in ${count(rows.length, "guess")}.`;
  if (outcome !== "unbroken" && !forfeited_by) return `The game is over (${outcome}).`;
  const how = forfeited_by
    ? `${nameOf(game, forfeited_by)} ${FORFEITS[outcome] ?? "forfeited"}`
    : `${breaker} ran out of turns`;
  return points && !match.forfeited_by
    ? `${how}, so the setter gets the most points there are: ${points}.`
    : `${how}.`;
}

function score(game: Game) {
  const { players, match } = game;
  const alike = ROLES.some((role) => players[role].shown_as);
  const both = (figure: "score" | "wins") =>
    ROLES.map(
      (role) => `${alike ? nameOf(game, role) : players[role].name} ${players[role][figure] ?? 0}`,
    ).join(", ");
  if (match.by_points) return `Score: ${both("score")}.`;
  return match.games > 1 && ROLES.some((role) => players[role].wins) ? `Games won: ${both("wins")}.` : null;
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

/** Words the matches so far. A first match gets nothing, as its result says it all. */
export function tallyText(
  { won, lost, drawn }: { won: number; lost: number; drawn: number },
  opponent: string,
) {
  if (won + lost + drawn < 2) return "";
  return `Matches so far: you ${won}, ${opponent} ${lost}${drawn ? `, ${drawn} drawn` : ""}.`;
}
