// Head to head, two games are played at once. This works out which is in front, and how the two stand.

import type { Game } from "./protocol";

/** A game, and head to head the other that is played beside it. */
export interface Games {
  game: Game;
  twin?: Game;
}

/** A player has in front the code that they are hiding, and then the one that they break. */
export function facing(games: Game[]): Games {
  if (games.length === 1) return { game: games[0] };
  const [first, second] = [...games].sort((a, b) => a.match.number - b.match.number);
  if (first.role === "spectator") return { game: first, twin: second };
  const [own, rivals] = first.role === "breaker" ? [first, second] : [second, first];
  return rivals.phase === "setting" ? { game: rivals, twin: own } : { game: own, twin: rivals };
}

export const eachGame = ({ game, twin }: Games) => (twin ? [game, twin] : [game]);

export const allOver = (games: Games) => eachGame(games).every(({ phase }) => phase === "over");

/** Says whether two boards are only looked at: by a spectator, or by a player who has finished. */
export const isLookingOn = ({ game, twin }: Games) =>
  twin !== undefined && (game.role === "spectator" || game.phase === "over");

const FEWEST_ROWS = 7;

/** Returns how many rows two boards side by side need: those played, and while a game runs some to come. */
export function rowsToShow(games: Games) {
  const longest = Math.max(...eachGame(games).map(({ rows }) => rows.length));
  if (allOver(games)) return Math.max(1, longest);
  return Math.min(games.game.rules.turns, Math.max(FEWEST_ROWS, longest + 1));
}
