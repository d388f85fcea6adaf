// Takes a player through a challenge or the daily code: opening one, trying it, and its standings.

import { blankGame, fieldsOf } from "../model/challenge.js";
import { sameWord } from "../model/invitation.js";
import { fromRace, rulesOf } from "../model/rules.js";
import { sentence } from "../model/words.js";
import { newTable, state, update } from "../state.js";
import { Link } from "./link.js";
import * as saved from "./saved.js";
import { go, goHome, leave, newToken, receive, setQuery, take } from "./session.js";
import { fetchShare } from "./share.js";
import { noteConnection } from "./upkeep.js";

/**
 * @import {Attempt, Game, Opening, Standings, Target} from "../model/protocol.js"
 * @import {Visit} from "../state.js"
 * @import {News} from "./link.js"
 * @import {Place, Seat} from "./saved.js"
 */

const ASK_EVERY = 3000;
const NO_NAME = "Give your name, so that the others know who you are.";

const visiting = () => (state.screen.name === "challenge" ? state.screen : null);

/** @param {Partial<Visit>} changes */
export function updateVisit(changes, more = {}) {
  if (state.screen.name === "challenge") update({ ...more, screen: { ...state.screen, ...changes } });
}

/**
 * Returns this browser's attempts at a code, the latest first. A daily code may have no id yet.
 * @param {Target} target
 * @param {{challenge?: string, date?: string} | undefined} known what the server has said of it
 */
export function attemptsAt(target, known) {
  const id = target.challenge ?? known?.challenge;
  const isHere = (/** @type {Seat} */ { request, challenge, date }) =>
    id && challenge
      ? challenge === id
      : !target.challenge && date && date === (known?.date ?? date) && sameWord(request.room, target.room);
  const attempts = saved.savedSeats().filter((seat) => seat.request.type === "attempt" && isHere(seat));
  return attempts.sort((a, b) => (b.seen ?? 0) - (a.seen ?? 0));
}

/**
 * Shows the standings, and keeps them fresh.
 * @param {Target} target
 * @param {Partial<Visit>} how
 */
export function visit(target, how = {}, trouble = "") {
  const query = new URLSearchParams(Object.entries(fieldsOf(target))).toString().replace(/=$/, "");
  setQuery(how.wall ? `${query}&screen` : query);
  const question = () => {
    const { standings, taken, wall } = visiting() ?? how;
    const own = attemptsAt(target, standings)[0]?.request ?? saved.opened(target.challenge);
    const token = wall || taken ? undefined : own?.token;
    return /** @type {const} */ ({ type: "results", ...target, token, name: taken });
  };
  go({ name: "challenge", target, ...how }, null, () => new Link(question, showNews, ASK_EVERY), trouble);
  fetchShare(fieldsOf(target));
}

/** @param {News} news */
function showNews(news) {
  const shown = visiting();
  noteConnection(news.type !== "dropped");
  if (!shown) return;
  const { target, arriving, expected } = shown;
  if (news.type === "refused") {
    const [seat] = attemptsAt(target, shown.standings);
    if (news.code !== "removed" || !seat) return goHome(sentence(news.message));
    return turnedAway(seat, news);
  }
  if (news.type !== "standings") return;
  if (expected && expected !== news.challenge) return visit({ challenge: expected }); // Midnight has passed.
  const [seat] = attemptsAt(target, news);
  if (arriving && seat && !seat.out) return takePlace(seat);
  if (seat?.challenge && seat.date !== news.date) saved.saveSeat({ ...seat, date: news.date });
  // What was said and asked of yesterday's code does not hold for today's.
  if (shown.standings && shown.standings.date !== news.date)
    return visit(target, { wall: shown.wall, standings: news });
  updateVisit({ standings: news, arriving: false, expected: undefined });
}

/**
 * Takes a place of any kind. One in a challenge leads to its standings once it is opened or refused.
 * @param {Place} wanted
 */
export function takePlace(wanted) {
  take(wanted, null, (news) => {
    const { place } = state;
    if (news.type === "standings" && place?.request.type === "challenge") opened(place.request, news);
    else if (news.type === "refused" && saved.isSeat(place) && place.request.type === "attempt")
      turnedAway(place, news);
    else receive(news);
  });
}

