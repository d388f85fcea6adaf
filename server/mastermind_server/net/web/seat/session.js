// Where this tab is: at the start, in the lobby, or in a place that it holds through a link.

import { needsSeat } from "../model/game.js";
import { played } from "../model/history.js";
import { resultInFull } from "../model/results.js";
import { sentence } from "../model/words.js";
import { state, table, update } from "../state.js";
import { Link } from "./link.js";
import { keepSeat, showGame, showMarks } from "./news.js";
import * as saved from "./saved.js";
import { fetchShare } from "./share.js";

/**
 * @import {Invitation} from "../model/invitation.js"
 * @import {Game, Move, Play} from "../model/protocol.js"
 * @import {Screen} from "../state.js"
 * @import {News} from "./link.js"
 * @import {Place, Seat} from "./saved.js"
 */

const LOOK_EVERY = 1500;

/** @type {Link | null} */
let link = null;

/** @param {Screen} screen @param {Place | null} place @param {() => Link} connect */
function go(screen, place, connect, trouble = "") {
  link?.close();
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
    unanswered: [],
    offline: false,
    announcement: "",
  });
}

/**
 * Keeps up with who is waiting and playing in a room.
 * @param {string | undefined} room
 */
const lookInto = (room) => () => new Link({ type: "list", room }, receive, LOOK_EVERY);

/** @param {Invitation | null} invitation */
export function goHome(trouble = "", invitation = null) {
  if (!invitation) dropQuery();
  go({ name: "home", invitation }, null, lookInto(invitation?.room), trouble);
}

/** @param {string | undefined} room */
export function showLobby(room) {
  go({ name: "lobby", room }, null, lookInto(room));
}

// Once a link has been followed, a reload must not follow it again.
function dropQuery() {
  if (location.search) history.replaceState(null, "", location.pathname);
}

/** @param {Omit<Play, "type" | "token" | "name">} wish @param {Invitation | null} invitation */
export function play(wish, invitation = null) {
  // Unlike randomUUID, getRandomValues works on plain http.
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const token = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  saved.remember("taught", true);
  take({ request: { ...wish, type: "play", name: state.name, token } }, invitation);
  update({ taught: true });
}

/**
 * If the place turns out to be gone or finished, the invitation is shown.
 * @param {Place} place
 * @param {Invitation | null} invitation
 */
export function take(place, invitation = null) {
  const resuming = saved.isSeat(place) && place.seated;
  const greeting = resuming
    ? /** @type {const} */ ({ type: "resume", token: place.request.token })
    : place.request;
  if (saved.isSeat(place)) {
    dropQuery();
    saved.saveSeat({ ...place, seen: place.seen ?? Date.now() });
  }
  go({ name: "connecting" }, place, () => new Link(greeting, (news) => receive(news, invitation)));
}

/** @param {Move} move */
export function send(move) {
  link?.send(move);
  update({ unanswered: link?.unanswered ?? [] });
}

/** @param {News} news @param {Invitation | null} invitation */
function receive(news, invitation = null) {
  const { place, screen } = state;
  const unanswered = link?.unanswered ?? [];
  const offline = news.type === "dropped";
  if (offline !== state.offline) update({ offline, trouble: offline ? state.trouble : "" });
  switch (news.type) {
    case "taken":
      return goHome("Your game went on in another tab.");
    case "refused":
      return refused(news, screen.name === "connecting" ? invitation : null);
    case "error":
      if (!place && news.code === "too_fast") return; // the link asks again
      return update({ unanswered, trouble: sentence(news.message) });
    case "lobby":
      return update({ lobby: news });
    case "seated":
      return saved.isSeat(place) && keepSeat({ ...place, seated: true, missing: false });
    case "waiting":
      if (!saved.isSeat(place)) return;
      keepSeat({ ...place, seen: Date.now() });
      update({
        screen: { ...(screen.name === "waiting" && screen), name: "waiting", others: news.others },
        trouble: "",
      });
      return screen.name === "waiting" && screen.share ? undefined : fetchShare(place.request);
    case "marked":
      return showMarks(news, unanswered);
    case "state":
    case "over":
      showGame(news, unanswered);
      if (invitation && screen.name === "connecting" && news.match.over) {
        goHome(`Your last match has ended. ${resultInFull(news)}`, invitation);
      }
  }
}

/** @param {{code: string, message: string}} refusal @param {Invitation | null} invitation */
function refused({ code, message }, invitation) {
  const { place, screen } = state;
  if (screen.name === "home" && !screen.invitation) return update({ trouble: sentence(message) });
  if (!saved.isSeat(place)) return goHome(sentence(message));
  const game = table()?.game;
  if (!place.seated || (game && !needsSeat(game))) saved.forgetSeat(place);
  else saved.saveSeat({ ...place, missing: true });
  goHome(
    code === "unknown_token" ? "This server does not have that game now." : sentence(message),
    invitation,
  );
}

/** Gives up this tab's place, and goes to the start. */
export function leave() {
  const { place } = state;
  if (link && saved.isSeat(place)) {
    giveUp(place, link, table()?.game);
    link = null;
  }
  goHome();
}

/**
 * Tells the server of a leaving, however long that takes, while the player goes on to other things.
 * @param {Seat} seat @param {Link} [own] its link, if it has one @param {Game} [game]
 */
export function giveUp(seat, own, game) {
  // Someone who was waiting may have been paired since, and only `resume` can tell.
  const resume = () => new Link({ type: "resume", token: seat.request.token }, () => {});
  if (!seat.seated) own?.close();
  const parting = (seat.seated && own) || resume();
  const finish = () => {
    parting.close();
    saved.forgetSeat(seat);
  };
  parting.receive = (news) => {
    if (news.type === "refused" || news.type === "taken") return finish();
    if (news.type !== "state" && news.type !== "over") return;
    if (news.phase === "over") update({ history: saved.saveGame(played(news, seat.request, Date.now())) });
    const pending = parting.unanswered.map(({ type }) => type);
    if (!needsSeat(news) && !pending.includes("ready")) finish();
    else if (!pending.includes("leave")) parting.send({ type: "leave" });
  };
  saved.saveSeat({ ...seat, leaving: true });
  if (game) parting.receive(game);
}

/** @param {Seat} seat */
export function forget(seat) {
  saved.forgetSeat(seat);
  update({ seats: saved.savedSeats(), trouble: "" });
}
