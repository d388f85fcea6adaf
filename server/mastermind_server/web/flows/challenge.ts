// Takes a player through a challenge or the daily code: trying it, and its standings.

import { fieldsOf } from "../model/challenge";
import { comparable, sameWord } from "../model/invitation";
import type { Attempt, Greeting, Opening, Standings, Target } from "../model/protocol";
import { sentence } from "../model/words";
import { fetchStandings, Link, type News, type Refused } from "../net/link";
import { chosenRoom, state, update, type Visit } from "../state";
import { openedHere, saveOpened } from "../storage/challenges";
import { ofEveryone } from "../storage/people";
import {
  forgetSeat,
  isSeat,
  latestFirst,
  type Place,
  type Seat,
  savedSeat,
  savedSeats,
  saveSeat,
} from "../storage/seats";
import { followName } from "./names";
import { currentLink, go, goHome, setQuery } from "./navigation";
import { notePlayed } from "./preferences";
import { newToken, receive, take } from "./seating";
import { learnSecret } from "./secrets";
import { fetchShare } from "./share";
import { noteConnection } from "./upkeep";

const ASK_EVERY = 3000;

export const NO_NAME = "Give your name, so that the others know who you are.";

const UNKNOWN_TRY =
  "This server does not have that try. It may be another server, or have gone back to a backup.";

/** What the server has said of a code. A daily code has no id until somebody has tried it. */
type CodeIdentity = Pick<Standings, "challenge" | "date">;

export const currentVisit = () => (state.screen.name === "challenge" ? state.screen : null);

export function updateVisit(changes: Partial<Visit>) {
  if (state.screen.name === "challenge") update({ screen: { ...state.screen, ...changes } });
}

type Try = Seat & { request: Attempt };

const isAttempt = (seat: Seat): seat is Try => seat.request.type === "attempt";

function isAt(seat: Try, target: Target, code: CodeIdentity) {
  const id = target.challenge ?? code.challenge;
  if (id && seat.challenge) return seat.challenge === id;
  if (target.challenge || !seat.date || !seat.request.daily) return false;
  const date = code.date ?? target.date;
  const isSameDay = !date || date === seat.date;
  return isSameDay && sameWord(seat.request.room, target.room);
}

/** Earlier releases kept a guest's try among the first person's seats, where only its name tells it apart. */
const isOwn = ({ server, request }: Try) => server !== undefined || sameWord(request.name, state.name);

function allAttemptsAt(target: Target, code: CodeIdentity) {
  return savedSeats()
    .filter(isAttempt)
    .filter((seat) => isAt(seat, target, code))
    .sort(latestFirst);
}

/** Returns this person's attempts at a code, the latest first. */
export const attemptsAt = (target: Target, code: CodeIdentity = {}) =>
  allAttemptsAt(target, code).filter(isOwn);

/** Asks for the standings as this person, who may be the setter. A wall is nobody. */
function resultsRequest({ target, standings, taken, wall }: Visit): Greeting {
  const own = attemptsAt(target, standings)[0]?.request ?? openedHere(target.challenge);
  return { type: "results", ...target, token: wall || taken ? undefined : own?.token, name: taken };
}

/** Shows the standings, and keeps them fresh. */
export function visit(target: Target, how: Partial<Visit> = {}, trouble = "") {
  const query = new URLSearchParams(fieldsOf(target)).toString().replace(/=(?=&|$)/, "");
  setQuery(how.wall ? `${query}&screen` : query);
  const screen = { name: "challenge", target, ...how } as const;
  const link = new Link(() => resultsRequest(currentVisit() ?? screen), showResults, ASK_EVERY);
  go(screen, { link, trouble });
  if (how.taken) update({ naming: true });
  fetchShare(fieldsOf(target));
  if (!how.wall) followRename();
}

async function followRename() {
  const [seat] = begunAttempts();
  if (!seat?.challenge || !sameWord(seat.request.name, state.name)) return;
  const { token } = seat.request;
  const standings = await fetchStandings(seat.challenge, token);
  const name = typeof standings === "object" && standings.you?.name;
  const latest = savedSeat(token); // There is none if the device has changed hands since.
  if (!name || !latest) return;
  saveSeat({ ...latest, request: followName(seat.request, name) });
}

function showResults(news: News) {
  const shown = currentVisit();
  noteConnection(news.type !== "dropped");
  if (!shown) return;
  if (news.type === "standings") showFreshStandings(shown, news);
  else if (news.type === "error" && !shown.standings) update({ trouble: sentence(news.message) });
  else if (news.type === "refused") {
    const [seat] = attemptsAt(shown.target, shown.standings);
    if (seat && news.code === "removed") turnAway(seat, news);
    else goHome(sentence(news.message));
  }
}

