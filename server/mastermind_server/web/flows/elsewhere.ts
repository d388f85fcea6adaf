// Takes a game to another device by a private link, and takes one up here.

import type { Game, Race, Standings } from "../model/protocol";
import { sentence } from "../model/words";
import { Link, type News } from "../net/link";
import { update } from "../state";
import { currentPerson } from "../storage/browser";
import { saveOpened } from "../storage/challenges";
import { ofEveryone } from "../storage/people";
import { type Seat, savedSeat } from "../storage/seats";
import { takePlace, visit } from "./challenge";
import { go, goHome, setQuery } from "./navigation";
import { become, becomeOwner } from "./people";
import { notePlayed } from "./preferences";
import { fetchPrivateShare } from "./share";
import { noteConnection } from "./upkeep";

const CUT_SHORT = "That link was cut short. Copy all of it, or scan its QR code.";
const GONE = "The game of that link is no longer on this server.";

export function offerSeatLink({ request, challenge }: Seat) {
  const race = request.type === "enter" ? (request.room ?? "") : undefined;
  // The server tells nobody a room's word, so the link must.
  const room = request.type === "attempt" && request.daily ? request.room : undefined;
  update({ sheet: { name: "elsewhere" } });
  fetchPrivateShare({ race, challenge, room }, `seat=${request.token}`);
}

export function offerSetterLink(challenge: string, token: string) {
  update({ sheet: { name: "elsewhere" } });
  fetchPrivateShare({ challenge }, `set=${token}`);
}

function seatInGame(token: string, game: Game, room: string | undefined): Seat {
  const { players, challenge, date, twin } = game;
  const role = game.role === "setter" ? "setter" : "breaker";
  const name = players[role].anonymous ? "" : players[role].name;
  if (date) return { request: { type: "attempt", daily: true, room, name, token }, challenge, date };
  if (challenge) return { request: { type: "attempt", challenge, name, token }, challenge };
  const opponent = players.setter.computer || players.breaker.computer ? "computer" : undefined;
  return { request: { type: "play", role: twin ? "both" : role, opponent, name, token } };
}

function seatInRace(token: string, { room, you }: Race): Seat {
  return { request: { type: "enter", room, playing: Boolean(you), name: you?.name, token } };
}

/** Works out from the server's answer what kind of seat a token is. */
function seatIn(news: News, token: string, room: string | undefined) {
  if (news.type === "race") return seatInRace(token, news);
  return news.type === "games" && !news.game.race ? seatInGame(token, news.game, room) : undefined;
}

function askServer(greeting: ConstructorParameters<typeof Link>[0], hear: (news: News) => void) {
  const link = new Link(greeting, (news) => {
    noteConnection(news.type !== "dropped");
    if (news.type === "refused") goHome(news.code.startsWith("unknown") ? GONE : sentence(news.message));
    else if (news.type === "taken" || news.type === "waiting") goHome("That game is on another device.");
    else hear(news);
  });
  go({ name: "connecting" }, { link });
}

/** @param room of a daily code */
function takeUpSeat(token: string, room: string | undefined) {
  const [held] = ofEveryone(() => {
    const seat = savedSeat(token);
    return seat ? [{ seat, person: currentPerson() }] : [];
  });
  askServer({ type: "resume", token }, (news) => {
    const seat = seatIn(news, token, room);
    if (!seat) return;
    if (held) become(held.person);
    else becomeOwner(seat.request.name);
    notePlayed();
    takePlace({ ...seat, ...held?.seat, seated: true });
  });
}

function takeUpChallenge(challenge: string, token: string) {
  function keep({ secret, drawn, by }: Standings) {
    // The server shows nobody a code that it drew, so only a chosen one proves the token.
    if (!secret && !drawn) return goHome("That link does not fit its challenge. Copy it again.");
    becomeOwner(by);
    saveOpened({ challenge, token, seen: Date.now() });
    visit({ challenge });
  }
  askServer({ type: "results", challenge, token }, (news) => news.type === "standings" && keep(news));
}

export function openPrivateLink(query: URLSearchParams, fragment: string) {
  setQuery(); // The token must not stay in the address bar.
  const [, kind, token] = /^#(seat|set)=([0-9a-f]{32,64})/.exec(fragment.toLowerCase()) ?? [];
  const challenge = query.get("challenge");
  if (kind === "seat") takeUpSeat(token, query.get("room") ?? undefined);
  else if (kind === "set" && challenge) takeUpChallenge(challenge, token);
  else goHome(CUT_SHORT);
}
