// Draws a race, for an entrant with no guess to make: while it gathers, after their game, and between rounds.

import * as words from "../model/race.js";
import { count, spelled } from "../model/words.js";
import { goOn, termsFor } from "../seat/host.js";
import { leave } from "../seat/session.js";
import { isScreen, secondsTo, table } from "../state.js";
import { friendButton } from "./challenge.js";
import { honour } from "./debrief.js";
import { classes, h } from "./dom.js";
import { bar, button, clock, heading, icon, leaveButton, opens, pegs, pulse, trouble } from "./parts.js";
import { reviewButton } from "./review.js";
import { shareCard } from "./share.js";
import { arrival, moreText, podiumOf, standing } from "./standings.js";
import { stillBoard } from "./still.js";

/**
 * @import {Race} from "../model/protocol.js"
 * @import {State} from "../state.js"
 */

const HOSTS_CONTROLS = "invite, end a round, finish, lock, remove";

/** @param {Race} race */
export const raceLeaveButton = ({ phase, hosting }) =>
  leaveButton(phase === "over" && !hosting ? leave : opens("leave"));

/**
 * Draws the host's next button, or tells the others whom they are waiting for.
 * @param {State} state
 * @param {Race} race
 */
export function startButton(state, race) {
  const racing = race.phase === "racing";
  if (!race.hosting)
    return !racing && h("p", { id: "waiting", class: "soft centred" }, words.waitingText(race));
  const attributes = {
    id: "start",
    class: classes("primary large", !race.players && "unready"),
    "aria-disabled": racing || state.settling || state.unanswered.length > 0,
    onclick: () => goOn(race),
  };
  return button(attributes, racing ? `Round ${race.round} is on` : `Start ${words.nextRound(race)}`);
}

/**
 * Draws the race's terms, which can be changed until its first round starts.
 * @param {State} state
 * @param {Race} race
 */
export function terms(state, race) {
  const text = words.raceTermsText(termsFor(state, race));
  if (race.phase !== "gathering" && !(race.phase === "over" && race.hosting)) return null;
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

/** @param {State} state @param {Race} race */
function news(state, race) {
  const game = table()?.game;
  const { phase, secret, rules } = race;
  const broke = game?.outcome === "broken";
  const won = phase === "over" ? words.isYou(race, words.podium(race)[0]) : broke;
  const title = phase === "racing" && broke ? "You broke it!" : words.headline(race);
  const host = words.openedText(race) || (race.hosting && "You are the host.");
  const sitsOut = phase === "racing" && race.you?.status === "waiting" && "You play from the next round.";
  const lines = [game && words.ownGameText(game), sitsOut, words.placeText(race), honour(state), host];
  return h(
    "section",
    { id: "result", class: classes("stack", won && "won") },
    phase === "gathering" && pulse(),
    heading(title),
    phase === "over" && podiumOf(race),
    h("div", { id: "why" }, ...lines.map((line) => line && h("p", {}, line))),
    secret &&
      h(
        "div",
        { id: "answer", class: "wood sample", "--count": rules.pegs + 2 },
        h("small", {}, "Secret", h("span", { class: "unseen" }, `: ${spelled(secret)}`)),
        pegs(secret, rules.symbols),
      ),
    phase === "racing" &&
      h("p", { class: "soft" }, `${words.finishedText(race)} `, clock(secondsTo(state, state.roundEnds))),
    trouble(state),
  );
}

/** @param {Race} race */
function entrants(race) {
  const gathering = race.phase === "gathering";
  const lines = words.linesWithYou(race).map((line) => (gathering ? arrival : standing)(race, line));
  return h(
    "section",
    { class: "card" },
    h("h3", {}, gathering ? count(race.players, "player") : "Standings"),
    h(gathering ? "ul" : "ol", { id: "standings", class: gathering ? "names" : "lines" }, ...lines),
    moreText(race) && h("p", { class: "soft centred" }, moreText(race)),
  );
}

/** @param {State} state @param {Race} race */
export function raceScreen(state, race) {
  const game = table()?.game;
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
        terms(state, race),
        startButton(state, race),
        race.hosting && button({ onclick: opens("host") }, "Host’s controls", h("small", {}, HOSTS_CONTROLS)),
        !race.hosting && isScreen(state) && button({ onclick: opens("afresh") }, "Open a race of my own"),
        gathering && entrants(race),
        // Before the secret is shown, a review could give it away.
        game?.secret && reviewButton(game, null),
        race.phase === "over" && game && friendButton(game),
      ),
      h(
        "div",
        { class: "stack" },
        gathering ? !race.locked && state.share && shareCard(state.share) : entrants(race),
        game && game.rows.length > 0 && stillBoard(game),
        race.you &&
          button({ id: "newcomer", class: "quiet", onclick: opens("newcomer") }, `Not ${race.you.name}?`),
      ),
    ),
  );
}
