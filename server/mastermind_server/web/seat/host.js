// What the host of a race can do.

import { rulesOf } from "../model/rules.js";
import { state, update } from "../state.js";
import { keepSeat } from "./news.js";
import { isSeat } from "./saved.js";
import { enterRace, leave, newWord, send } from "./session.js";

/**
 * @import {Line, Race, RaceTerms} from "../model/protocol.js"
 * @import {Choices} from "../model/rules.js"
 * @import {State} from "../state.js"
 */

/** @param {State} state */
export const chosenTerms = ({ place }) => (isSeat(place) ? place.terms : undefined);

/** @param {Choices} terms */
export const chooseTerms = (terms) => isSeat(state.place) && keepSeat({ ...state.place, terms });

/**
 * The race's terms, or those that its host has chosen and will send with the start.
 * @param {State} state
 * @param {Race} race
 * @returns {RaceTerms}
 */
export function termsFor(state, race) {
  const chosen = race.hosting && chosenTerms(state);
  return chosen ? { rules: rulesOf(chosen, state.presets), rounds: chosen.games, clock: chosen.clock } : race;
}

/** @param {Race} race */
export function startRound(race) {
  if (!race.hosting || race.phase === "racing" || state.settling || state.unanswered.length) return;
  const { rules, rounds, clock } = termsFor(state, race);
  const terms = race.phase === "between" ? {} : { rules, rounds, clock };
  send({ type: "start", race: race.race, round: race.round + 1, ...terms });
}

/** @param {Race} race */
export function stopRound({ race, round }) {
  update({ sheet: null });
  send({ type: "stop", race, round });
}

/** @param {Race} race @param {Line} line */
export function remove({ race }, { entrant }) {
  update({ sheet: null });
  send({ type: "remove", race, entrant });
}

/** A room holds one race until it closes, so a screen that finds one deserted moves to another word. */
export function startAfresh() {
  leave();
  enterRace(newWord(), false);
}
