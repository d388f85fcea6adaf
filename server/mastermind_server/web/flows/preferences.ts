// Keeps what a player has chosen, for their next visit.

import { type Choices, fromPreset } from "../model/rules";
import { update, usualRules } from "../state";
import { recall, remember } from "../storage/browser";

export function loadPreferences() {
  update({
    name: recall<string>("name") ?? "",
    renaming: undefined,
    room: recall<string>("room") ?? "",
    choices: { ...fromPreset(usualRules), ...recall<Choices>("choices") },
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
