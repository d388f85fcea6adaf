// Decides where this tab is: at the start, at the wall, or in a place that it holds through a link.

import { isDeserted, needsSeat } from "../model/game.js";
import { opposite, seatFor } from "../model/invitation.js";
import { resultInFull } from "../model/results.js";
import { rulesOf, stated } from "../model/rules.js";
import { sentence } from "../model/words.js";
import { state, table, update } from "../state.js";
import { Link } from "./link.js";
import { keepProgress, keepSeat, showGame, showMarks, showRace } from "./news.js";
import { giveUp, stopLeaving } from "./parting.js";
import * as saved from "./saved.js";
import { fetchShare } from "./share.js";
import { noteConnection, stayAwake } from "./upkeep.js";
import { closeWall, followGames, LINGER } from "./wall.js";

/**
 * @import {Invitation} from "../model/invitation.js"
 * @import {Enter, Game, Move, OpenSeat, Play} from "../model/protocol.js"
 * @import {Screen} from "../state.js"
 * @import {News} from "./link.js"
 * @import {Place, Seat} from "./saved.js"
 */

const LOOK_EVERY = 1500;
const MOST_TOKENS = 20; // that the server takes in one request

/** @type {Link | null} */
let link = null;
let backToWall = 0;

/** @param {Screen} screen @param {Place | null} place @param {() => Link | null} connect */
export function go(screen, place, connect, trouble = "") {
  link?.close();
  closeWall();
  stayHere();
  link = connect();
  saved.saveOwnPlace(place);
  const seats = saved.savedSeats();
  update({
    screen,
    place,
    seats,
    trouble,
    sheet: null,
    lobby: null,
    race: null,
    roundEnds: undefined,
    share: null,
    unanswered: [],
    offline: false,
    announcement: "",
  });
  stayAwake();
}

/**
 * Keeps up with who is waiting and playing in a room.
 * @param {string | undefined} room
 */
const lookInto = (room) => () =>
  new Link(() => ({ type: "list", room, tokens: ownWaits() }), receive, LOOK_EVERY);

const ownWaits = () =>
  state.seats.flatMap(({ request, seated }) => (seated ? [] : request.token)).slice(0, MOST_TOKENS);

/** @param {Invitation | null} invitation */
export function goHome(trouble = "", invitation = null) {
  if (!invitation) setQuery();
  go({ name: "home", invitation }, null, lookInto(invitation?.room), trouble);
}

/** @param {string | undefined} room */
export function showWall(room) {
  setQuery(`watch${room ? `&room=${encodeURIComponent(room)}` : ""}`);
  go({ name: "wall", room, tiles: [] }, null, lookInto(room));
  fetchShare({ room });
}

// Once a link has been followed, a reload must not follow it again. But a projector stays as it is.
export function setQuery(query = "") {
  history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
}

// Unlike randomUUID, getRandomValues works on plain http.
export const newToken = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const newWord = () => newToken().slice(0, 6);

/** @param {Omit<Play, "type" | "token" | "name">} wish @param {Invitation | null} invitation */
export function play(wish, invitation = null) {
  takeNew({ ...wish, type: "play", name: state.name, token: newToken() }, invitation);
}

/**
 * Meets someone who is waiting, on their terms.
 * @param {OpenSeat} waiter
 * @param {string | undefined} room
 * @param {Invitation | null} invitation
 */
export const meet = (waiter, room, invitation = null) =>
  play({ role: opposite(waiter.role), room, ...stated(waiter, state.presets[0]) }, invitation);

/**
 * Returns this browser's seat where an invitation leads. Of several, a tab's own comes first.
 * @param {Invitation} invitation
 */
export function seatAt(invitation) {
  const own = saved.ownPlace();
  const isOwn = (/** @type {Seat} */ { request }) => saved.isSeat(own) && request.token === own.request.token;
  const seats = saved.savedSeats();
  return seatFor(invitation, [...seats.filter(isOwn), ...seats]);
}

/**
 * Follows an invitation: back to the seat that this browser holds there, or else to its card.
 * @param {Invitation} invitation
 */
export function follow(invitation) {
  const seat = seatAt(invitation);
  if (seat && !seat.out) take(seat, invitation);
  else if (invitation.role === "screen") enterRace(invitation.room, false);
  else goHome("", invitation);
}

/**
 * Enters a race as a newcomer. If there is none there, this opens one under the rules of the start screen.
 * @param {string | undefined} room
 * @param {boolean} playing false for a screen
 */
export function enterRace(room, playing) {
  const removed = saved.savedSeats().filter(({ out }) => out === "removed");
  const replaces = seatFor({ role: "racer", room }, removed)?.request.token;
  const [name, rules] = [playing ? state.name : undefined, rulesOf(state.choices, state.presets)];
  takeNew({ type: "enter", room, playing, name, token: newToken(), rules, replaces });
}

/** @param {Play | Enter} request @param {Invitation | null} invitation */
function takeNew(request, invitation = null) {
  saved.remember("taught", true);
  take({ request }, invitation);
  update({ taught: true });
}

/**
 * If the place turns out to be gone or finished, the invitation is shown.
 * @param {Place} wanted
 * @param {Invitation | null} invitation
 * @param {(news: News) => unknown} hear
 */
