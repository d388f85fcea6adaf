// Takes a place in a match or a race, follows what the server says of it, and gives it up.

import { needsSeat } from "../model/game";
import { type Invitation, opposite, seatFor, type ToRace } from "../model/invitation";
import type { Enter, Greeting, OpenSeat, Play } from "../model/protocol";
import { isUnderWay, raceQuery } from "../model/race";
import { resultInFull } from "../model/results";
import { stated } from "../model/rules";
import { sentence } from "../model/words";
import { Link, type News, type Refused } from "../net/link";
import { chosenRules, currentTable, state, update, usualRules } from "../state";
import {
  forgetSeat,
  isSeat,
  isUntouched,
  ownPlace,
  type Place,
  type Seat,
  savedSeats,
  saveSeat,
} from "../storage/seats";
import { keepSeat } from "./keeping";
import { currentLink, go, goHome, releaseLink, send, setQuery, unansweredMoves } from "./navigation";
import { giveUp, stopLeaving } from "./parting";
import { chooseName, notePlayed } from "./preferences";
import { showRace } from "./race";
import { fetchShare } from "./share";
import { showGames, showMarks } from "./table";
import { noteConnection } from "./upkeep";
import { cameFromWall, returnToWallAfter, showWall } from "./wall";

const LOCKED_OUT = "A new race began while you were away, and the host has locked it.";

// Unlike randomUUID, getRandomValues works on plain http.
export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const newWord = () => newToken().slice(0, 6);

export function play(wish: Omit<Play, "type" | "token" | "name">, invitation: Invitation | null = null) {
  notePlayed();
  take({ request: { ...wish, type: "play", name: state.name, token: newToken() } }, { invitation });
}

/** Meets someone who is waiting, on their terms. */
export function meet(waiter: OpenSeat, room: string | undefined) {
  play({ role: opposite(waiter.role), room, ...stated(waiter, usualRules) });
}

/**
 * Changes a wait to the terms of someone else who is waiting. It keeps its token and its connection, so if
 * both do this at once, the first pairs them and the second only asks for the game.
 */
export function acceptTerms(waiter: OpenSeat) {
  const { place } = state;
  if (!isSeat(place) || place.request.type !== "play") return;
  const request = { ...place.request, role: opposite(waiter.role), ...stated(waiter, usualRules) };
  keepSeat({ ...place, request });
  currentLink()?.greetWith(request);
}

export function watch(game: string, room: string | undefined) {
  // The address is what a reload comes back to.
  if (state.screen.name !== "wall")
    setQuery(new URLSearchParams(room ? { watch: game, room } : { watch: game }).toString());
  take({ request: { type: "watch", game, room, twin: true } });
}

function isThisTabs({ request }: Seat) {
  const own = ownPlace();
  return isSeat(own) && request.token === own.request.token;
}

/** Returns this person's seat where an invitation leads. Of several, a tab's own comes first. */
export function seatAt(invitation: Invitation) {
  const seats = savedSeats();
  return seatFor(invitation, [...seats.filter(isThisTabs), ...seats]);
}

/** Follows an invitation: back to this tab's own seat there, or else to its card, which asks who is playing. */
export function follow(invitation: Invitation) {
  const seat = seatAt(invitation);
  const asksWho = invitation.role !== "screen" && !(seat && isThisTabs(seat));
  if (seat && !seat.out && !asksWho) take(seat, { invitation });
  else if (invitation.role === "screen") enterRace(invitation.room, "screen");
  else goHome("", invitation);
}

/** Enters a race as a newcomer. If there is none there, this opens one under the rules of the start screen. */
export function enterRace(room: string | undefined, role: ToRace["role"]) {
  const removed = savedSeats().filter(({ out }) => out === "removed");
  const playing = role === "racer";
  const request: Enter = {
    type: "enter",
    room,
    playing,
    name: playing ? state.name : undefined,
    token: newToken(),
    rules: chosenRules(state),
    replaces: seatFor({ role: "racer", room }, removed)?.request.token,
  };
  notePlayed();
  take({ request });
}

interface Taking {
  invitation?: Invitation | null; // to be shown if the place turns out to be gone or finished
  hear?: (news: News) => void;
}

export function take(wanted: Place, { invitation = null, hear }: Taking = {}) {
  const listener = hear ?? ((news: News) => receive(news, invitation));
  if (!isSeat(wanted))
    return go({ name: "connecting" }, { place: wanted, link: new Link(wanted.request, listener) });

  const seat = { ...wanted, leaving: false, out: undefined, seen: wanted.seen ?? Date.now() };
  const { request } = seat;
  const isBigScreen = request.type === "enter" && !request.playing;
  setQuery(isBigScreen ? `${raceQuery(request.room)}&screen` : "");
  stopLeaving(seat);
  saveSeat(seat);
  const greeting: Greeting = seat.seated ? { type: "resume", token: request.token } : request;
  go({ name: "connecting" }, { place: seat, link: new Link(greeting, listener) });
  seat.unsent?.forEach(send);
}

