// Watches all of a room's games at once. The lobby says which there are, and each has a link of its own.

import { isDeserted, isGame, withRow } from "../model/game";
import type { Game, LiveGame, Lobby } from "../model/protocol";
import { Link, type News } from "../net/link";
import { deadline, state, type Tile, update } from "../state";
import { isSeat } from "../storage/seats";
import { go, lobbyLink, onDeparture, setQuery } from "./navigation";
import { fetchShare } from "./share";

const MOST_TILES = 12;
const LINGER = 10_000; // for a result to be read

const links = new Map<string, Link>();
let returnTimer = 0;

const currentTiles = () => (state.screen.name === "wall" ? state.screen.tiles : []);

/** Returns the id of the game that a tile shows now. */
export const shownId = ({ id, game }: Tile) => game?.game ?? id;

export function showWall(room: string | undefined) {
  setQuery(room ? `watch&room=${encodeURIComponent(room)}` : "watch");
  go({ name: "wall", room, tiles: [] }, { link: lobbyLink(room, (lobby) => followGames(lobby, room)) });
  onDeparture(() => showTiles([]));
  fetchShare({ room });
}

function showTiles(tiles: Tile[]) {
  for (const [id, link] of links) {
    if (tiles.some((tile) => tile.id === id)) continue;
    link.close();
    links.delete(id);
  }
  if (state.screen.name === "wall") update({ screen: { ...state.screen, tiles } });
}

/** Returns a game's claim to a tile. Those between people who are there come first. */
function claimOf(game: LiveGame) {
  if (isDeserted(game)) return 0;
  return game.players.setter.computer ? 1 : 2;
}

function followGames({ games }: Lobby, room: string | undefined) {
  const now = Date.now();
  const claims = new Map(games.map((game) => [game.game, claimOf(game)]));
  const isLingering = ({ listed, game }: Tile) => game?.phase === "over" && now - listed < LINGER;
  const kept = currentTiles()
    .map((tile) => (claims.has(shownId(tile)) ? { ...tile, listed: now } : tile))
    .filter((tile) => claims.has(shownId(tile)) || isLingering(tile));
  const added = [...claims.keys()]
    .filter((id) => !links.has(id) && !kept.some((tile) => shownId(tile) === id))
    .map((id) => ({ id, listed: now }));
  const candidates = [...kept, ...added];

  // A result that is being read stays, and among equals so does a game that has a tile already.
  const worth = (tile: Tile) => claims.get(shownId(tile)) ?? Number.MAX_VALUE;
  const chosen = [...candidates].sort((a, b) => worth(b) - worth(a)).slice(0, MOST_TILES);
  for (const { id } of chosen) {
    if (!links.has(id))
      links.set(id, new Link({ type: "watch", game: id, room }, (news) => updateTile(id, news)));
  }
  showTiles(candidates.filter((tile) => chosen.includes(tile)));
}

function updateTile(id: string, news: News) {
  const tiles = currentTiles();
  const own = tiles.find((tile) => tile.id === id);
  const others = tiles.filter((tile) => tile !== own);
  const change = (changes: Partial<Tile>) =>
    showTiles(tiles.map((tile) => (tile === own ? { ...tile, ...changes } : tile)));
  if (news.type === "refused") showTiles(others);
  else if (news.type === "marked" && own?.game)
    change({ game: withRow(own.game, news), clock: deadline(own.game.clock) });
  else if (isGame(news)) {
    // The lobby may list a match's next game before that match's own tile has heard of it.
    if (others.some(({ game }) => game?.game === news.game)) showTiles(others);
    else change({ game: news, clock: deadline(news.seconds_left) });
  }
}

/** The address stays the wall's while one of its games is watched. */
export const cameFromWall = () =>
  new URLSearchParams(location.search).get("watch") === "" && !isSeat(state.place);

export function returnToWallAfter(game: Game) {
  const isDone = game.match.over || isDeserted(game);
  if (!isDone) stayAtGame();
  else if (!returnTimer) {
    returnTimer = setInterval(() => {
      if (!state.sheet) showWall(state.place?.request.room);
    }, LINGER);
    onDeparture(stayAtGame);
  }
}

function stayAtGame() {
  clearInterval(returnTimer);
  returnTimer = 0;
}
