// Draws the card that an invitation to a match or a race opens on the start screen.

import { goHome } from "../flows/navigation";
import { enterRace, follow, play, seatAt, take, watch } from "../flows/seating";
import {
  hostOf,
  type Invitation,
  isToRace,
  opposite,
  sameWord,
  type ToMatch,
  type ToRace,
} from "../model/invitation";
import { shownName } from "../model/people";
import type { LiveGame, OpenSeat } from "../model/protocol";
import { raceName, summaryText } from "../model/race";
import { stated } from "../model/rules";
import { termsText } from "../model/words";
import { type State, update, usualRules } from "../state";
import type { Seat } from "../storage/seats";
import { button, textField } from "./controls";
import { type Child, h } from "./dom";
import { notMeButton, whoIsPlaying } from "./people";

export const cardFor = (state: State, invitation: Invitation) =>
  isToRace(invitation) ? raceCard(state, invitation) : matchCard(state, invitation);

const lastResult = ({ result }: Seat) => result && h("p", { id: "last" }, `Your last result: ${result}.`);

/** Offers someone their own place back. */
function returnCard(invitation: Invitation, seat: Seat) {
  const name = shownName(seat.name ?? seat.request.name ?? "");
  const where = isToRace(invitation) ? raceName(invitation.room) : "your game";
  return h(
    "div",
    { id: "invitation", class: "card" },
    h("div", { class: "centred" }, h("h3", {}, `Go back into ${where}`), lastResult(seat)),
    button(
      { id: "join", class: "primary large", onclick: () => take(seat, { invitation }) },
      `Go on as ${name}`,
    ),
    h(
      "div",
      { class: "links" },
      notMeButton(name),
      button({ class: "quiet", onclick: () => goHome() }, "Not now"),
    ),
  );
}

interface Card {
  words: Child[];
  field?: Child; // above the name's
  verb: string;
  disabled?: boolean;
  accept: () => void;
  alternative?: Child;
}

function invitationCard(state: State, { words, field, verb, disabled, accept, alternative }: Card) {
  const onsubmit = (event: Event) => {
    event.preventDefault();
    accept();
  };
  return h(
    "form",
    { id: "invitation", class: "card", onsubmit },
    h("div", { class: "centred", role: "status" }, ...words),
    field,
    whoIsPlaying(state),
    h("button", { id: "join", class: "primary large", disabled }, verb),
    h("div", { class: "links" }, alternative, button({ class: "quiet", onclick: () => goHome() }, "Not now")),
  );
}

function bigScreenButton(room: string | undefined) {
  return button(
    { id: "project", class: "quiet", onclick: () => follow({ role: "screen", room }) },
    "Be the big screen",
  );
}

/** Where there is no race, its word can be put right, or a new race opened under it. */
function noRaceCard(state: State, invitation: ToRace) {
  const { screen } = state;
  const { room } = invitation;
  const word = (screen.name === "home" ? screen.word : undefined) ?? room ?? "";
  const typedRoom = word.trim() || undefined;
  const changeWord = (word: string) => update({ screen: { name: "home", invitation, word } });
  const advice = room
    ? "Check the word, or open a new race under it."
    : "Give a race’s word, or open one as its host.";
  const action = sameWord(word, room)
    ? { verb: "Open a new race", accept: () => enterRace(room, "racer") }
    : { verb: "Find that race", accept: () => follow({ role: "racer", room: typedRoom }) };
  return invitationCard(state, {
    words: [
      h("h3", {}, room ? `There is no ${raceName(room)} yet` : "No race is on"),
      h("p", { class: "soft" }, advice),
    ],
    field: textField("Race word", changeWord, {
      name: "word",
      value: word,
      autocapitalize: "off",
      placeholder: "none",
    }),
    ...action,
    alternative: bigScreenButton(typedRoom),
  });
}

function raceCard(state: State, invitation: ToRace) {
  const { lobby } = state;
  const { room } = invitation;
  if (lobby && !lobby.race) return noRaceCard(state, invitation);
  const seat = seatAt(invitation);
  const isDismissed = seat?.out === "dismissed";
  if (seat && seat.out !== "removed" && !isDismissed) return returnCard(invitation, seat);
  const isLocked = lobby?.race?.locked;
  const verb = isDismissed ? "Join the new race" : "Join";
  const about = isDismissed
    ? "The host has opened a new race for the next group."
    : "Everyone breaks the same code at once.";
  return invitationCard(state, {
    words: [
      h("h3", {}, isDismissed ? "Your race is over" : `Join ${raceName(room)}`),
      isDismissed && lastResult(seat),
      isLocked
        ? h("p", { class: "bad" }, "The host has locked this race, so nobody new can join.")
        : h("p", {}, about),
      h("p", { class: "soft" }, lobby?.race ? summaryText(lobby.race) : "Looking for it…"),
    ],
    verb: isLocked ? "Locked for now" : verb,
    disabled: isLocked,
    accept: () => enterRace(room, "racer"),
    alternative: bigScreenButton(room),
  });
}

function startedCard(state: State, invitation: ToMatch, { game, players }: LiveGame) {
  return invitationCard(state, {
    words: [
      h("h3", {}, `The game in room ${invitation.room} has started`),
      h("p", { class: "soft" }, `${players.setter.name} and ${players.breaker.name} are playing it.`),
    ],
    verb: "Watch it",
    accept: () => watch(game, invitation.room),
    alternative: button({ class: "quiet", onclick: () => play(invitation, invitation) }, "Wait for another"),
  });
}

const TASKS = {
  setter: "You set the code.",
  breaker: "You break the code.",
  both: "You each hide a code, and break the other’s. Fewer guesses win.",
  any: "",
};

function invitationTitle(host: OpenSeat | undefined) {
  if (!host) return "You are invited";
  return host.yours ? "This is your own invitation" : `${host.name} invites you`;
}

function matchCard(state: State, invitation: ToMatch) {
  const { lobby } = state;
  const { room } = invitation;
  const seat = seatAt(invitation);
  if (seat) return returnCard(invitation, seat);
  const host = hostOf(invitation, lobby?.seats ?? []);
  const started = lobby?.games.at(0);
  if (room && started && !host) return startedCard(state, invitation, started);

  const role = invitation.role === "any" && host ? opposite(host.role) : invitation.role;
  const terms = host && stated(host, usualRules);
  const nobody = lobby
    ? "Nobody is waiting yet. Join, and the game starts when they come."
    : "Looking for your host…";
  const joinRace = button(
    { class: "quiet", onclick: () => follow({ role: "racer", room }) },
    "Join the race here",
  );
  return invitationCard(state, {
    words: [
      h("h3", {}, invitationTitle(host), room && ` to room ${room}`),
      h("p", {}, TASKS[role]),
      h("p", { class: "soft" }, host ? termsText(host, usualRules) : nobody),
    ],
    verb: "Join",
    accept: () => play({ role, room, ...terms }, invitation),
    alternative: lobby?.race && !host && joinRace,
  });
}
