// Draws the card that an invitation to a match or a race opens on the start screen.

import { hostOf, isToRace, opposite, sameWord } from "../model/invitation.js";
import { raceName, summaryText } from "../model/race.js";
import { stated } from "../model/rules.js";
import { termsText } from "../model/words.js";
import { enterRace, follow, goHome, play, seatAt, take } from "../seat/session.js";
import { update } from "../state.js";
import { h } from "./dom.js";
import { button, nameField, textField } from "./parts.js";

/**
 * @import {Invitation, ToMatch, ToRace} from "../model/invitation.js"
 * @import {Seat} from "../seat/saved.js"
 * @import {State} from "../state.js"
 * @import {Child} from "./dom.js"
 */

/** @param {State} state @param {Invitation} invitation */
export const cardFor = (state, invitation) =>
  isToRace(invitation) ? raceCard(state, invitation) : matchCard(state, invitation);

/**
 * Offers someone who has left a race their own place back.
 * @param {ToRace} invitation
 * @param {Seat} seat
 */
function returnCard(invitation, seat) {
  const name = seat.name ?? (seat.request.name || "Player");
  const newcomer = () => {
    update({ name: "" });
    goHome("", { ...invitation, newcomer: true });
  };
  return h(
    "div",
    { id: "invitation", class: "card" },
    h("h3", { class: "centred" }, `Go back into ${raceName(invitation.room)}`),
    button({ id: "join", class: "primary large", onclick: () => take(seat, invitation) }, `Go on as ${name}`),
    h(
      "div",
      { class: "links" },
      button({ class: "quiet", onclick: newcomer }, "I am someone else"),
      button({ class: "quiet", onclick: () => goHome() }, "Not now"),
    ),
  );
}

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
  const seat = !invitation.newcomer && (!lobby || lobby.race) && seatAt(invitation);
  if (seat && seat.out !== "removed") return returnCard(invitation, seat);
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
        lobby?.race?.locked
          ? h("p", { class: "bad" }, "The host has locked this race, so nobody new can join.")
          : h("p", {}, "Everyone breaks the same code at once."),
        h("p", { class: "soft" }, lobby?.race ? summaryText(lobby.race) : "Looking for it…"),
      ];
  const project = button(
    {
      id: "project",
      class: "quiet",
      onclick: () => follow({ role: "screen", room: word.trim() || undefined }),
    },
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
  if (!sameWord(word, room)) {
    const find = () => follow({ role: "racer", room: word.trim() || undefined });
    return invitationCard(state, "Find that race", find, words, project, field);
  }
  const accept = () => enterRace(room, true);
  return invitationCard(state, none ? "Open a new race" : "Join", accept, words, project, field);
}

/** @param {State} state @param {ToMatch} invitation */
function matchCard(state, invitation) {
  const { lobby, presets } = state;
  const { role, room } = invitation;
  const host = lobby && hostOf(invitation, lobby.seats);
  const underWay = !host && room && lobby?.games[0];
  if (underWay) {
    const { setter, breaker } = underWay.players;
    const watch = () => take({ request: { type: "watch", game: underWay.game, room } });
    const words = [
      h("h3", {}, `The game in room ${room} has started`),
      h("p", { class: "soft" }, `${setter.name} and ${breaker.name} are playing it.`),
    ];
    const wait = button({ class: "quiet", onclick: () => play(invitation, invitation) }, "Wait for another");
    return invitationCard(state, "Watch it", watch, words, wait);
  }
  const yours = role === "any" && host ? opposite(host.role) : role;
  const task = { setter: "You set the code.", breaker: "You break the code.", any: "" }[yours];
  const nobody = lobby
    ? "Nobody is waiting yet. Join, and the game starts when they come."
    : "Looking for your host…";
  const title = !host
    ? "You are invited"
    : host.yours
      ? "This is your own invitation"
      : `${host.name} invites you`;
  const terms = host ? stated(host, presets[0]) : {};
  return invitationCard(
    state,
    "Join",
    () => play({ ...invitation, ...terms }, invitation),
    [
      h("h3", {}, title, room && ` to room ${room}`),
      h("p", {}, task),
      h("p", { class: "soft" }, host ? termsText(host, presets[0]) : nobody),
    ],
    lobby?.race &&
      !host &&
      button({ class: "quiet", onclick: () => follow({ role: "racer", room }) }, "Join the race here"),
  );
}
