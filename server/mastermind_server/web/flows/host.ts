// Sends the orders that the host of a race can give.

import type { Order, Race, RaceTerms } from "../model/protocol";
import { plannedTerms } from "../model/race";
import { type Choices, rulesOf } from "../model/rules";
import { openSheet, type State, setup, state, update } from "../state";
import { isSeat } from "../storage/seats";
import { keepSeat } from "./keeping";
import { send } from "./navigation";
import { enterRace, leave, newWord } from "./seating";

export const chosenTerms = ({ place }: State) => (isSeat(place) ? place.terms : undefined);

export function chooseTerms(terms: Choices) {
  if (isSeat(state.place)) keepSeat({ ...state.place, terms });
}

/** Returns the race's terms, or those that its host has chosen and will send with the start. */
export function termsFor(state: State, race: Race): RaceTerms {
  const chosen = race.hosting && chosenTerms(state);
  return chosen
    ? { rules: rulesOf(chosen, setup.presets), rounds: chosen.games, clock: chosen.clock }
    : plannedTerms(race);
}

/** Starts the next round. A new race would wipe the podium, so that asks first. */
export function goOn(race: Race) {
  if (!canStart(state, race)) return;
  if (race.phase === "over") openSheet("restart");
  else startRound(race);
}

export function canStart({ resultIsFresh, unanswered }: State, { hosting, phase }: Race) {
  return hosting && phase !== "racing" && !resultIsFresh && unanswered.length === 0;
}

export function give(order: Order) {
  update({ sheet: null });
  send(order);
}

export function startRound(race: Race) {
  const terms = race.phase === "between" ? {} : termsFor(state, race);
  give({ type: "start", race: race.race, round: race.round + 1, ...terms });
}

/** Opens a race under a new word, as a room holds one race until it closes. */
export function startAfresh() {
  leave();
  enterRace(newWord(), "screen");
}