/** @param {Seat} seat an attempt @returns {Target} */
function targetOf({ request }) {
  const { challenge, daily, room } = /** @type {Attempt} */ (request);
  return { challenge, daily, room };
}

/** @param {Seat} seat one whose game is over */
export const showStandings = (seat) => visit(targetOf(seat), { expected: seat.challenge });

/** @param {Seat} seat @param {{code: string, message: string}} refusal */
function turnedAway(seat, { code, message }) {
  // The server may have been started with the wrong store, so a seat that it does not know is kept.
  if (code === "unknown_token") saved.saveSeat({ ...seat, missing: true });
  else saved.forgetSeat(seat);
  const taken = code === "name_taken" ? seat.request.name : undefined;
  visit(targetOf(seat), { taken, guest: taken && taken !== state.name ? "" : undefined }, sentence(message));
}

/**
 * Begins an attempt, or returns to the one that this browser has under that name.
 * @param {Target} target
 * @param {{challenge?: string, date?: string} | undefined} known
 * @param {string} name
 */
export function attempt(target, known, name) {
  if (!name.trim()) return update({ trouble: NO_NAME });
  const earlier = attemptsAt(target, known).find(
    (seat) => sameWord(seat.request.name, name) && !seat.missing,
  );
  if (earlier?.out) {
    saved.saveSeat({ ...earlier, seen: Date.now() });
    return visit(target);
  }
  saved.remember("taught", true);
  const request = /** @type {const} */ ({ type: "attempt", ...target, name, token: newToken() });
  takePlace(earlier ?? { request, challenge: target.challenge, date: known?.date });
  update({ taught: true });
}

const ownAttempts = () =>
  state.seats
    .filter(({ request, seated }) => request.type === "attempt" && seated)
    .sort((a, b) => (b.seen ?? 0) - (a.seen ?? 0));

/**
 * Returns the daily code that the start screen offers: the chosen room's, or else the one played last.
 * @returns {Target}
 */
export const usualDaily = () => ({
  daily: true,
  room:
    state.room.trim() ||
    ownAttempts().find(({ request }) => "daily" in request && request.daily)?.request.room,
});

/** Starts today's code at once where only one person has played on this device, and otherwise shows it. */
export function playToday() {
  const [target, today, earlier] = [usualDaily(), state.lobby?.daily, ownAttempts()];
  const known = earlier.length > 0 && earlier.every(({ request }) => sameWord(request.name, state.name));
  if (today && known && !attemptsAt(target, today).length) attempt(target, today, state.name);
  else visit(target, { arriving: true });
}

/** @param {Pick<Game, "rules">} [after] a game whose rules the challenge is to have */
export function prepareChallenge(after) {
  const room = state.place?.request.room ?? visiting()?.target.room ?? state.room;
  if (state.race) goHome();
  else leave();
  const choices = after ? fromRace({ rules: after.rules, rounds: 1, clock: 0 }) : state.choices;
  update({ screen: { name: "opening" }, room, choices });
}

export function chooseCode() {
  if (!state.name.trim()) return update({ trouble: NO_NAME });
  const table = newTable(blankGame(rulesOf(state.choices, state.presets)), undefined);
  update({
    screen: { name: "game", ...table, revealed: matchMedia("(pointer: coarse)").matches },
    trouble: "",
  });
}

/** @param {string} [code] without which the server draws one */
export function openChallenge(code) {
  const { name, days, choices, presets } = state;
  if (!name.trim()) return update({ trouble: NO_NAME });
  const [rules, room] = [rulesOf(choices, presets), state.room.trim() || undefined];
  takePlace({ request: { type: "challenge", token: newToken(), name, code, rules, days, room } });
}

/** @param {Opening} request @param {Standings} standings */
function opened({ token, room }, { challenge = "" }) {
  saved.saveOpened({ challenge, token, room, seen: Date.now() });
  visit({ challenge });
  update({ announcement: "Your challenge is open." });
}
