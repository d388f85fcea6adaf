// Takes a player through a challenge or the daily code: trying it, and its standings.

import { fieldsOf } from "../model/challenge";
import { sameWord } from "../model/invitation";
import type { Attempt, Greeting, Opening, Standings, Target } from "../model/protocol";
import { sentence } from "../model/words";
import { Link, type News, type Refused } from "../net/link";
import { chosenRoom, state, update, type Visit } from "../state";
import { openedHere, saveOpened } from "../storage/challenges";
import {
  forgetSeat,
  isSeat,
  latestFirst,
  type Place,
  type Seat,
  savedSeats,
  saveSeat,
} from "../storage/seats";
import { go, goHome, setQuery } from "./navigation";
import { notePlayed } from "./preferences";
import { newToken, receive, take } from "./seating";
import { learnSecret } from "./secrets";
import { fetchShare } from "./share";
import { noteConnection } from "./upkeep";

const ASK_EVERY = 3000;

export const NO_NAME = "Give your name, so that the others know who you are.";

/** What the server has said of a code. A daily code has no id until somebody has tried it. */
type CodeIdentity = Pick<Standings, "challenge" | "date">;

export const currentVisit = () => (state.screen.name === "challenge" ? state.screen : null);

export function updateVisit(changes: Partial<Visit>) {
  if (state.screen.name === "challenge") update({ screen: { ...state.screen, ...changes } });
}

const isAttempt = (seat: Seat): seat is Seat & { request: Attempt } => seat.request.type === "attempt";

function isAt(seat: Seat, target: Target, code: CodeIdentity) {
  const id = target.challenge ?? code.challenge;
  if (id && seat.challenge) return seat.challenge === id;
  if (target.challenge || !seat.date) return false;
  const isSameDay = !code.date || code.date === seat.date;
  return isSameDay && sameWord(seat.request.room, target.room);
}

/** Returns this browser's attempts at a code, the latest first. */
export function attemptsAt(target: Target, code: CodeIdentity = {}) {
  return savedSeats()
    .filter(isAttempt)
    .filter((seat) => isAt(seat, target, code))
    .sort(latestFirst);
}

/** Asks for the standings as this browser's latest player there, or as the setter. A wall is nobody. */
function resultsRequest({ target, standings, taken, wall }: Visit): Greeting {
  const own = attemptsAt(target, standings)[0]?.request ?? openedHere(target.challenge);
  return { type: "results", ...target, token: wall || taken ? undefined : own?.token, name: taken };
}

/** Shows the standings, and keeps them fresh. */
export function visit(target: Target, how: Partial<Visit> = {}, trouble = "") {
  const query = new URLSearchParams(fieldsOf(target)).toString().replace(/=$/, "");
  setQuery(how.wall ? `${query}&screen` : query);
  const screen = { name: "challenge", target, ...how } as const;
  const link = new Link(() => resultsRequest(currentVisit() ?? screen), showResults, ASK_EVERY);
  go(screen, { link, trouble });
  fetchShare(fieldsOf(target));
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
  const { target, arriving, expected, wall } = shown;
  if (expected && expected !== standings.challenge) return visit({ challenge: expected }); // Midnight has passed.
  const [seat] = attemptsAt(target, standings);
  if (arriving && seat && !seat.out) return takePlace(seat);
  if (seat?.challenge && seat.date !== standings.date) saveSeat({ ...seat, date: standings.date });
  // What was said and asked of yesterday's code does not hold for today's.
  if (shown.standings && shown.standings.date !== standings.date) return visit(target, { wall, standings });
  learnSecret(standings, { isShown: !wall });
  updateVisit({ standings, arriving: false, expected: undefined });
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

function turnAway(seat: Seat & { request: Attempt }, { code, message }: Refused) {
  // The server may have been started with the wrong store, so a seat that it does not know is kept.
  if (code === "unknown_token") saveSeat({ ...seat, missing: true });
  else forgetSeat(seat);
  const taken = code === "name_taken" ? seat.request.name : undefined;
  const wasGuest = taken !== undefined && taken !== state.name;
  visit(targetOf(seat.request), { taken, guest: wasGuest ? "" : undefined }, sentence(message));
}

/** Begins an attempt, or returns to the one that this browser has under that name. */
export function attempt(target: Target, code: CodeIdentity, name: string) {
  if (!name.trim()) return update({ trouble: NO_NAME });
  const attempts = attemptsAt(target, code).filter(({ missing }) => !missing);
  const own = attempts.find(({ request }) => sameWord(request.name, name));
  if (own?.out) {
    saveSeat({ ...own, seen: Date.now() });
    return visit(target);
  }
  notePlayed();
  // The standings say when a try followed another, or the setting of the code, on one device.
  const earlier = attempts.find(({ seated }) => seated)?.request ?? openedHere(target.challenge);
  const request: Attempt = { type: "attempt", ...target, name, token: newToken(), after: earlier?.token };
  takePlace(own ?? { request, challenge: target.challenge, date: code.date });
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

/** Starts today's code at once where only one person has played on this device, and otherwise shows it. */
export function playToday() {
  const target = usualDaily();
  const today = state.lobby?.daily;
  const earlier = begunAttempts();
  const hasOnePlayer =
    earlier.length > 0 && earlier.every(({ request }) => sameWord(request.name, state.name));
  if (today && hasOnePlayer && attemptsAt(target, today).length === 0) attempt(target, today, state.name);
  else visit(target, { arriving: true });
}
