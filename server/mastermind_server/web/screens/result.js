// Draws the end of a game: who won and why, the figures, and the way on.

import { isReady, other } from "../model/game.js";
import { kindOf, summary, tally } from "../model/history.js";
import { parText, result, tallyText } from "../model/results.js";
import { count, nameOf, offerText } from "../model/words.js";
import { again, findOpponent, opponentHasLeft } from "../seat/moves.js";
import { absence, isSolo, secondsTo } from "../state.js";
import { friendButton } from "./challenge.js";
import { classes, h } from "./dom.js";
import { button, clock, heading, trouble } from "./parts.js";
import { reviewButton } from "./review.js";

/** @import {State, Table} from "../state.js" */

/** @param {State} state @param {Table} table */
function figures({ history }, { game, par }) {
  const last = history.find((each) => each.game === game.game && each.role === game.role);
  const { guesses, average } = summary(history.filter((each) => last && kindOf(each) === kindOf(last)));
  const broke = game.outcome === "broken" && game.role === "breaker";
  return [
    game.challenge &&
      broke &&
      (game.points ? `You earn ${count(game.points, "point")}.` : "It was too late for points."),
    par && game.rows.length > 0 && parText(game.outcome === "broken" ? game.rows.length : null, par),
    broke && guesses.length > 1 && `Your average is ${average.toFixed(1)} guesses.`,
    last?.match && !last.solo && tallyText(tally(history, last), nameOf(game, other(game.role))),
  ];
}

/** @param {State} state @param {Table} table */
export function resultCard(state, table) {
  const { headline, why, score, congratulate } = result(table.game);
  const lines = figures(state, table).flatMap((line) => (line ? h("li", {}, line) : []));
  return h(
    "section",
    { id: "result", class: classes(congratulate && "won") },
    heading(headline),
    h("p", { id: "why" }, why.join(" ")),
    score && h("p", { id: "score" }, score, h("small", {}, "The setter gets a point a guess.")),
    lines.length > 0 && h("ul", { id: "figures" }, ...lines),
    trouble(state),
  );
}

/** @param {State} state @param {Table} table */
export function resultButtons(state, table) {
  const { game } = table;
  const review = reviewButton({ ...game, advice: table.advice }, null);
  if (game.role === "spectator") return review && h("div", { class: "actions" }, review);
  const gone = opponentHasLeft(game);
  const offer = offerText(game);
  const away = absence(state, table);
  const soon = secondsTo(state, table.deadlines.clock);
  const waiting = !gone && (isReady(game) || state.unanswered.length > 0);
  let label = !game.match.over ? "Next game" : isSolo(state) ? "Play again" : offer ? "Accept" : "Rematch";
  if (waiting) label = `Waiting for ${nameOf(game, other(game.role))}…`;
  if (gone) label = "New opponent";
  if (game.challenge) label = "Standings";
  const main = {
    id: "again",
    class: "primary",
    "aria-disabled": state.settling || waiting,
    onclick: () => again(table),
  };
  return h(
    "div",
    { class: "stack" },
    away ? h("p", { id: "note", class: "soft centred" }, away) : offer && h("p", { id: "offer" }, offer),
    soon !== undefined && h("p", { class: "soft centred" }, "The next game starts in ", clock(soon)),
    h(
      "div",
      { class: "actions onward" },
      review,
      game.match.over && !waiting && (gone || !away) && friendButton(game),
      away &&
        !gone &&
        game.match.over &&
        button({ id: "anew", onclick: () => findOpponent() }, "New opponent"),
      button(main, h("span", {}, waiting && away ? "Waiting…" : label)),
    ),
  );
}
