// What the host of a race can do.

import { rulesOf } from "../model/rules.js";
import { state, update } from "../state.js";
import { send } from "./session.js";

/**
 * @import {Line, Race, RaceTerms} from "../model/protocol.js"
 * @import {State} from "../state.js"
 */

/**
 * The race's terms, or those that its host has chosen and will send with the start.
 * @param {State} state
 * @param {Race} race
 * @returns {RaceTerms}
 */
export function termsFor({ raceChoices, presets }, race) {
  if (!raceChoices || !race.hosting) return race;
  return { rules: rulesOf(raceChoices, presets), rounds: raceChoices.games, clock: raceChoices.clock };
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