export function take(wanted, invitation = null, hear = (news) => receive(news, invitation)) {
  const place = saved.isSeat(wanted) ? { ...wanted, leaving: false, out: undefined } : wanted;
  const resuming = saved.isSeat(place) && place.seated;
  const greeting = resuming
    ? /** @type {const} */ ({ type: "resume", token: place.request.token })
    : place.request;
  if (saved.isSeat(place)) {
    const { request } = place;
    const word = request.room ? `=${encodeURIComponent(request.room)}` : "";
    setQuery(request.type === "enter" && !request.playing ? `race${word}&screen` : "");
    stopLeaving(place);
    saved.saveSeat({ ...place, seen: place.seen ?? Date.now() });
  }
  go({ name: "connecting" }, place, () => new Link(greeting, hear));
  if (saved.isSeat(place)) place.unsent?.forEach(send);
}

/** @param {Move} move */
export function send(move) {
  link?.send(move);
  update({ unanswered: link?.unanswered ?? [] });
  keepProgress();
}

/** @param {News} news @param {Invitation | null} invitation */
export function receive(news, invitation = null) {
  const { place, screen } = state;
  const unanswered = link?.unanswered ?? [];
  noteConnection(news.type !== "dropped");
  switch (news.type) {
    case "taken":
      return goHome("Your game went on in another tab.");
    case "refused":
      return refused(news, screen.name === "connecting" ? invitation : null);
    case "error":
      if (!place && news.code === "too_fast") return; // the link asks again
      return update({ unanswered, trouble: sentence(news.message) });
    case "lobby":
      update({ lobby: news });
      return screen.name === "wall" && followGames(news, screen.room);
    case "race":
      return showRace(news, unanswered);
    case "seated":
      return saved.isSeat(place) && keepSeat({ ...place, seated: true, missing: false });
    case "waiting":
      if (!saved.isSeat(place) || place.request.type !== "play") return;
      keepSeat({ ...place, seen: Date.now() });
      update({ screen: { name: "waiting", others: news.others }, trouble: "" });
      return state.share || fetchShare({ role: opposite(place.request.role), room: place.request.room });
    case "marked":
      return showMarks(news, unanswered);
    case "state":
    case "over":
      showGame(news, unanswered);
      if (isFromWall()) returnToWallAfter(news);
      if (invitation && screen.name === "connecting" && !needsSeat(news)) {
        goHome(`Your last match has ended. ${resultInFull(news)}`, invitation);
      }
  }
}

/** @param {{code: string, message: string, id?: number}} refusal @param {Invitation | null} invitation */
function refused({ code, message, id }, invitation) {
  const { place, screen } = state;
  if (screen.name === "home" && !screen.invitation) return update({ trouble: sentence(message) });
  if (!saved.isSeat(place)) return goHome(sentence(message));
  const game = table()?.game;
  // The server may have been started with the wrong store, so a seat with anything at stake is kept.
  const atStake = place.race
    ? ["racing", "between"].includes(place.race.phase) && id !== undefined
    : place.request.type === "play" && place.seated && !(game && !needsSeat(game));
  if (code === "removed") {
    saved.saveSeat({ ...place, seen: Date.now(), out: "removed" });
    saved.remember("name", ""); // which is most likely why
    update({ name: "" });
  } else if (atStake) saved.saveSeat({ ...place, missing: true });
  else saved.forgetSeat(place);
  // Someone who finds the door shut stays at that door.
  if (code === "race_locked" || code === "race_full") {
    setQuery(`race${place.request.room ? `=${encodeURIComponent(place.request.room)}` : ""}`);
    return goHome(code === "race_full" ? sentence(message) : "", {
      role: "racer",
      room: place.request.room,
      newcomer: true,
    });
  }
  if (code !== "unknown_token")
    return goHome(sentence(message), invitation?.role === "screen" ? null : invitation);
  if (invitation?.role === "screen") return enterRace(invitation.room, false);
  if (place.request.type === "play") return goHome("This server does not have that game now.", invitation);
  goHome(invitation ? "" : "That race has closed.", invitation);
}

const isFromWall = () =>
  new URLSearchParams(location.search).get("watch") === "" && !saved.isSeat(state.place);

/** @param {Game} game one that was opened from the wall */
function returnToWallAfter(game) {
  if (game.match.over || isDeserted(game)) backToWall ||= setInterval(() => state.sheet || leave(), LINGER);
  else stayHere();
}

function stayHere() {
  clearInterval(backToWall);
  backToWall = 0;
}

/** Gives up this tab's place, and goes back to the wall or to the start. */
export function leave() {
  const { place } = state;
  if (isFromWall()) return showWall(place?.request.room);
  if (saved.isSeat(place) && saved.isUntouched(place) && table()?.game.phase !== "over")
    saved.forgetSeat(place);
  else if (link && saved.isSeat(place) && place.request.type !== "attempt") {
    giveUp(place, link, state.race ?? table()?.game);
    link = null;
  }
  goHome();
}

/** @param {Seat} seat */
export function forget(seat) {
  saved.forgetSeat(seat);
  update({ seats: saved.savedSeats(), trouble: "" });
}
