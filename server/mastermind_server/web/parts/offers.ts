// Draws what the start screen offers: games to resume, a race, challenges, and people who are waiting.

import { takePlace, visit } from "../flows/challenge";
import { enterRace, follow, forget, meet, seatAt } from "../flows/seating";
import { dismissSecret } from "../flows/secrets";
import { dayText, marksCheckText, timeLeft } from "../model/challenge";
import { hasBroken, type Played } from "../model/history";
import { type Invitation, isAgainstComputer } from "../model/invitation";
import type { OpenSeat } from "../model/protocol";
import { summaryText } from "../model/race";
import { ago, count, roomText, rulesName, soughtText, spelled, termsText } from "../model/words";
import { chosenRoom, type State, usualRules } from "../state";
import { allOpened, openedHere } from "../storage/challenges";
import { savedPeople } from "../storage/people";
import { isUntouched, type Seat } from "../storage/seats";
import { button } from "./controls";
import { type Child, h } from "./dom";
import { folded } from "./frame";
import { pegs } from "./pegs";

const WAITERS_SHOWN = 3;

const CHALLENGES_SHOWN = 2;

const SEATS_SHOWN = 1; // so that Play stays in view

const offer = (title: string, detail: string, ...buttons: Child[]) =>
  h("div", { class: "offer" }, h("p", {}, h("b", {}, title), h("small", {}, detail)), ...buttons);

function raceSeatDetail({ race }: Seat) {
  if (!race || race.phase === "gathering") return "Gathering";
  return race.phase === "over" ? "Finished" : `Round ${race.round} of ${race.rounds}`;
}

const isOfEarlierDay = ({ date }: Seat, { lobby }: State) =>
  date !== undefined && date < (lobby?.daily?.date ?? "");

const secondsToScore = ({ scoresUntil = 0 }: Seat, { now }: State) => (scoresUntil - now) / 1000;

const hasClosed = (seat: Seat, state: State) =>
  isOfEarlierDay(seat, state) && secondsToScore(seat, state) <= 0;

function lateText(seat: Seat, state: State) {
  if (hasClosed(seat, state)) return "It has closed";
  return `Finish within ${timeLeft(secondsToScore(seat, state))} to score`;
}

function seatText(seat: Seat, state: State): [title: string, detail: string] {
  const { request, progress, seated, name, date } = seat;
  const { now } = state;
  const soFar = `${count(progress?.guesses ?? 0, "guess")} so far`;
  if (request.type === "attempt") {
    const what = date ? `the code of ${dayText(date)}` : "a challenge";
    return [`${request.name}’s try at ${what}`, isOfEarlierDay(seat, state) ? lateText(seat, state) : soFar];
  }
  if (request.type === "enter") {
    const own = name ? `Your race, as ${name}` : "Your race";
    return [request.playing ? own : "A race’s screen", raceSeatDetail(seat)];
  }
  if (progress) {
    const { opponent, rules, preset, ends = now } = progress;
    return [
      `Against ${opponent}`,
      `${rulesName(rules, preset)}, ${ends < now ? "its clock has run out" : soFar}`,
    ];
  }
  return seated ? ["Your game", "Unfinished"] : [`Waiting for ${soughtText(request.role)}`, "Not started"];
}

function resumeOffer(seat: Seat, state: State) {
  const { now } = state;
  const { request, missing, seen = now } = seat;
  const [title, detail] = seatText(seat, state);
  const where = isAgainstComputer(request) ? "" : roomText(request.room);
  return offer(
    title,
    missing ? "Not on this server now" : `${detail}${where} · ${ago(seen, now)}`,
    missing && button({ class: "quiet", onclick: () => forget(seat) }, "Forget"),
    button({ class: missing ? "" : "primary", onclick: () => takePlace(seat) }, "Resume"),
  );
}

/** Tries that can no longer score come after the ways to play, so that today's code is first. */
export function closedOffers(state: State) {
  const seats = state.seats.filter((seat) => !seat.out && hasClosed(seat, state));
  const offers = seats.map((seat) => resumeOffer(seat, state));
  return offers.length > 0 && h("div", { id: "closed", class: "offers" }, ...folded(offers, 1, "More tries"));
}