function showFreshStandings(shown: Visit, standings: Standings) {
  const { target, expected, wall } = shown;
  if (expected && expected !== standings.challenge) return visit({ challenge: expected }); // Midnight has passed.
  const [seat] = attemptsAt(target, standings);
  if (seat?.challenge && seat.date !== standings.date) saveSeat({ ...seat, date: standings.date });
  // What was said and asked of yesterday's code does not hold for today's.
  if (shown.standings && shown.standings.date !== standings.date) return visit(target, { wall, standings });
  learnSecret(standings, { isShown: !wall });
  const room = target.room ?? standings.room; // as it was typed, since the server's is in lower case
  updateVisit({ standings: { ...standings, room }, expected: undefined });
  // Only the first answer says which code this is, and so which token to ask with.
  if (!shown.standings && seat && !standings.you) currentLink()?.askAgain();
}

/** Takes a place of any kind. One in a challenge leads to its standings once it is opened or refused. */
export function takePlace(wanted: Place) {
  const hear = (news: News) => {
    const { place } = state;
    if (news.type === "standings" && place?.request.type === "challenge") showOpened(place.request, news);
    else if (news.type === "refused" && place?.request.type === "challenge")
      showOpeningForm(sentence(news.message));
    else if (news.type === "refused" && isSeat(place) && isAttempt(place)) turnAway(place, news);
    else receive(news);
  };
  take(wanted, { hear });
}

function showOpeningForm(trouble: string) {
  goHome(trouble);
  update({ screen: { name: "opening" } });
}

function showOpened({ token, room }: Opening, { challenge = "" }: Standings) {
  saveOpened({ challenge, token, room, seen: Date.now() });
  visit({ challenge });
  update({ announcement: "Your challenge is open." });
}

const targetOf = ({ challenge, daily, room }: Attempt): Target => ({ challenge, daily, room });

/** Goes from a finished attempt to its standings. */
export function showStandings(seat: Seat) {
  if (isAttempt(seat)) visit(targetOf(seat.request), { expected: seat.challenge });
}

function turnAway(seat: Try, { code, message }: Refused) {
  // The server may have been started with the wrong store, so a seat that it does not know is kept.
  if (code === "unknown_token") saveSeat({ ...seat, missing: true });
  else forgetSeat(seat);
  const taken = code === "name_taken" ? seat.request.name : undefined;
  visit(targetOf(seat.request), { taken }, code === "unknown_token" ? UNKNOWN_TRY : sentence(message));
}

/** Returns the token of a try at a code, or of its setting, by anyone on this device. The standings tell of it. */
function earlierToken(target: Target, code: CodeIdentity) {
  const tries = ofEveryone(() => allAttemptsAt(target, code)).filter(
    ({ seated, missing }) => seated && !missing,
  );
  const [setter] = ofEveryone(() => [openedHere(target.challenge)].filter(Boolean));
  return tries.sort(latestFirst).at(0)?.request.token ?? setter?.token;
}

/** Begins this person's attempt, or returns to the one that they have. */
export function attempt(target: Target, code: Standings) {
  const { name } = state;
  const own = attemptsAt(target, code).find(({ missing }) => !missing);
  // A server that has gone back to a backup may not have the end of a game that this device saw.
  const isOver = own?.out && code.you?.status !== "guessing";
  if (own) return isOver ? visit(target) : takePlace(own);
  if (!name.trim()) return update({ trouble: NO_NAME });
  notePlayed();
  const { challenge, daily, room } = target;
  const after = earlierToken(target, code);
  const request: Attempt = { type: "attempt", challenge, daily, room, name, token: newToken(), after };
  takePlace({ request, challenge, date: code.date });
}

const begunAttempts = () =>
  state.seats
    .filter(isAttempt)
    .filter(({ seated }) => seated)
    .sort(latestFirst);

/** Returns the daily code that the start screen offers: the chosen room's, or else the one played last. */
export function usualDaily(): Target {
  const playedLast = begunAttempts().find(({ request }) => request.daily);
  return { daily: true, room: chosenRoom(state) ?? playedLast?.request.room };
}

const ROOMS_OFFERED = 4;

/** Returns the words of the rooms whose daily codes this person knows, with the one that is being shown. */
export function ownRooms(shown: string | undefined) {
  const played = begunAttempts().map(({ request }) => request.daily && request.room);
  const words = [shown, chosenRoom(state), ...played].flatMap((word) => word || []);
  const distinct = new Map(words.map((word) => [comparable(word), word]));
  return [...distinct.values()].slice(0, ROOMS_OFFERED).sort();
}
