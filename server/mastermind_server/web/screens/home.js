// The start: games to resume, an invitation or the ways to play, and on a first visit the lesson.

import { hostOf, isAgainstComputer, isToRace, opposite, sameRoom } from "../model/invitation.js";
import { raceName, summaryText } from "../model/race.js";
import { rulesOf, termsOf } from "../model/rules.js";
import { count, roomText, rulesName, soughtText, termsText } from "../model/words.js";
import { showStats } from "../seat/coach.js";
import { enterRace, forget, goHome, play, showWall, take } from "../seat/session.js";
import { update } from "../state.js";
import { h } from "./dom.js";
import { lesson } from "./help.js";
import {
  bar,
  button,
  heading,
  icon,
  iconButton,
  nameField,
  opens,
  pegs,
  textField,
  trouble,
} from "./parts.js";

/**
 * @import {Invitation, ToMatch, ToRace} from "../model/invitation.js"
 * @import {OpenSeat, Role, Rules} from "../model/protocol.js"
 * @import {Seat} from "../seat/saved.js"
 * @import {State} from "../state.js"
 * @import {Child} from "./dom.js"
 */

const WAITERS_SHOWN = 3;

/** @param {State} state @param {Invitation | null} invitation */
export function homeScreen(state, invitation) {
  const seats = state.seats.filter(({ leaving }) => !leaving);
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
            "ul",
            { id: "seats", class: "offers", "aria-label": "Unfinished games" },
            ...seats.map((seat) => resumeOffer(seat, state.presets)),
          ),
        !invitation && raceOffer(state),
        !invitation
          ? waysToPlay(state)
          : isToRace(invitation)
            ? raceCard(state, invitation)
            : matchCard(state, invitation),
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
  h("li", { class: "offer" }, h("p", {}, h("b", {}, title), h("small", {}, detail)), ...buttons);

/** @param {Seat} seat @param {Rules[]} presets @returns {[title: string, detail: string]} */
function seatText({ request, progress, race, seated }, presets) {
  if (request.type === "enter") {
    const where =
      !race || race.phase === "gathering"
        ? "Gathering"
        : race.phase === "over"
          ? "Finished"
          : `Round ${race.round} of ${race.rounds}`;
    return [request.playing ? "Your race" : "A race’s screen", where];
  }
  if (progress)
    return [
      `Against ${progress.opponent}`,
      `${rulesName(progress.rules, presets)}, ${count(progress.guesses, "guess")} so far`,
    ];
  return seated ? ["Your game", "Unfinished"] : [`Waiting for ${soughtText(request.role)}`, "Not started"];
}

/** @param {Seat} seat @param {Rules[]} presets */
function resumeOffer(seat, presets) {
  const { request, missing } = seat;
  const [title, detail] = seatText(seat, presets);
  return offer(
    title,
    missing ? "Not on this server now" : detail + (isAgainstComputer(request) ? "" : roomText(request.room)),
    missing && button({ class: "quiet", onclick: () => forget(seat) }, "Forget"),
    button({ class: missing ? "" : "primary", onclick: () => take(seat) }, "Resume"),
  );
}

/**
 * Whoever has given no name is asked for one first, since the whole room will see it.
 * @param {State} state
 */
function raceOffer({ lobby, name }) {
  const onclick = () => (name.trim() ? enterRace(undefined, true) : goHome("", { role: "racer" }));
  const join = button({ class: "primary", onclick }, "Join the race");
  return (
    lobby?.race &&
    h("ul", { id: "racing", class: "offers" }, offer("A race is on", summaryText(lobby.race), join))
  );
}

/**
 * Stating the host's terms makes sure that those shown are those played.
 * @param {ToMatch} invitation
 * @param {OpenSeat} [host]
 */
const join = (invitation, host) =>
  play({ ...invitation, rules: host?.rules, games: host?.games, clock: host?.clock }, invitation);

/**
 * @param {State} state @param {string} verb @param {() => void} accept
 * @param {Child[]} words @param {Child} more @param {Child} field
 */
