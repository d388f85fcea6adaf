// A room's games, all watched at once. The lobby says which there are, and each has a link of its own.

import { withRow } from "../model/game.js";
import { deadline, state, update } from "../state.js";
import { Link } from "./link.js";

/**
 * @import {Lobby} from "../model/protocol.js"
 * @import {Tile} from "../state.js"
 * @import {News} from "./link.js"
 */

const MOST_TILES = 12;
const LINGER = 10_000; // for a result to be read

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

/** @param {Lobby} lobby @param {string | undefined} room */
export function followGames({ games }, room) {
  const now = Date.now();
  const live = games.map(({ game }) => game).reverse();
  const idOf = (/** @type {Tile} */ { id, game }) => game?.game ?? id;
  const kept = tiles()
    .map((tile) => (live.includes(idOf(tile)) ? { ...tile, listed: now } : tile))
    .filter(({ listed }) => now - listed < LINGER);
  const fresh = live.filter((id) => !links.has(id) && !kept.some((tile) => idOf(tile) === id));
  for (const id of fresh.slice(0, MOST_TILES - kept.length)) {
    links.set(id, new Link({ type: "watch", game: id, room }, (news) => receive(id, news)));
    kept.push({ id, listed: now });
  }
  show(kept);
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
