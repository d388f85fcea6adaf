// Draws the room's games side by side, coming and going by themselves, and the way to join in.

import { follow, watch } from "../flows/seating";
import { shownId } from "../flows/wall";
import type { Game, Role } from "../model/protocol";
import { summaryText } from "../model/race";
import { result } from "../model/results";
import { boardIn, type Grid, grid, isStage, stage } from "../model/stage";
import { absenceText, count, joined, nameOf, soughtText, statusText } from "../model/words";
import { button } from "../parts/controls";
import { classes, h } from "../parts/dom";
import { bar, clock, heading, homeButton, trouble } from "../parts/frame";
import { pulse } from "../parts/pegs";
import { poster } from "../parts/share";
import { stillBoard } from "../parts/still";
import { type State, secondsTo, type Tile } from "../state";
import { cells } from "./projector";

function tileStatus(game: Game) {
  const { phase, rows, rules } = game;
  if (phase === "setting") return absenceText(game) || statusText(game);
  if (phase === "guessing")
    return absenceText(game) || `Guess ${Math.min(rows.length + 1, rules.turns)} of ${rules.turns}`;
  const { headline, why } = result(game);
  if (game.match.over) return headline;
  return game.outcome === "broken" ? `Broken in ${rows.length}` : why[0];
}

const FEWEST_ROWS = 6;
const WORDS = 0.25; // of a tile's height

function gameTile(
  state: State,
  room: string | undefined,
  { id, game, clock: ends }: Tile & { game: Game },
  sizes: Grid,
) {
  const { rules } = game;
  const over = game.phase === "over";
  const box = { width: 0.94 * sizes.width, height: (0.96 - WORDS) * sizes.height };
  const { peg, rows } = boardIn(rules, Math.min(rules.turns, FEWEST_ROWS), box, state.space.rem);

  const player = (role: Role) => [
    h("span", {}, nameOf(game, role)),
    game.match.by_points && ` (${game.players[role].score})`,
  ];
  const onclick = () => watch(game.game, room);
  return h(
    "li",
    { key: id, class: classes(over && "finished") },
    button({ class: "name", onclick }, ...player("breaker")),
    h("small", { class: "name" }, "against ", ...player("setter")),
    h("p", {}, h("span", {}, tileStatus(game)), !over && clock(secondsTo(state, ends))),
    stillBoard(game, rows, { "--peg": `${peg}px`, onclick }),
  );
}

function footer(state: State, room: string | undefined, tiles: Tile[]) {
  const { games = [], seats = [], race } = state.lobby ?? {};
  const [first] = seats;
  const unseen = games.filter(({ game }) => !tiles.some((tile) => game === shownId(tile)));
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
  const live = tiles.flatMap(({ game, ...tile }) => (game ? { game, ...tile } : []));
  const { panel, field } = stage(space, live.length ? 0.18 : 0.38);
  // A phone scrolls through tiles of one size.
  const columns = Math.max(1, Math.floor(space.width / (10.5 * space.rem)));
  const sizes = isStage(space)
    ? grid(live.length, field, { aspect: 0.62, tallest: field.height })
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
