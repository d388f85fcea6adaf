// Watches all of a room's games at once. The lobby says which there are, and each has a link of its own.

import { isDeserted, withRow } from "../model/game";
import type { Game, LiveGame, Lobby, Marked } from "../model/protocol";
import { allOver, eachGame, type Games } from "../model/twins";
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

const IDLE_AFTER = 15_000; // without a guess, when a solo game gives way to a livelier one

/** Says whether a tile shows this game, or is about to. */
export function shows({ id, games }: Tile, gameId: string) {
  return games ? eachGame(games).some(({ game }) => game === gameId) : id === gameId;
}

/** The lobby lists both games of a head to head, and they share a tile. */
export const onePerMatch = (games: LiveGame[]) => games.filter(({ game, twin }) => !twin || game < twin);

/** Returns a game's claim to a tile. Those between people who are there come first. */
function claimOf(game: LiveGame, tile: Tile, now: number) {
  if (isDeserted(game)) return 0;
  const isShown = links.has(tile.id);
  if (!game.players.setter.computer) return isShown ? 4 : 3;
  return isShown && now - tile.moved < IDLE_AFTER ? 2 : 1;
}

/** Chooses the tiles to show. Of equal claims, the lobby's order decides, which has the latest solo guess first. */
function chosenTiles(games: LiveGame[], now: number) {
  const tiles = currentTiles();
  const listed = games.flatMap((game) => {
    const shown = tiles.find((tile) => shows(tile, game.game));
    if (!shown && links.has(game.game)) return []; // Its match has gone on since the lobby was made.
    const tile = shown ?? { id: game.game, listed: now, moved: now, clocks: {} };
    return { tile: { ...tile, listed: now }, claim: claimOf(game, tile, now) };
  });
  const isBeingRead = (tile: Tile) =>
    tile.games &&
    allOver(tile.games) &&
    now - tile.listed < LINGER &&
    !listed.some((each) => each.tile.id === tile.id);
  const live = listed.sort((a, b) => b.claim - a.claim).map(({ tile }) => tile);
  return [...tiles.filter(isBeingRead), ...live].slice(0, MOST_TILES);
}

function followGames({ games }: Lobby, room: string | undefined) {
  const chosen = chosenTiles(onePerMatch(games), Date.now());
  const added = chosen.filter(({ id }) => !links.has(id));
  for (const { id } of added)
    links.set(id, new Link({ type: "watch", game: id, room, twin: true }, (news) => updateTile(id, news)));
  // A new tile takes the place of one that goes, so that the others stay where they are.
  const inPlace = currentTiles().flatMap(
    (old) => chosen.find(({ id }) => id === old.id) ?? added.shift() ?? [],
  );
  showTiles([...inPlace, ...added]);
}

function withMarks(tile: Tile, { game, twin }: Games, marked: Marked): Tile {
  return {
    ...tile,
    games: { game: withRow(game, marked), twin: twin && withRow(twin, marked) },
    clocks: { ...tile.clocks, [marked.game]: deadline(game.clock) },
    moved: Date.now(),
  };
}

function withGames(tile: Tile, { game, twin }: Games): Tile {
  const clocks = eachGame({ game, twin }).map((each) => [each.game, deadline(each.seconds_left)]);
  return { ...tile, games: { game, twin }, clocks: Object.fromEntries(clocks) };
}

function updateTile(id: string, news: News) {
  const tiles = currentTiles();
  const own = tiles.find((tile) => tile.id === id);
  if (!own) return;
  const others = tiles.filter((tile) => tile !== own);
  const replaceWith = (changed: Tile) => showTiles(tiles.map((tile) => (tile === own ? changed : tile)));
  if (news.type === "refused") showTiles(others);
  else if (news.type === "marked" && own.games) replaceWith(withMarks(own, own.games, news));
  else if (news.type === "games") {
    // The lobby may list a match's next game before that match's own tile has heard of it.
    const isShownAlready = others.some((tile) => tile.games && shows(tile, news.game.game));
    if (isShownAlready) showTiles(others);
    else replaceWith(withGames(own, news));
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
