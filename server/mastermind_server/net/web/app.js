// Which screen is showing, and the seat that this tab holds.

import { $, confirmed, el, recall, remember, setText } from "./dom.js";
import * as game from "./game.js";
import { setUpHome } from "./home.js";
import { Link } from "./link.js";
import { other, otherWaiterText, rulesText, sentence } from "./words.js";

let link = null;
let seat = null; // { request, seated }: kept in sessionStorage, so each tab is its own player
let leaving = false;
let listed = "";
let poll;

function show(screen) {
  const changed = $(screen).hidden;
  for (const id of ["home", "waiting", "lobby", "game"]) $(id).hidden = id !== screen;
  $("leave").hidden = screen === "home";
  if (changed) $(screen).querySelector("h2")?.focus();
}

function keep(newSeat) {
  seat = newSeat;
  remember("sessionStorage", "seat", seat);
}

function hangUp() {
  link?.close();
  clearTimeout(poll);
  [link, leaving, listed] = [null, false, ""];
  game.begin(null);
  setText("offline", "");
  setText("trouble", "");
}

function goHome(trouble = "") {
  hangUp();
  keep(null);
  setText("trouble", trouble);
  show("home");
}

function start(request) {
  // Unlike randomUUID, getRandomValues works on plain http.
  const token = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  keep({ request: request.type === "play" ? { ...request, token } : request });
  connect();
}

function connect() {
  hangUp();
  link = new Link(seat.seated ? { type: "resume", token: seat.request.token } : seat.request, receive);
  game.begin(link, () => start(seat.request));
  $("leave").hidden = false;
}

function receive(message) {
  setText("offline", message.type === "dropped" ? "Reconnecting…" : "");
  if (message.type !== "error") setText("trouble", "");
  switch (message.type) {
    case "taken":
      return goHome("Your game went on in another tab.");
    case "error":
      if (message.fatal) return goHome(sentence(message.message));
      setText("trouble", sentence(message.message));
      return game.draw();
    case "seated":
      return keep({ ...seat, seated: true });
    case "waiting":
      return drawWaiting(message);
    case "lobby":
      return drawLobby(message);
    case "state":
    case "over":
    case "marked":
      if (leaving && message.match?.over) return goHome();
      show("game");
      return game.receive(message);
  }
}

function drawWaiting({ others }) {
  const { role, room } = seat.request;
  setText("waiting-for", `Waiting for ${role === "any" ? "an opponent" : `a ${other(role)}`}${room ? ` in room ${room}` : ""}…`);
  $("others").replaceChildren(...others.map((waiter) => el("li", "", otherWaiterText(waiter, role))));
  const query = new URLSearchParams({ role: role === "any" ? role : other(role), ...(room && { room }) });
  setText("invitation", new URL(`?${query}`, location.href).href);
  show("waiting");
}

function drawLobby({ games }) {
  const key = `games ${games.map((each) => each.game)}`;
  if (key !== listed) { // redrawing would take the keyboard's focus away
    listed = key;
    const buttons = games.map(({ game: id, players, rules }) => {
      const button = el("button", "", `${players.setter.name} sets, ${players.breaker.name} breaks`, el("small", "", rulesText(rules)));
      button.onclick = () => start({ type: "watch", game: id, room: seat.request.room });
      return button;
    });
    $("games").replaceChildren(...(games.length ? buttons : [el("p", "", "No game is being played. The next will appear here.")]));
  }
  show("lobby");
  clearTimeout(poll);
  poll = setTimeout(() => link.greet(), 1500);
}

$("leave").onclick = async () => {
  if (game.inMatch() && !(await confirmed("Leaving forfeits the match.", "Leave"))) return;
  leaving = true;
  link?.send({ type: "leave" });
  if (!game.inMatch() || !link.online) goHome();
};

const query = new URLSearchParams(location.search);
setUpHome(query, start);
seat = recall("sessionStorage", "seat");
if (seat) connect();
else if (query.has("watch")) start({ type: query.get("watch") ? "watch" : "list", game: query.get("watch"), room: query.get("room") });
else show("home");
