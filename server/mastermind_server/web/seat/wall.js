// Watches all of a room's games at once. The lobby says which there are, and each has a link of its own.

import { isDeserted, withRow } from "../model/game.js";
import { deadline, state, update } from "../state.js";
import { Link } from "./link.js";

/**
 * @import {LiveGame, Lobby} from "../model/protocol.js"
 * @import {Tile} from "../state.js"
 * @import {News} from "./link.js"
 */

const MOST_TILES = 12;
export const LINGER = 10_000; // for a result to be read

/** @type {Map<string, Link>} */
const links = new Map();

const tiles = () => (state.screen.name === "wall" ? state.screen.tiles : []);

/** @param {Tile[]} kept */
function show(kept) {
  for (const [id, link] of links) {
    if (kept.some((tile) => tile.id === id)) continue;
    link.close();
    links.delete(id);
  }
  if (state.screen.name === "wall") update({ screen: { ...state.screen, tiles: kept } });
}

export const closeWall = () => show([]);

/**
 * Returns a game's claim to a tile. Those between people who are there come first.
 * @param {LiveGame} game
 */
const claim = (game) => (isDeserted(game) ? 0 : game.players.setter.computer ? 1 : 2);

/** @param {Lobby} lobby @param {string | undefined} room */
export function followGames({ games }, room) {
  const now = Date.now();
  const claims = new Map(games.map((game) => [game.game, claim(game)]));
  const idOf = (/** @type {Tile} */ { id, game }) => game?.game ?? id;
  const kept = tiles()
    .map((tile) => (claims.has(idOf(tile)) ? { ...tile, listed: now } : tile))
    .filter(({ listed, game }) => listed === now || (now - listed < LINGER && game?.phase === "over"));
  const fresh = [...claims.keys()]
    .filter((id) => !links.has(id) && !kept.some((tile) => idOf(tile) === id))
    .map((id) => ({ id, listed: now }));
  // A result that is being read stays, and among equals so does a game that has a tile already.
  const worth = (/** @type {Tile} */ tile) => claims.get(idOf(tile)) ?? 3;
  const best = [...kept, ...fresh].sort((a, b) => worth(b) - worth(a)).slice(0, MOST_TILES);
  for (const { id } of best.filter(({ id }) => !links.has(id)))
    links.set(id, new Link({ type: "watch", game: id, room }, (news) => receive(id, news)));
  show([...kept, ...fresh].filter((tile) => best.includes(tile)));
}

/** @param {string} id @param {News} news */
function receive(id, news) {
  const own = tiles().find((tile) => tile.id === id);
  const others = tiles().filter((tile) => tile !== own);
  const change = (/** @type {Partial<Tile>} */ changes) =>
    show(tiles().map((tile) => (tile === own ? { ...tile, ...changes } : tile)));
  if (news.type === "refused") show(others);
  else if (news.type === "marked" && own?.game)
    change({ game: withRow(own.game, news), clock: deadline(own.game.clock) });
  else if (news.type === "state" || news.type === "over") {
    // The lobby may list a match's next game before that match's own tile has heard of it.
    if (others.some(({ game }) => game?.game === news.game)) show(others);
    else change({ game: news, clock: deadline(news.seconds_left) });
  }
}
