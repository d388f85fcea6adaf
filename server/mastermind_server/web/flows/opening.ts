// Sets a challenge: its terms, its code, and the request that opens it.

import { blankGame } from "../model/challenge";
import type { Opening, Rules } from "../model/protocol";
import { fromRace } from "../model/rules";
import { chosenRoom, chosenRules, state, update } from "../state";
import { currentVisit, NO_NAME, takePlace } from "./challenge";
import { goHome } from "./navigation";
import { leave, newToken } from "./seating";
import { newTable } from "./table";

/** @param after a game whose rules the challenge is to have */
export function prepareChallenge(after?: { rules: Rules }) {
  const room = state.place?.request.room ?? currentVisit()?.target.room ?? state.room;
  if (state.race) goHome();
  else leave();
  const choices = after ? fromRace({ rules: after.rules, rounds: 1, clock: 0 }) : state.choices;
  update({ screen: { name: "opening" }, room, choices });
}

export function chooseCode() {
  if (!state.name.trim()) return update({ trouble: NO_NAME });
  update({ screen: { name: "game", ...newTable(blankGame(chosenRules(state))) }, trouble: "" });
}

/** @param code without which the server draws one */
export function openChallenge(code?: string) {
  const { name, days } = state;
  if (!name.trim()) return update({ trouble: NO_NAME });
  const request: Opening = {
    type: "challenge",
    token: newToken(),
    name,
    code,
    days,
    rules: chosenRules(state),
    room: chosenRoom(state),
  };
  takePlace({ request });
}
