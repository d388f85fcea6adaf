// Draws the room's games side by side, coming and going by themselves, and the way to join in.

import { summaryText } from "../model/race.js";
import { result } from "../model/results.js";
import { boardIn, grid, isStage, stage } from "../model/stage.js";
import { absenceText, count, nameOf, soughtText, statusText } from "../model/words.js";
import { follow, take } from "../seat/session.js";
import { secondsTo } from "../state.js";
import { classes, h } from "./dom.js";
import { bar, button, clock, heading, homeButton, pulse, trouble } from "./parts.js";
import { cells } from "./projector.js";
import { poster } from "./share.js";
import { stillBoard } from "./still.js";

/**
 * @import {Game, Role} from "../model/protocol.js"
 * @import {Grid} from "../model/stage.js"
 * @import {State, Tile} from "../state.js"
 */

const FEWEST_ROWS = 6;
const WORDS = 0.25; // of a tile's height

/** @param {State} state @param {string | undefined} room @param {Tile & {game: Game}} tile @param {Grid} sizes */
function gameTile(state, room, { id, game, clock: ends }, sizes) {
  const { rules } = game;
  const over = game.phase === "over";
  const box = { width: 0.94 * sizes.width, height: (0.96 - WORDS) * sizes.height };
  const { peg, rows } = boardIn(rules, Math.min(rules.turns, FEWEST_ROWS), box, state.space.rem);
  const { headline, why } = result(game);
  const turn =
    game.phase === "guessing"
      ? `Guess ${Math.min(game.rows.length + 1, rules.turns)} of ${rules.turns}`
      : statusText(game);
  const ending = game.outcome === "broken" ? `Broken in ${game.rows.length}` : why[0];
  const status = !over ? absenceText(game) || turn : game.match.over ? headline : ending;
  const player = (/** @type {Role} */ role) => [
    h("span", {}, nameOf(game, role)),
    game.match.by_points && ` (${game.players[role].score})`,
  ];
  const onclick = () => take({ request: { type: "watch", game: game.game, room } });
  return h(
    "li",
    { key: id, class: classes(over && "finished") },
    button({ class: "name", onclick }, ...player("breaker")),
    h("small", { class: "name" }, "against ", ...player("setter")),
    h("p", {}, h("span", {}, status), !over && clock(secondsTo(state, ends))),
    stillBoard(game, rows, { "--peg": `${peg}px`, onclick }),
  );
}

/** @param {State} state @param {string | undefined} room @param {Tile[]} tiles */
function footer(state, room, tiles) {
  const { games = [], seats = [], race } = state.lobby ?? {};
  const [first] = seats;
  const unseen = games.filter(({ game }) => !tiles.some((tile) => game === (tile.game?.game ?? tile.id)));
  const notes = [
    unseen.length > 0 && `and ${count(unseen.length, "more game")}`,
    first && `${first.name} is waiting for ${soughtText(first.role)}`,
  ];
  return h(
    "div",
    { class: "footer" },
    h("div", { class: "tip" }, trouble(state), notes.filter(Boolean).join(" · ")),
    race &&
      button(
        { onclick: () => follow({ role: "screen", room }) },
        "Watch the race",
        h("small", {}, summaryText(race)),
      ),
  );
}

/** @param {State} state @param {{room?: string, tiles: Tile[]}} screen */
export function wallScreen(state, { room, tiles }) {
  const { space } = state;
  const live = tiles.flatMap(({ game, ...tile }) => (game ? { game, ...tile } : []));
  const { panel, field } = stage(space, live.length ? 0.18 : 0.38);
  // A phone scrolls through tiles of one size.
  const columns = Math.max(1, Math.floor(space.width / (10.5 * space.rem)));
  const sizes = isStage(space)
    ? grid(live.length, field, 0.62, field.height)
    : { columns, rows: 0, width: (space.width - space.rem) / columns, height: 18 * space.rem };
  const games = live.map((tile) => gameTile(state, room, tile, sizes));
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
