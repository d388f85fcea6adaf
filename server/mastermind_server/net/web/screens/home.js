// The start: games to resume, an invitation or the ways to play, and on a first visit the lesson.

import { hostOf, opposite } from "../model/invitation.js";
import { rulesOf, termsOf } from "../model/rules.js";
import { count, roomText, rulesName, soughtText, termsText } from "../model/words.js";
import { forget, goHome, play, showLobby, take } from "../seat/session.js";
import { h } from "./dom.js";
import { lesson } from "./help.js";
import { bar, button, heading, icon, iconButton, nameField, opens, pegs, trouble } from "./parts.js";

/**
 * @import {Invitation} from "../model/invitation.js"
 * @import {OpenSeat, Role} from "../model/protocol.js"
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
    bar(
      state,
      null,
      state.history.length > 0 && iconButton("stats", "Your games", { onclick: opens("stats") }),
    ),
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
            ...seats.map(resumeOffer),
          ),
        invitation ? invitationCard(state, invitation) : waysToPlay(state),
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

/** @param {Seat} seat */
function resumeOffer(seat) {
  const { request, progress, missing } = seat;
  const room = request.opponent ? "" : roomText(request.room);
  const title = progress
    ? `Against ${progress.opponent}`
    : seat.seated
      ? "Your game"
      : `Waiting for ${soughtText(request.role)}`;
  const detail = progress
    ? `${count(progress.guesses, "guess")} so far`
    : seat.seated
      ? "Unfinished"
      : "Not started";
  return offer(
    title,
    missing ? "Not on this server now" : detail + room,
    missing && button({ class: "quiet", onclick: () => forget(seat) }, "Forget"),
    button({ class: missing ? "" : "primary", onclick: () => take(seat) }, "Resume"),
  );
}

/**
 * Stating the host's terms makes sure that those shown are those played.
 * @param {Invitation} invitation
 * @param {OpenSeat} [host]
 */
const join = (invitation, host) =>
  play({ ...invitation, rules: host?.rules, games: host?.games, clock: host?.clock }, invitation);

/** @param {State} state @param {Invitation} invitation */
function invitationCard(state, invitation) {
  const { role, room } = invitation;
  const host = state.lobby && hostOf(invitation, state.lobby.seats);
  const yours = role === "any" && host ? opposite(host.role) : role;
  const task = { setter: "You set the code.", breaker: "You break the code.", any: "" }[yours];
  const nobody = state.lobby
    ? "Nobody is waiting yet. Join, and the game starts when they come."
    : "Looking for your host…";
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    join(invitation, host ?? undefined);
  };
  return h(
    "form",
    { id: "invitation", class: "card", onsubmit },
    h(
      "div",
      { class: "centred", role: "status" },
      h("h3", {}, host ? `${host.name} invites you` : "You are invited", room && ` to room ${room}`),
      h("p", {}, task),
      h("p", { class: "soft" }, host ? termsText(host, state.presets[0]) : nobody),
    ),
    nameField(state),
    h("button", { id: "join", class: "primary large" }, "Join"),
    button({ class: "quiet", onclick: () => goHome() }, "Not now"),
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
    h("h3", { class: "rule" }, "or play a friend"),
    nameField(state),
    h(
      "div",
      { class: "pair" },
      withFriend("setter", "Set a code", "they guess it"),
      withFriend("breaker", "Break a code", "you guess theirs"),
    ),
    waiters.length > 0 && h("ul", { id: "waiters", class: "offers" }, ...waiters.map(waiterOffer)),
    button(
      { id: "rules", class: "setting", onclick: opens("rules") },
      h("span", {}, `Rules: ${name}`, h("small", {}, termsText(terms, presets[0]), roomText(room))),
      icon("next"),
    ),
    button({ id: "watch", class: "quiet", onclick: () => showLobby(room) }, "Watch a game"),
  );
}
