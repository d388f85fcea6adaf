// Which screen is showing, and the seat that this tab holds.

import { $, confirmed, el, recall, remember, setText } from "./dom.js";
import * as game from "./game.js";
import { setUpHome } from "./home.js";
import { Link } from "./link.js";
import { state, update, views } from "./state.js";
import { other, otherWaiterText, rulesText, sentence } from "./words.js";

/**
 * @import {News} from "./link.js"
 * @import {Look, Move, Play} from "./protocol.js"
 * @import {Seat, State} from "./state.js"
 */

let link = /** @type {Link | null} */ (null);
let poll = 0;

/** Each tab is its own player, so its seat is kept in sessionStorage. @param {Seat | null} seat */
function sit(seat, trouble = "") {
  link?.close();
  clearTimeout(poll);
  remember("sessionStorage", "seat", seat);
  const token = seat?.seated && seat.request.type === "play" && seat.request.token;
  link = seat && new Link(token ? { type: "resume", token } : seat.request, receive);
  update({ seat, trouble, screen: seat ? state.screen : "home", game: null, leaving: false, offline: false, sending: false });
}

/** @param {Play | Look} request */
function start(request) {
  // Unlike randomUUID, getRandomValues works on plain http.
  const token = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  sit({ request: request.type === "play" ? { ...request, token } : request });
}

/** @param {Move} move */
function send(move) {
  link?.send(move);
  update({ sending: true });
}

/** @param {News} news */
function receive(news) {
  const trouble = news.type === "error" ? sentence(news.message) : "";
  update({ offline: news.type === "dropped", sending: Boolean(link?.unanswered), trouble });
  switch (news.type) {
    case "taken":
      return sit(null, "Your game went on in another tab.");
    case "refused":
      return sit(null, sentence(news.message));
    case "seated":
      update({ seat: state.seat && { ...state.seat, seated: true } });
      return remember("sessionStorage", "seat", state.seat);
    case "waiting":
      return update({ screen: "waiting", others: news.others });
    case "lobby":
      clearTimeout(poll);
      poll = setTimeout(() => link?.greet(), 1500);
      return update({ screen: "lobby", games: news.games });
    case "state":
    case "over":
    case "marked":
      return state.leaving && news.type !== "marked" && news.match.over ? sit(null) : game.receive(news);
  }
}

/** @param {Play} request @param {State} state */
function drawWaiting({ role, room }, { others }) {
  setText("waiting-for", `Waiting for ${role === "any" ? "an opponent" : `a ${other(role)}`}${room ? ` in room ${room}` : ""}…`);
  $("others").replaceChildren(...others.map((waiter) => el("li", "", otherWaiterText(waiter, role))));
  const query = new URLSearchParams({ role: role === "any" ? role : other(role), ...(room && { room }) });
  setText("invitation", new URL(`?${query}`, location.href).href);
}

/** @param {Look} request @param {State} state */
function drawLobby({ room }, { games }) {
  const listed = `games ${games.map((each) => each.game)}`;
  if ($("games").dataset.listed === listed) return; // redrawing would take the keyboard's focus away
  $("games").dataset.listed = listed;
  const buttons = games.map(({ game: id, players, rules }) => {
    const button = el("button", "", `${players.setter.name} sets, ${players.breaker.name} breaks`, el("small", "", rulesText(rules)));
    button.onclick = () => start({ type: "watch", game: id, room });
    return button;
  });
  $("games").replaceChildren(...(games.length ? buttons : [el("p", "", "No game is being played. The next will appear here.")]));
}

views.push((state) => {
  const { screen, seat } = state;
  if (screen === "waiting" && seat?.request.type === "play") drawWaiting(seat.request, state);
  if (screen === "lobby" && seat?.request.type === "list") drawLobby(seat.request, state);
  const changed = $(screen).hidden;
  for (const id of ["home", "waiting", "lobby", "game"]) $(id).hidden = id !== screen;
  if (changed) $(screen).querySelector("h2")?.focus();
  $("leave").hidden = !seat;
  setText("offline", state.offline ? "Reconnecting…" : "");
  setText("trouble", state.trouble);
  setText("announce", state.announcement);
});

$("leave").onclick = async () => {
  if (game.inMatch() && !(await confirmed("Leaving forfeits the match.", "Leave"))) return;
  update({ leaving: true });
  send({ type: "leave" });
  if (!game.inMatch() || !link?.online) sit(null);
};

const query = new URLSearchParams(location.search);
const [held, watched, room] = [recall("sessionStorage", "seat"), query.get("watch"), query.get("room") ?? undefined];
setUpHome(query, start);
game.setUpGame(send, () => state.seat && start(state.seat.request));
if (held || watched === null) sit(held);
else start(watched ? { type: "watch", game: watched, room } : { type: "list", room });
