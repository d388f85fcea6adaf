// Draws the end of a game: who won and why, the figures, and the way on.

import { again, opponentHasLeft } from "../flows/moves";
import { findOpponent } from "../flows/seating";
import { hiddenSecretText } from "../model/challenge";
import { isReady, other } from "../model/game";
import { gameKind, summary, tally } from "../model/history";
import type { Game } from "../model/protocol";
import { parText, result, tallyText } from "../model/results";
import { count, nameOf, offerText } from "../model/words";
import { absence, isSolo, type State, secondsTo, type Table } from "../state";
import { button } from "./controls";
import { classes, h } from "./dom";
import { clock, heading, trouble } from "./frame";
import { friendButton, reviewButton } from "./onward";

function figures({ history, now }: State, { game, par }: Table) {
  const last = history.find((each) => each.game === game.game && each.role === game.role);
  const { guesses, average } = summary(history.filter((each) => last && gameKind(each) === gameKind(last)));
  const broke = game.outcome === "broken" && game.role === "breaker";
  return [
    game.challenge &&
      broke &&
      (game.points ? `You earn ${count(game.points, "point")}.` : "It was too late for points."),
    game.challenge && !game.secret && hiddenSecretText(last?.secretAt, now),
    par && game.rows.length > 0 && parText(game.outcome === "broken" ? game.rows.length : null, par),
    broke && guesses.length > 1 && `Your average is ${average.toFixed(1)} guesses.`,
    last?.match && !last.solo && tallyText(tally(history, last), nameOf(game, other(game.role))),
  ];
}

export function resultCard(state: State, table: Table) {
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

export function resultButtons(state: State, table: Table) {
  const { game } = table;
  const review = reviewButton({ ...game, advice: table.advice });
  if (game.role === "spectator") return review && h("div", { class: "actions" }, review);
  const gone = opponentHasLeft(game);
  const offer = offerText(game);
  const away = absence(state, table);
  const soon = secondsTo(state, table.deadlines.clock);
  const waiting = !gone && (isReady(game) || state.unanswered.length > 0);
  const main = {
    id: "again",
    class: "primary",
    "aria-disabled": state.resultIsFresh || waiting,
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
      button(main, h("span", {}, waiting && away ? "Waiting…" : onwardLabel(state, game, waiting))),
    ),
  );
}

function onwardLabel(state: State, game: Game, waiting: boolean) {
  if (game.challenge) return "Standings";
  if (opponentHasLeft(game)) return "New opponent";
  if (waiting) return `Waiting for ${nameOf(game, other(game.role))}…`;
  if (!game.match.over) return "Next game";
  if (isSolo(state)) return "Play again";
  return offerText(game) ? "Accept" : "Rematch";
}
