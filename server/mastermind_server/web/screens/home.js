// Draws the start screen: games to resume, an invitation or the ways to play, and on a first visit the lesson.

import { dayText, timeLeft } from "../model/challenge.js";
import { isAgainstComputer } from "../model/invitation.js";
import { summaryText } from "../model/race.js";
import { chosenPreset, rulesOf, termsOf } from "../model/rules.js";
import { ago, count, presetName, roomText, rulesName, soughtText, termsText } from "../model/words.js";
import { attemptsAt, playToday, prepareChallenge, takePlace, usualDaily, visit } from "../seat/challenge.js";
import { showStats } from "../seat/coach.js";
import { openKind } from "../seat/puzzles.js";
import { allOpened, isUntouched } from "../seat/saved.js";
import { enterRace, follow, forget, goHome, meet, play, seatAt, showWall } from "../seat/session.js";
import { setup } from "../state.js";
import { h } from "./dom.js";
import { lesson } from "./help.js";
import { cardFor } from "./invitation.js";
import { bar, button, folded, heading, icon, iconButton, nameField, opens, pegs, trouble } from "./parts.js";

/**
 * @import {Invitation} from "../model/invitation.js"
 * @import {OpenSeat, Role} from "../model/protocol.js"
 * @import {Seat} from "../seat/saved.js"
 * @import {State} from "../state.js"
 * @import {Child} from "./dom.js"
 */

const WAITERS_SHOWN = 3;
const CHALLENGES_SHOWN = 2;
const SEATS_SHOWN = 1; // so that Play stays in view

/** @param {State} state @param {Invitation | null} invitation */
export function homeScreen(state, invitation) {
  // A wait that another tab is keeping up is among the lobby's.
  const isWaitingHere = (/** @type {Seat} */ { seated }) =>
    !seated && state.lobby?.seats.some(({ yours }) => yours);
  const seats = state.seats.filter(
    (seat) => !seat.leaving && !seat.out && !isUntouched(seat) && !isWaitingHere(seat),
  );
  return h(
    "div",
    { class: "page" },
    bar(state, null, state.history.length > 0 && iconButton("stats", "Your games", { onclick: showStats })),
    h(
      "div",
      { class: "cards home" },
      intro(state, invitation),
      h(
        "div",
        { class: "stack" },
        trouble(state),
        seats.length > 0 &&
          h(
            "div",
            { id: "seats", class: "offers", role: "group", "aria-label": "Unfinished games" },
            ...folded(
              seats.map((seat) => resumeOffer(seat, state)),
              SEATS_SHOWN,
              "More saved games",
            ),
          ),
        !invitation && raceOffer(state),
        invitation ? cardFor(state, invitation) : waysToPlay(state),
        state.forgetful &&
          h("p", { class: "soft" }, "This browser is saving nothing, so closing the tab loses a game."),
      ),
    ),
  );
}

/** @param {State} state @param {Invitation | null} invitation */
function intro({ taught, choices, presets }, invitation) {
  const { symbols } = invitation ? presets[0] : rulesOf(choices, presets);
  return h(
    "section",
    { class: "intro" },
    taught && h("div", { class: "wood sample", "--count": symbols.length }, pegs(symbols, symbols)),
    heading("Find the secret code"),
    !taught && lesson(presets[0]),
  );
}

/** @param {string} title @param {string} detail @param {Child[]} buttons */
const offer = (title, detail, ...buttons) =>
  h("div", { class: "offer" }, h("p", {}, h("b", {}, title), h("small", {}, detail)), ...buttons);

/** @param {Seat} seat @param {number} now @returns {[title: string, detail: string]} */
function seatText({ request, progress, race, seated, name, date }, now, today = "") {
  if (request.type === "attempt") {
    const what = date ? `the code of ${dayText(date)}` : "a challenge";
    return [
      `${request.name}’s try at ${what}`,
      date && date < today ? "It has closed" : `${count(progress?.guesses ?? 0, "guess")} so far`,
    ];
  }
  if (request.type === "enter") {
    const where =
      !race || race.phase === "gathering"
        ? "Gathering"
        : race.phase === "over"
          ? "Finished"
          : `Round ${race.round} of ${race.rounds}`;
    return [request.playing ? `Your race${name ? `, as ${name}` : ""}` : "A race’s screen", where];
  }
  if (progress) {
    const { opponent, rules, preset, guesses, ends = now } = progress;
    const how = ends < now ? "its clock has run out" : `${count(guesses, "guess")} so far`;
    return [`Against ${opponent}`, `${rulesName(rules, preset)}, ${how}`];
  }
  return seated ? ["Your game", "Unfinished"] : [`Waiting for ${soughtText(request.role)}`, "Not started"];
}

/** @param {Seat} seat @param {State} state */
function resumeOffer(seat, { now, lobby }) {
  const { request, missing, seen = now } = seat;
  const [title, detail] = seatText(seat, now, lobby?.daily?.date);
  const where = isAgainstComputer(request) ? "" : roomText(request.room);
  return offer(
    title,
    missing ? "Not on this server now" : `${detail}${where} · ${ago(seen, now)}`,
    missing && button({ class: "quiet", onclick: () => forget(seat) }, "Forget"),
    button({ class: missing ? "" : "primary", onclick: () => takePlace(seat) }, "Resume"),
  );
}

