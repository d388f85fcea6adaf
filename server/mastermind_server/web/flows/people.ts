// Changes who is playing on this device.

import { ownerOf } from "../model/people";
import { state, update } from "../state";
import { recall, remember } from "../storage/browser";
import { savedGames } from "../storage/games";
import { nextId, savedPeople, savePerson } from "../storage/people";
import { savedSeats, saveOwnPlace } from "../storage/seats";
import { chooseName, loadPreferences } from "./preferences";
import { collectSecrets } from "./secrets";

/** Reads all that the current person has stored. */
export function loadPerson() {
  loadPreferences();
  update({ history: savedGames(), seats: savedSeats() });
}

export function become(id: string) {
  savePerson(id);
  saveOwnPlace(null);
  loadPerson();
  collectSecrets();
}

/** Someone new starts in the room that this device is in, since they are most likely in the same group. */
export function becomeNew(name: string) {
  const { room } = state;
  become(nextId(savedPeople()));
  chooseName(name);
  remember("room", room);
  update({ room });
}

/** Becomes the owner of a game that has come from another device. One with no name is the current person's. */
export function becomeOwner(name: string | undefined) {
  if (!name) return;
  const owner = ownerOf(name, savedPeople());
  if (!owner) return becomeNew(name);
  become(owner.id);
  if (!owner.name.trim()) chooseName(name);
}

export function askWho() {
  const { screen } = state;
  const covered = screen.name === "challenge" ? { ...screen, revealed: false } : screen;
  update({ screen: covered, sheet: { name: "people", typed: "" } });
}

/** A reload while the device is being handed over must ask again, and not show the last player's page. */
export const keepQuestion = () => remember("asking", state.sheet?.name === "people" || null, "tab");

export function restoreQuestion() {
  if (recall("asking", "tab")) askWho();
}
