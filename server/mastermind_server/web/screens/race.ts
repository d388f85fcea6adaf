// Draws a race, for an entrant with no guess to make: while it gathers, after their game, and between rounds.

import { canStart, goOn, termsFor } from "../flows/host";
import { leave } from "../flows/seating";
import type { Game, Race, Rules } from "../model/protocol";
import {
  finishedText,
  headline,
  isYou,
  linesWithYou,
  nextRound,
  openedText,
  ownGameText,
  placeText,
  podium,
  raceTermsText,
  waitingText,
} from "../model/race";
import { count, spelled } from "../model/words";
import { button, icon, opens } from "../parts/controls";
import { honour } from "../parts/debrief";
import { classes, h } from "../parts/dom";
import { bar, clock, heading, leaveButton, trouble } from "../parts/frame";
import { friendButton, reviewButton } from "../parts/onward";
import { pegs, pulse } from "../parts/pegs";
import { notMeButton } from "../parts/people";
import { shareCard } from "../parts/share";
import { arrival, moreText, podiumOf, standing } from "../parts/standings";
import { stillBoard } from "../parts/still";
import { currentTable, isScreen, type State, secondsTo } from "../state";

const HOSTS_CONTROLS = "invite, end a round, finish, lock, remove";

export const raceLeaveButton = ({ phase, hosting }: Race) =>
  leaveButton(phase === "over" && !hosting ? leave : opens("leave"));

/** Draws the host's next button, or tells the others whom they are waiting for. */
export function startButton(state: State, race: Race) {
  const racing = race.phase === "racing";
  if (!race.hosting) return !racing && h("p", { id: "waiting", class: "soft centred" }, waitingText(race));
  const attributes = {
    id: "start",
    class: classes("primary large", !race.players && "unready"),
    "aria-disabled": !canStart(state, race),
    onclick: () => goOn(race),
  };
  return button(attributes, racing ? `Round ${race.round} is on` : `Start ${nextRound(race)}`);
}

/** Draws the race's terms, which can be changed until its first round starts. */
export function raceTerms(state: State, race: Race) {
  const text = raceTermsText(termsFor(state, race));
  const canChange = race.phase === "gathering" || (race.phase === "over" && race.hosting);
  if (!canChange) return null;
  if (!race.hosting)
    return h(
      "p",
      { id: "terms", class: "soft centred" },
      text,
      h("small", {}, "unless the host changes them"),
    );
  return button(
    { id: "terms", class: "setting", onclick: opens("terms") },
    h("span", {}, "Rules, rounds and clock", h("small", {}, text)),
    icon("next"),
  );
}

function newsLines(state: State, race: Race, game: Game | undefined) {
  const sitsOut = race.phase === "racing" && race.you?.status === "waiting";
  return [
    game && ownGameText(game),
    sitsOut && "You play from the next round.",
    placeText(race),
    honour(state),
    openedText(race) || (race.hosting && "You are the host."),
  ];
}

function secretSample(secret: string, rules: Rules) {
  return h(
    "div",
    { id: "answer", class: "wood sample", "--count": rules.pegs + 2 },
    h("small", {}, "Secret", h("span", { class: "unseen" }, `: ${spelled(secret)}`)),
    pegs(secret, rules.symbols),
  );
}

function news(state: State, race: Race) {
  const game = currentTable()?.game;
  const { phase, secret, rules } = race;
  const broke = game?.outcome === "broken";
  const won = phase === "over" ? isYou(race, podium(race)[0]) : broke;
  return h(
    "section",
    { id: "result", class: classes("stack", won && "won") },
    phase === "gathering" && pulse(),
    heading(phase === "racing" && broke ? "You broke it!" : headline(race)),
    phase === "over" && podiumOf(race),
    h("div", { id: "why" }, ...newsLines(state, race, game).map((line) => line && h("p", {}, line))),
    secret && secretSample(secret, rules),
    phase === "racing" &&
      h("p", { class: "soft" }, `${finishedText(race)} `, clock(secondsTo(state, state.roundEnds))),
    trouble(state),
  );
}

function entrants(race: Race) {
  const lines = linesWithYou(race);
  const gathering = race.phase === "gathering";
  const list = gathering
    ? h("ul", { id: "standings", class: "names" }, ...lines.map((line) => arrival(race, line)))
    : h("ol", { id: "standings", class: "lines" }, ...lines.map((line) => standing(race, line)));
  return h(
    "section",
    { class: "card" },
    h("h3", {}, gathering ? count(race.players, "player") : "Standings"),
    list,
    moreText(race) && h("p", { class: "soft centred" }, moreText(race)),
  );
}

export function raceScreen(state: State, race: Race) {
  const game = currentTable()?.game;
  const gathering = race.phase === "gathering";
  return h(
    "div",
    { class: "page" },
    bar(state, raceLeaveButton(race)),
    h(
      "div",
      { id: "race", class: "cards race" },
      h(
        "div",
        { class: "stack" },
        news(state, race),
        raceTerms(state, race),
        startButton(state, race),
        race.hosting && button({ onclick: opens("host") }, "Host’s controls", h("small", {}, HOSTS_CONTROLS)),
        !race.hosting && isScreen(state) && button({ onclick: opens("afresh") }, "Open a race of my own"),
        gathering && entrants(race),
        game && reviewButton(game),
        race.phase === "over" && game && friendButton(game),
      ),
      h(
        "div",
        { class: "stack" },
        gathering ? !race.locked && state.share && shareCard(state.share) : entrants(race),
        game && game.rows.length > 0 && stillBoard(game),
        race.you && notMeButton(race.you.name),
      ),
    ),
  );
}