export function receive(news: News, invitation: Invitation | null = null) {
  const { place, screen } = state;
  const unanswered = unansweredMoves();
  // An invitation matters only until the place has shown itself.
  const pendingInvitation = screen.name === "connecting" ? invitation : null;
  noteConnection(news.type !== "dropped");
  switch (news.type) {
    case "taken":
      return goHome("Your game went on in another tab, or on another device.");
    case "refused":
      return showRefusal(news, pendingInvitation);
    case "error":
      return update({ unanswered, trouble: sentence(news.message) });
    case "race":
      return showRace(news, unanswered);
    case "seated":
      if (isSeat(place)) keepSeat({ ...place, seated: true, missing: false, server: news.server });
      return;
    case "waiting":
      return showWaiting(news.others);
    case "marked":
      return showMarks(news, unanswered);
    case "games":
      showGames(news, unanswered);
      if (cameFromWall()) returnToWallAfter(news.game);
      if (pendingInvitation && !needsSeat(news.game))
        goHome(`Your last match has ended. ${resultInFull(news)}`, pendingInvitation);
  }
}

function showWaiting(others: OpenSeat[]) {
  const { place, share } = state;
  if (!isSeat(place) || place.request.type !== "play") return;
  keepSeat({ ...place, seen: Date.now() });
  update({ screen: { name: "waiting", others }, trouble: "" });
  if (!share) fetchShare({ role: opposite(place.request.role), room: place.request.room });
}

/** The server may have been started with the wrong store, so a seat with anything at stake is kept. */
function isAtStake(seat: Seat, refusal: Refused) {
  if (seat.race) {
    // A race that closes says so unasked, and then the refusal has no id.
    return isUnderWay(seat.race) && refusal.id !== undefined;
  }
  const game = currentTable()?.game;
  return seat.request.type === "play" && seat.seated && (!game || needsSeat(game));
}

function showRefusal(refusal: Refused, invitation: Invitation | null) {
  const { place } = state;
  const { code } = refusal;
  const reason = sentence(refusal.message);
  if (!isSeat(place)) return goHome(reason);

  const isShutOut = code === "dismissed" || (code === "race_locked" && place.seated);
  if (isShutOut) saveSeat({ ...place, seen: Date.now(), out: code === "dismissed" ? "dismissed" : "left" });
  else if (code === "removed") {
    saveSeat({ ...place, seen: Date.now(), out: "removed" });
    chooseName(""); // The name is most likely why.
  } else if (isAtStake(place, refusal)) saveSeat({ ...place, missing: true });
  else forgetSeat(place);

  const { type, room } = place.request;
  const isForScreen = invitation?.role === "screen";
  if (isShutOut || code === "race_locked" || code === "race_full") {
    // Someone who finds the door shut stays at that door, whose card says when it is locked.
    setQuery(raceQuery(room));
    const lockedOut = isShutOut && code === "race_locked" ? LOCKED_OUT : "";
    goHome(code === "race_full" ? reason : lockedOut, { role: "racer", room });
  } else if (code !== "unknown_token") goHome(reason, isForScreen ? null : invitation);
  else if (isForScreen) enterRace(invitation.room, "screen");
  else if (type === "play") goHome("This server does not have that game now.", invitation);
  else goHome(invitation ? "" : "That race has closed.", invitation);
}

/** Gives up this tab's place, and goes back to the wall or to the start. */
export function leave() {
  const { place, race } = state;
  const table = currentTable();
  if (cameFromWall()) return showWall(place?.request.room);
  if (isSeat(place) && place.request.type !== "attempt") {
    if (isUntouched(place) && table?.game.phase !== "over") forgetSeat(place);
    else giveUp(place, releaseLink(), race ?? (table && { ...table, type: "games" }));
  }
  goHome();
}

/** @param room another one to wait in */
export function findOpponent(room?: string) {
  const request = state.place?.request;
  leave();
  if (request?.type === "play") play({ ...request, room: room ?? request.room });
}

export function forget(seat: Seat) {
  forgetSeat(seat);
  update({ seats: savedSeats(), trouble: "" });
}

/** Tells an opponent not to wait for a rematch with a page that is closing. Coming back undoes it. */
export function onPageHide() {
  const game = currentTable()?.game;
  const couldBeAwaited = game?.tally && isSeat(state.place) && !needsSeat(game);
  if (couldBeAwaited && state.unanswered.length === 0) currentLink()?.waveGoodbye();
}
