// Keeps what a player has chosen, for their next visit.

import type { Choices } from "../model/rules";
import { state, update } from "../state";
import { recall, remember } from "../storage/browser";

export function loadPreferences() {
  update({
    name: recall<string>("name") ?? "",
    room: recall<string>("room") ?? "",
    choices: { ...state.choices, ...recall<Choices>("choices") },
    hasPlayed: Boolean(recall("taught")),
  });
}

export function chooseName(name: string) {
  remember("name", name);
  update({ name });
}

export function chooseRoom(room: string) {
  remember("room", room);
  update({ room });
}

export function chooseRules(choices: Choices) {
  remember("choices", choices);
  update({ choices });
}

export function notePlayed() {
  remember("taught", true);
  update({ hasPlayed: true });
}
