// Draws the start screen: games to resume, an invitation or the ways to play, and on a first visit the lesson.

import { attemptsAt, usualDaily, visit } from "../flows/challenge";
import { goHome } from "../flows/navigation";
import { prepareChallenge } from "../flows/opening";
import { play } from "../flows/seating";
import { showStats } from "../flows/stats";
import { showWall } from "../flows/wall";
import { hasBroken } from "../model/history";
import type { Invitation } from "../model/invitation";
import type { Play } from "../model/protocol";
import { chosenPreset, termsOf } from "../model/rules";
import { NOT_SAVING, presetName, roomText, termsText } from "../model/words";
import { withTeaching } from "../net/teaching";
import { button, icon, iconButton, opens } from "../parts/controls";
import { type Attributes, h } from "../parts/dom";
import { bar, heading, trouble } from "../parts/frame";
import { cardFor } from "../parts/invitation";
import { lesson } from "../parts/lesson";
import {
  challengeOffers,
  closedOffers,
  raceOffer,
  seatOffers,
  secretOffers,
  waiterOffers,
} from "../parts/offers";
import { pegs } from "../parts/pegs";
import { whoIsPlaying } from "../parts/people";
import { chosenRoom, chosenRules, type State, setup, usualRules } from "../state";
import type { Seat } from "../storage/seats";

export function homeScreen(state: State, invitation: Invitation | null) {
  return h(
    "div",
    { class: "page" },
    bar(
      state,
      null,
      state.history.length > 0 && iconButton("stats", "Your games", { id: "stats", onclick: showStats }),
    ),
    h(
      "div",
      { class: "cards home" },
      intro(state, invitation),
      h(
        "div",
        { class: "stack" },
        trouble(state),
        state.savingFails && h("p", { class: "soft bad centred" }, NOT_SAVING),
        !invitation && secretOffers(state),
        seatOffers(state),
        !invitation && raceOffer(state),
        invitation ? cardFor(state, invitation) : waysToPlay(state),
        !invitation && closedOffers(state),
      ),
    ),
  );
}

function intro(state: State, invitation: Invitation | null) {
  const { symbols } = invitation ? usualRules : chosenRules(state);
  return h(
    "section",
    { class: "intro" },
    state.hasPlayed && h("div", { class: "wood sample", "--count": symbols.length }, pegs(symbols, symbols)),
    heading("Find the secret code"),
    !state.hasPlayed && lesson(usualRules),
  );
}

function dailyDetail(own: Seat | undefined, players: number | undefined) {
  if (own) return `${own.request.name} ${own.out ? "has played" : "has not finished"}`;
  return players ? `${players.toLocaleString("en")} so far, not you` : "one try a day";
}

function dailyButton({ lobby, history }: State) {
  // It is there from the start, so that nothing moves under a finger when the server answers.
  if (lobby && !lobby.daily) return null;
  const target = usualDaily();
  const own = lobby ? attemptsAt(target, lobby.daily).find(({ missing }) => !missing) : undefined;
  const players = target.room ? undefined : lobby?.daily?.players; // The lobby is the public room's.
  return button(
    { id: "daily", onclick: () => visit(target) },
    hasBroken(own?.challenge, history) ? "Today’s code\u00a0✓" : "Today’s code",
    h("small", {}, dailyDetail(own, players), roomText(target.room)),
  );
}

const way = (title: string, detail: string, attributes: Attributes) =>
  button(attributes, title, h("small", {}, detail));

function waysToPlay(state: State) {
  const terms = termsOf(state.choices, setup.presets);
  const room = chosenRoom(state);
  const playAs = (role: Play["role"]) => ({
    value: role,
    onclick: () => play({ role, room, ...termsOf(state.choices, setup.presets, role) }),
  });
  const playSolo = () => play({ role: "breaker", opponent: "computer", room, ...terms });
  const preset = presetName(chosenPreset(state.choices, setup.presets) ?? "your own");
  return h(
    "div",
    { class: "card" },
    button({ id: "solo", class: "primary large", onclick: playSolo }, "Play the computer"),
    h(
      "div",
      { class: "pair" },
      dailyButton(state),
      setup.coach &&
        way("Puzzles", "only one code fits", {
          id: "puzzles",
          onclick: () => withTeaching(({ openKind }) => openKind()),
        }),
    ),
    h("h3", { class: "rule" }, "or play with others"),
    whoIsPlaying(state),
    h(
      "div",
      { id: "friends" },
      way("Play a friend", "break each other’s code, head to head", {
        class: "large",
        ...playAs("both"),
      }),
      button({ class: "quiet", ...playAs("setter") }, "Only set a code"),
      button({ class: "quiet", ...playAs("breaker") }, "Only break a code"),
    ),
    h(
      "div",
      { class: "pair" },
      way("Race", "everyone at once", { id: "enter", onclick: () => goHome("", { role: "racer", room }) }),
      way("Challenge", "they play any time", { id: "challenge", onclick: () => prepareChallenge() }),
    ),
    challengeOffers(state),
    waiterOffers(state),
    button(
      { id: "rules", class: "setting", onclick: opens("rules") },
      h("span", {}, `Rules: ${preset}`, h("small", {}, termsText(terms, usualRules), roomText(room))),
      icon("next"),
    ),
    button({ id: "watch", class: "quiet", onclick: () => showWall(room) }, "Watch the games"),
  );
}