function invitationCard(state, verb, accept, words, more, field = null) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    accept();
  };
  return h(
    "form",
    { id: "invitation", class: "card", onsubmit },
    h("div", { class: "centred", role: "status" }, ...words),
    field,
    nameField(state),
    h("button", { id: "join", class: "primary large" }, verb),
    h("div", { class: "links" }, more, button({ class: "quiet", onclick: () => goHome() }, "Not now")),
  );
}

/** @param {State} state @param {ToRace} invitation */
function raceCard(state, invitation) {
  const { lobby, screen } = state;
  const { room } = invitation;
  const word = (screen.name === "home" ? screen.word : undefined) ?? room ?? "";
  const none = lobby && !lobby.race;
  const doubt = room
    ? "Check the word, or open a new race under it."
    : "Give a race’s word, or open one as its host.";
  const words = none
    ? [
        h("h3", {}, room ? `There is no ${raceName(room)} yet` : "No race is on"),
        h("p", { class: "soft" }, doubt),
      ]
    : [
        h("h3", {}, `Join ${raceName(room)}`),
        h("p", {}, "Everyone breaks the same code at once."),
        h("p", { class: "soft" }, lobby?.race ? summaryText(lobby.race) : "Looking for it…"),
      ];
  const project = button(
    { id: "project", class: "quiet", onclick: () => enterRace(word.trim() || undefined, false) },
    "Be the big screen",
  );
  const field =
    none &&
    textField("Race word", (word) => update({ screen: { name: "home", invitation, word } }), {
      name: "word",
      value: word,
      autocapitalize: "off",
      placeholder: "none",
    });
  if (!sameRoom(word, room)) {
    const find = () => goHome("", { role: "racer", room: word.trim() || undefined });
    return invitationCard(state, "Find that race", find, words, project, field);
  }
  const verb = none ? "Open a new race" : "Join";
  return invitationCard(state, verb, () => enterRace(room, true), words, project, field);
}

/** @param {State} state @param {ToMatch} invitation */
function matchCard(state, invitation) {
  const { role, room } = invitation;
  const host = state.lobby && hostOf(invitation, state.lobby.seats);
  const yours = role === "any" && host ? opposite(host.role) : role;
  const task = { setter: "You set the code.", breaker: "You break the code.", any: "" }[yours];
  const nobody = state.lobby
    ? "Nobody is waiting yet. Join, and the game starts when they come."
    : "Looking for your host…";
  const race = state.lobby?.race && !host;
  return invitationCard(
    state,
    "Join",
    () => join(invitation, host ?? undefined),
    [
      h("h3", {}, host ? `${host.name} invites you` : "You are invited", room && ` to room ${room}`),
      h("p", {}, task),
      h("p", { class: "soft" }, host ? termsText(host, state.presets[0]) : nobody),
    ],
    race && button({ class: "quiet", onclick: () => enterRace(room, true) }, "Join the race here"),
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
      `${host.name} is waiting for ${soughtText(host.role)}`,
      termsText(host, presets[0]),
      button({ onclick: () => join({ role: opposite(host.role) }, host) }, "Join"),
    );
  const solo = () => play({ role: "breaker", opponent: "computer", room, ...terms });
  const name = rulesName(rulesOf(choices, presets), presets);
  return h(
    "div",
    { class: "card" },
    button({ id: "solo", class: "primary large", onclick: solo }, "Play the computer"),
    h("h3", { class: "rule" }, "or play with others"),
    nameField(state),
    h(
      "div",
      { class: "pair" },
      withFriend("setter", "Set a code", "they guess it"),
      withFriend("breaker", "Break a code", "you guess theirs"),
    ),
    button(
      { id: "enter", onclick: () => goHome("", { role: "racer", room }) },
      "Race",
      h("small", {}, "everyone breaks one code at once"),
    ),
    waiters.length > 0 && h("ul", { id: "waiters", class: "offers" }, ...waiters.map(waiterOffer)),
    button(
      { id: "rules", class: "setting", onclick: opens("rules") },
      h("span", {}, `Rules: ${name}`, h("small", {}, termsText(terms, presets[0]), roomText(room))),
      icon("next"),
    ),
    button({ id: "watch", class: "quiet", onclick: () => showWall(room) }, "Watch the games"),
  );
}
