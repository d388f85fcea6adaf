// Draws the room's games side by side, coming and going by themselves, and the way to join in.

import { follow, watch } from "../flows/seating";
import { onePerMatch, shows } from "../flows/wall";
import { mean } from "../model/numbers";
import type { Game } from "../model/protocol";
import { summaryText } from "../model/race";
import { result } from "../model/results";
import { type Box, boardIn, type Grid, grid, isStage, stage } from "../model/stage";
import { goalAt } from "../model/tally";
import { allOver, eachGame, type Games } from "../model/twins";
import {
  absenceText,
  boardStatus,
  count,
  joined,
  nameOf,
  sentence,
  soughtText,
  statusText,
  turnText,
} from "../model/words";
import { button } from "../parts/controls";
import { classes, h } from "../parts/dom";
import { bar, clock, heading, homeButton, trouble } from "../parts/frame";
import { pulse } from "../parts/pegs";
import { poster } from "../parts/share";
import { stillBoard } from "../parts/still";
import { type State, secondsTo, type Tile } from "../state";
import { cells } from "./projector";

function tileStatus(games: Games) {
  const { game, twin } = games;
  if (allOver(games))
    return game.tally || game.match.over ? result(games).headline : sentence(boardStatus(game));
  if (absenceText(game)) return absenceText(game);
  if (game.phase === "setting") return twin ? "Hiding their codes…" : statusText(game);
  return twin ? "Head to head" : `Guess ${turnText(game)}`;
}

const FEWEST_ROWS = 6;
const WORDS = 0.25; // of a tile's height

function tileBoard(state: State, game: Game, box: Box) {
  const { peg, rows } = boardIn(game.rules, Math.min(game.rules.turns, FEWEST_ROWS), box, state.space.rem);
  return stillBoard(game, rows, {
    attributes: { "--peg": `${peg}px` },
    goalAt: (turn) => goalAt(game, turn),
  });
}

function gameTile(state: State, room: string | undefined, { id, clocks }: Tile, games: Games, sizes: Grid) {
  const { game, twin } = games;
  const over = allOver(games);
  const boards = eachGame(games);
  const box = { width: (0.94 * sizes.width) / boards.length, height: (0.96 - WORDS) * sizes.height };
  const clockOf = (each: Game) => each.phase !== "over" && clock(secondsTo(state, clocks[each.game]));
  const onclick = () => watch(game.game, room);
  const name = (each: Game) => button({ class: "name", onclick }, h("span", {}, nameOf(each, "breaker")));
  const status = h("p", {}, h("span", {}, tileStatus(games)), !twin && clockOf(game));
  const attributes = { key: id, class: classes(over && "finished") };
  if (!twin) {
    const setter = h("small", { class: "name" }, "against ", h("span", {}, nameOf(game, "setter")));
    return h(
      "li",
      attributes,
      name(game),
      setter,
      status,
      h("div", { onclick }, tileBoard(state, game, box)),
    );
  }
  const side = (each: Game) =>
    h(
      "div",
      {},
      name(each),
      h("small", {}, boardStatus(each), clockOf(each)),
      h("div", { onclick }, tileBoard(state, each, box)),
    );
  return h("li", attributes, status, h("div", { class: "sides" }, ...boards.map(side)));
}

function footer(state: State, room: string | undefined, tiles: Tile[]) {
  const { games = [], seats = [], race } = state.lobby ?? {};
  const [first] = seats;
  const unseen = onePerMatch(games).filter(({ game }) => !tiles.some((tile) => shows(tile, game)));
  const notes = [
    unseen.length > 0 && `and ${count(unseen.length, "more game")}`,
    first && `${first.name} is waiting for ${soughtText(first.role)}`,
  ];
  return h(
    "div",
    { class: "footer" },
    h("div", { class: "tip" }, trouble(state), joined(notes, " · ")),
    race &&
      button(
        { onclick: () => follow({ role: "screen", room }) },
        "Watch the race",
        h("small", {}, summaryText(race)),
      ),
  );
}

export function wallScreen(state: State, { room, tiles }: { room?: string; tiles: Tile[] }) {
  const { space } = state;
  const live = tiles.flatMap((tile) => (tile.games ? { tile, games: tile.games } : []));
  const { panel, field } = stage(space, live.length ? 0.18 : 0.38);
  const sizes = tileSizes(
    state,
    field,
    live.map(({ games }) => eachGame(games).length),
  );
  const games = live.map(({ tile, games }) => gameTile(state, room, tile, games, sizes));
  const none = h("div", { class: "vacant" }, pulse(), "No game is being played. The next will appear here.");
  return h(
    "div",
    {
      id: "wall",
      class: classes("stage", !isStage(space) && "scrolling", !games.length && "gathering"),
      "--panel": `${panel.width}px`,
    },
    bar(state, homeButton(), heading(room ? `Room “${room}”` : "Live games")),
    h("div", { class: "panel" }, poster(state.share, "Scan to play")),
    h(
      "div",
      { class: "floor" },
      games.length ? h("ul", { id: "games", class: "cells", ...cells(sizes) }, ...games) : none,
    ),
    footer(state, room, tiles),
  );
}

/** @param boards how many each tile has */
function tileSizes({ space }: State, field: Box, boards: number[]): Grid {
  if (isStage(space))
    return grid(boards.length, field, { aspect: 0.62 * mean(boards), tallest: field.height });
  // A phone scrolls through tiles of one size.
  const narrowest = 10.5 * space.rem * Math.max(1, ...boards);
  const columns = Math.max(1, Math.floor(space.width / narrowest));
  return { columns, rows: 0, width: (space.width - space.rem) / columns, height: 18 * space.rem };
}
