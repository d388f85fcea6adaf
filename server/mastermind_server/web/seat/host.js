// Sends the orders that the host of a race can give.

import { plannedTerms } from "../model/race.js";
import { rulesOf } from "../model/rules.js";
import { state, update } from "../state.js";
import { keepSeat } from "./news.js";
import { isSeat } from "./saved.js";
import { enterRace, leave, newWord, send } from "./session.js";

/**
 * @import {Order, Race, RaceTerms} from "../model/protocol.js"
 * @import {Choices} from "../model/rules.js"
 * @import {State} from "../state.js"
 */

/** @param {State} state */
export const chosenTerms = ({ place }) => (isSeat(place) ? place.terms : undefined);

/** @param {Choices} terms */
export const chooseTerms = (terms) => isSeat(state.place) && keepSeat({ ...state.place, terms });

/**
 * Returns the race's terms, or those that its host has chosen and will send with the start.
 * @param {State} state
 * @param {Race} race
 * @returns {RaceTerms}
 */
export function termsFor(state, race) {
  const chosen = race.hosting && chosenTerms(state);
  return chosen
    ? { rules: rulesOf(chosen, state.presets), rounds: chosen.games, clock: chosen.clock }
    : plannedTerms(race);
}

/**
 * Starts the next round. A new race would wipe the podium, so that asks first.
 * @param {Race} race
 */
export function goOn(race) {
  if (!race.hosting || race.phase === "racing" || state.settling || state.unanswered.length) return;
  if (race.phase === "over") update({ sheet: "restart" });
  else startRound(race);
}

/** @param {Order} order */
export function give(order) {
  update({ sheet: null });
  send(order);
}

/** @param {Race} race */
export function startRound(race) {
  const terms = race.phase === "between" ? {} : termsFor(state, race);
  give({ type: "start", race: race.race, round: race.round + 1, ...terms });
}

/** Opens a race under a new word, as a room holds one race until it closes. */
export function startAfresh() {
  leave();
  enterRace(newWord(), false);
}