/**
 * Offers the open race. Whoever has given no name is asked for one first, since the whole room will see it.
 * @param {State} state
 */
function raceOffer({ lobby, name }) {
  const invitation = /** @type {const} */ ({ role: "racer" });
  const onclick = () =>
    name.trim() && !seatAt(invitation) ? enterRace(undefined, true) : follow(invitation);
  const join = button({ class: "primary", onclick }, "Join the race");
  return (
    lobby?.race &&
    h(
      "div",
      { id: "racing", class: "offers" },
      offer(
        lobby.race.phase === "over" ? "A race has just ended" : "A race is on",
        summaryText(lobby.race),
        join,
      ),
    )
  );
}

/** @param {State} state */
function dailyButton({ lobby }) {
  const { room } = usualDaily();
  // It is there from the start, so that nothing moves under a finger when the server answers.
  if (lobby && !lobby.daily) return null;
  const [own] = lobby ? attemptsAt({ daily: true, room }, lobby.daily) : [];
  const players = !room && lobby?.daily?.players;
  const untried = players ? `${players.toLocaleString("en")} so far, not you` : "one try a day";
  const detail = !own ? untried : `${own.request.name} ${own.out ? "has played" : "has not finished"}`;
  return button(
    { id: "daily", onclick: playToday },
    own?.out ? "Today’s code ✓" : "Today’s code",
    h("small", {}, detail, roomText(room)),
  );
}

/**
 * Lists the open challenges, and then those of this browser that the lobby does not have.
 * @param {State} state
 */
function challengeOffers({ lobby, now }) {
  const [listed, own] = [lobby?.challenges ?? [], lobby ? allOpened() : []];
  /** @param {string} challenge @param {string} title @param {string} detail */
  const challengeOffer = (challenge, title, detail) =>
    offer(title, detail, button({ onclick: () => visit({ challenge }, { arriving: true }) }, "Open"));
  const offers = [
    ...listed.map(({ challenge, by, players, seconds_left }) => {
      const title = own.some((each) => each.challenge === challenge) ? "Your challenge" : `${by}’s challenge`;
      const played = attemptsAt({ challenge }, undefined)[0]?.out ? " ✓" : "";
      return challengeOffer(
        challenge,
        title + played,
        `${count(players, "player")} · ${timeLeft(seconds_left)} left`,
      );
    }),
    ...own
      .filter(({ challenge }) => !listed.some((each) => each.challenge === challenge))
      .map(({ challenge, seen, room }) =>
        challengeOffer(challenge, "Your challenge", `Set ${ago(seen, now)}${roomText(room)}`),
      ),
  ];
  return (
    offers.length > 0 &&
    h("div", { id: "challenges", class: "offers" }, ...folded(offers, CHALLENGES_SHOWN, "More challenges"))
  );
}

/** @param {State} state */
function waysToPlay(state) {
  const { choices, presets } = state;
  const terms = termsOf(choices, presets);
  const room = state.room.trim() || undefined;
  const waiters = room ? [] : (state.lobby?.seats.slice(0, WAITERS_SHOWN) ?? []);
  /** @param {Role} role @param {string} title @param {string} detail */
  const withFriend = (role, title, detail) =>
    button({ value: role, onclick: () => play({ role, room, ...terms }) }, title, h("small", {}, detail));
  const waiterOffer = (/** @type {OpenSeat} */ host) =>
    offer(
      `${host.yours ? "In another tab, you are" : `${host.name} is`} waiting for ${soughtText(host.role)}`,
      termsText(host, presets[0]),
      !host.yours && button({ onclick: () => meet(host, undefined) }, "Join"),
    );
  const solo = () => play({ role: "breaker", opponent: "computer", room, ...terms });
  const name = presetName(chosenPreset(choices, presets) ?? "your own");
  return h(
    "div",
    { class: "card" },
    button({ id: "solo", class: "primary large", onclick: solo }, "Play the computer"),
    h(
      "div",
      { class: "pair" },
      dailyButton(state),
      setup.coach &&
        button({ id: "puzzles", onclick: () => openKind() }, "Puzzles", h("small", {}, "only one code fits")),
    ),
    h("h3", { class: "rule" }, "or play with others"),
    nameField(state),
    h(
      "div",
      { class: "pair" },
      withFriend("setter", "Set a code", "they guess it"),
      withFriend("breaker", "Break a code", "you guess theirs"),
    ),
    h(
      "div",
      { class: "pair" },
      button(
        { id: "enter", onclick: () => goHome("", { role: "racer", room }) },
        "Race",
        h("small", {}, "everyone at once"),
      ),
      button(
        { id: "challenge", onclick: () => prepareChallenge() },
        "Challenge",
        h("small", {}, "they play any time"),
      ),
    ),
    challengeOffers(state),
    waiters.length > 0 && h("div", { id: "waiters", class: "offers" }, ...waiters.map(waiterOffer)),
    button(
      { id: "rules", class: "setting", onclick: opens("rules") },
      h("span", {}, `Rules: ${name}`, h("small", {}, termsText(terms, presets[0]), roomText(room))),
      icon("next"),
    ),
    button({ id: "watch", class: "quiet", onclick: () => showWall(room) }, "Watch the games"),
  );
}
