// Draws the boards of a head to head: the rival's beside one's own, or both alike for someone who looks on.

import { rivalRowText } from "../model/announcements";
import { codesLeft } from "../model/codes_left";
import { other } from "../model/game";
import type { Layout } from "../model/layout";
import type { Game } from "../model/protocol";
import { goalAt } from "../model/tally";
import { allOver, eachGame, type Games, rowsToShow } from "../model/twins";
import { boardStatus, count, nameOf } from "../model/words";
import { type State, secondsTo, type Table, update } from "../state";
import { button } from "./controls";
import { classes, h } from "./dom";
import { clock } from "./frame";
import { reviewButton } from "./onward";
import { plainName } from "./standings";
import { stillBoard } from "./still";

const READABLE_PEG = 13; // pixels, below which a peg is only its colour
const FEW_CODES = 10; // left, from which a rival is about to break it

/** Draws a board that is only looked at. A player may keep their own secret out of a neighbour's sight. */
function watchedBoard(state: State, game: Game, length: number) {
  const isOwnSecret = game.role === "setter" && game.phase !== "over";
  const secret = isOwnSecret && state.hidesSecret ? undefined : game.secret;
  return stillBoard({ ...game, secret }, length, {
    goalAt: (turn) => goalAt(game, turn),
    lightsExactPegs: true,
  });
}

function secretToggle({ hidesSecret }: State, game: Game) {
  if (game.role !== "setter" || game.phase !== "guessing") return null;
  const onclick = () => update({ hidesSecret: !hidesSecret });
  return button({ id: "hide", class: "quiet", onclick }, hidesSecret ? "Show my code" : "Hide my code");
}

function caption(state: State, name: string, status: string, deadline: number | undefined) {
  return h(
    "div",
    { class: "who" },
    plainName({ name }),
    h("small", {}, status),
    clock(secondsTo(state, deadline)),
  );
}

const isOnePegAway = ({ phase, rows, rules }: Game) =>
  phase === "guessing" && rows.at(-1)?.exact === rules.pegs - 1;

const isClose = (game: Game) =>
  isOnePegAway(game) || (codesLeft(game) ?? Number.POSITIVE_INFINITY) <= FEW_CODES;

/** Says how close a breaker is, where the listener may know, and otherwise how far their game has got. */
function progressText(game: Game) {
  const left = codesLeft(game);
  if (isOnePegAway(game)) return "one peg away!";
  if (left === undefined) return boardStatus(game);
  return `${count(left, "code")} left${left <= FEW_CODES ? "!" : ""}`;
}

/** While the codes are being hidden, the board beside the player's is the one that they will play on. */
function rivalStatus(twin: Game) {
  if (twin.role === "breaker") return twin.commitment ? "is ready" : "is choosing…";
  return progressText(twin);
}

/** Draws the small board beside a player's own. */
export function rivalBoard(state: State, { game, deadlines }: Table, twin: Game, sizes: Layout) {
  const running = twin.phase !== "over";
  return h(
    "section",
    {
      id: "rival",
      class: classes(
        twin.outcome === "broken" && "done",
        isClose(twin) && "close",
        sizes.twinPeg < READABLE_PEG && "tiny",
      ),
      "aria-label": "Your rival",
      "--twin-peg": `${sizes.twinPeg}px`,
      "--wide": `${sizes.twinWidth}px`,
    },
    caption(
      state,
      nameOf(game, other(game.role)),
      rivalStatus(twin),
      running ? deadlines.twinClock : undefined,
    ),
    watchedBoard(state, twin, sizes.twinRows),
    secretToggle(state, twin),
  );
}

/** Draws both boards at one size. Once both are over they are whole, and otherwise the latest rows are seen. */
export function bothBoards(state: State, table: Table, sizes: Layout) {
  const over = allOver(table);
  const length = over ? rowsToShow(table) : sizes.twinRows;
  const side = (game: Game, deadline: number | undefined) =>
    h(
      "section",
      { class: classes(game.tally?.result === "breaker" && "winner", game.phase === "guessing" && "live") },
      caption(
        state,
        nameOf(game, "breaker"),
        progressText(game),
        game.phase === "over" ? undefined : deadline,
      ),
      watchedBoard(state, game, length),
      secretToggle(state, game),
    );
  return h(
    "div",
    {
      id: "twins",
      class: classes(sizes.twinPeg < READABLE_PEG && "tiny"),
      tabindex: 0,
      role: "group",
      "aria-label": "Both boards",
    },
    side(table.game, table.deadlines.clock),
    table.twin && side(table.twin, table.deadlines.twinClock),
  );
}

/** Tells a screen reader of a rival's rows, apart from the player's own marks, which they never replace. */
export function rivalAnnouncer(twin: Game) {
  return h("p", { id: "rival-news", class: "unseen", "aria-live": "polite" }, rivalRowText(twin));
}

/** Offers the review of each game that is over. */
export function reviewButtons(games: Games) {
  const labelled = (game: Game) =>
    reviewButton(
      game,
      undefined,
      game.role === "breaker" ? "Review yours" : `Review ${nameOf(game, "breaker")}’s`,
    );
  return eachGame(games)
    .filter(({ phase }) => phase === "over")
    .map(labelled);
}
