// Stores finished games. Each has a key of its own, so tabs never overwrite each other.

import type { Played } from "../model/history";
import { recall, recallAll, remember } from "./browser";

const GAMES_KEPT = 1000;

const gameKey = ({ game, role }: Played) => `game:${game}:${role}`;

/** Returns the finished games, oldest first. */
export function savedGames() {
  return recallAll<Played>("game:")
    .filter((played) => played.version === 1 && played.rules && played.rows)
    .sort((a, b) => a.ended - b.ended);
}

/** Returns all the games that are then kept. Saving a game again adds to it, and keeps its place in the order. */
export function saveGame(played: Played) {
  const earlier = recall<Played>(gameKey(played));
  const given = Object.fromEntries(Object.entries(played).filter(([, value]) => value !== undefined));
  remember(gameKey(played), { ...earlier, ...given, ended: earlier?.ended ?? played.ended });
  const games = savedGames();
  for (const old of games.slice(0, -GAMES_KEPT)) remember(gameKey(old), null);
  return games.slice(-GAMES_KEPT);
}
