// Draws the end of a game: who won and why, the figures, and the way on.

import { again, opponentHasLeft } from "../flows/moves";
import { findOpponent } from "../flows/seating";
import { hiddenSecretText } from "../model/challenge";
import { isReady, other } from "../model/game";
import { gameKind, summary } from "../model/history";
import type { Game } from "../model/protocol";
import { parText, result } from "../model/results";
import { allOver } from "../model/twins";
import { count, nameOf, offerText } from "../model/words";
import { absence, isSolo, type State, secondsTo, type Table } from "../state";
import { button } from "./controls";
import { classes, h } from "./dom";
import { clauses, clock, heading, trouble } from "./frame";
import { friendButton, reviewButton } from "./onward";
import { reviewButtons } from "./twins";

function figures({ history, now }: State, { game, twin, par, comparison }: Table) {
  if (twin) return [comparison && `The coach: ${comparison}`];
  const record = history.find((each) => each.game === game.game && each.role === game.role);
  const { guesses, average } = summary(
    history.filter((each) => record && gameKind(each) === gameKind(record)),
  );
  const wasBroken = game.outcome === "broken";
  const brokeIt = wasBroken && game.role === "breaker";
  const earned = game.points ? `You earn ${count(game.points, "point")}.` : "It was too late for points.";
  return [
    game.challenge && brokeIt && earned,
    game.challenge && !game.secret && hiddenSecretText(record?.secretAt, now),
    par && game.rows.length > 0 && parText(wasBroken ? game.rows.length : null, par),
    brokeIt && guesses.length > 1 && `Your average is ${average.toFixed(1)} guesses.`,
  ];
}

export function resultCard(state: State, table: Table) {
  const { headline, why, score, congratulate } = result(table);
  const lines = figures(state, table).flatMap((line) => (line ? h("li", {}, line) : []));
  return h(
    "section",
    { id: "result", class: classes(congratulate && "won") },
    heading(...clauses(headline)),
    why.length > 0 && h("p", { id: "why" }, why.join(" ")),
    score && h("p", { id: "score" }, score),
    h("ul", { id: "figures", "aria-live": table.twin && "polite" }, ...lines),
    trouble(state),
  );
}

function onwardLabel(state: State, game: Game) {
  if (game.challenge) return "Standings";
  if (opponentHasLeft(game)) return "New opponent";
  if (isSolo(state)) return game.match.over ? "Play again" : "Next game";
  if (!game.tally?.result) return game.twin ? "Next round" : "Swap sides";
  return offerText(game) ? "Accept" : "Rematch";
}

export function resultButtons(state: State, table: Table) {
  const { game, twin, advice, deadlines } = table;
  const reviews = twin ? reviewButtons(table) : [reviewButton({ ...game, advice })];
  if (game.role === "spectator" || !allOver(table)) return h("div", { class: "actions reviews" }, ...reviews);

  const hasLeft = opponentHasLeft(game);
  const away = absence(state, table);
  const isOnlyAway = away !== "" && !hasLeft;
  const isWaiting = !hasLeft && (isReady(game) || state.unanswered.length > 0);
  const waitingLabel = away ? "Waiting…" : `Waiting for ${nameOf(game, other(game.role))}…`;
  const offer = offerText(game);
  const startsIn = secondsTo(state, deadlines.clock ?? deadlines.twinClock);
  // Two people who are still at the table have each other to play.
  const suggestsFriend = game.match.over && !isWaiting && (!game.tally || hasLeft);
  const main = {
    id: "again",
    class: classes("primary", isWaiting && "awaiting"),
    "aria-disabled": state.resultIsFresh || isWaiting,
    onclick: () => again(table),
  };
  return h(
    "div",
    { class: "stack" },
    away ? h("p", { id: "note", class: "soft centred" }, away) : offer && h("p", { id: "offer" }, offer),
    startsIn !== undefined && h("p", { class: "soft centred" }, "The next game starts in ", clock(startsIn)),
    h(
      "div",
      { class: "actions onward" },
      ...reviews,
      suggestsFriend && friendButton(game),
      isOnlyAway && game.match.over && button({ id: "anew", onclick: () => findOpponent() }, "New opponent"),
      button(main, h("span", {}, isWaiting && game.tally ? waitingLabel : onwardLabel(state, game))),
    ),
  );
}