export function seatOffers(state: State) {
  // A wait that another tab is keeping up is among the lobby's.
  const isWaitingInAnotherTab = ({ seated }: Seat) =>
    !seated && state.lobby?.seats.some(({ yours }) => yours);
  const isWorthResuming = (seat: Seat) =>
    !seat.leaving &&
    !seat.out &&
    !isUntouched(seat) &&
    !isWaitingInAnotherTab(seat) &&
    !hasClosed(seat, state);
  const offers = state.seats.filter(isWorthResuming).map((seat) => resumeOffer(seat, state));
  if (offers.length === 0) return null;
  return h(
    "div",
    { id: "seats", class: "offers", role: "group", "aria-label": "Unfinished games" },
    ...folded(offers, SEATS_SHOWN, "More saved games"),
  );
}

/** Offers the open race. It asks first unless this device has one person with a name, which the room will see. */
export function raceOffer({ lobby, name }: State) {
  if (!lobby?.race) return null;
  const invitation: Invitation = { role: "racer" };
  const join = () => {
    if (name.trim() && savedPeople().length === 1 && !seatAt(invitation)) enterRace(undefined, "racer");
    else follow(invitation);
  };
  const door = lobby.race.locked
    ? button({ onclick: () => follow(invitation) }, "Open")
    : button({ class: "primary", onclick: join }, "Join the race");
  const title = lobby.race.phase === "over" ? "A race has just ended" : "A race is on";
  return h("div", { id: "racing", class: "offers" }, offer(title, summaryText(lobby.race), door));
}

function secretOffer(played: Played) {
  const { secret = "", rules, rows, date, opponent, name } = played;
  const code = date ? `The code of ${dayText(date)}` : `${opponent}’s code`;
  return h(
    "div",
    { class: "offer" },
    h(
      "p",
      {},
      h("b", {}, `${code} was`),
      h("span", { class: "unseen" }, ` ${spelled(secret)}. `),
      pegs(secret, rules.symbols),
      h("small", {}, `${name}’s try. ${marksCheckText(secret, rows)}`),
    ),
    button({ onclick: () => dismissSecret(played) }, "Got it"),
  );
}

/** Shows the secrets that have come for codes which this browser did not break. */
export function secretOffers({ history }: State) {
  const offers = history
    .filter(({ secretIsNews }) => secretIsNews)
    .reverse()
    .map(secretOffer);
  if (offers.length === 0) return null;
  return h("div", { id: "secrets", class: "offers" }, ...folded(offers, 1, "More secrets"));
}

function challengeOffer(challenge: string, title: string, detail: string) {
  return offer(title, detail, button({ onclick: () => visit({ challenge }) }, "Open"));
}

/** Lists the open challenges, and then those of this browser that the lobby does not have. */
export function challengeOffers({ lobby, now, history }: State) {
  if (!lobby) return null;
  const listed = lobby.challenges;
  const unlisted = allOpened().filter((own) => !listed.some(({ challenge }) => challenge === own.challenge));
  const offers = [
    ...listed.map(({ challenge, by, players, seconds_left }) => {
      const title = openedHere(challenge) ? "Your challenge" : `${by}’s challenge`;
      const tick = hasBroken(challenge, history) ? " ✓" : "";
      return challengeOffer(
        challenge,
        title + tick,
        `${count(players, "player")} · ${timeLeft(seconds_left)} left`,
      );
    }),
    ...unlisted.map(({ challenge, seen, room }) =>
      challengeOffer(challenge, "Your challenge", `Set ${ago(seen, now)}${roomText(room)}`),
    ),
  ];
  if (offers.length === 0) return null;
  return h(
    "div",
    { id: "challenges", class: "offers" },
    ...folded(offers, CHALLENGES_SHOWN, "More challenges"),
  );
}

function waiterOffer(waiter: OpenSeat) {
  const who = waiter.yours ? "In another tab, you are" : `${waiter.name} is`;
  return offer(
    `${who} waiting for ${soughtText(waiter.role)}`,
    termsText(waiter, usualRules),
    !waiter.yours && button({ onclick: () => meet(waiter, undefined) }, "Join"),
  );
}

/** These wait in the public room, so they are not offered to someone who has chosen a private one. */
export function waiterOffers(state: State) {
  const waiters = state.lobby?.seats.slice(0, WAITERS_SHOWN) ?? [];
  if (chosenRoom(state) || waiters.length === 0) return null;
  return h("div", { id: "waiters", class: "offers" }, ...waiters.map(waiterOffer));
}
