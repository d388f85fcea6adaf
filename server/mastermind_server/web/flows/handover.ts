// Hands the device to another person, who stays at the place that this tab was at.

import { personNamed } from "../model/people";
import { state, update } from "../state";
import { FIRST_PERSON } from "../storage/browser";
import { forgetPerson, savedPeople } from "../storage/people";
import { openAddress } from "./address";
import { goHome } from "./navigation";
import { askWho, become, becomeNew } from "./people";

function handOver(change: () => void) {
  const { screen, place } = state;
  const door =
    place?.request.type === "enter" ? ({ role: "racer", room: place.request.room } as const) : null;
  change();
  if (door) goHome("", door);
  else if (screen.name === "home") goHome("", screen.invitation);
  else if (screen.name === "opening") update({ sheet: null, naming: !state.name.trim() });
  else openAddress();
}

export const choosePerson = (id: string) => handOver(() => become(id));

/** Takes back a person who was added by mistake, and asks again who is playing. */
export function takeBackPerson() {
  forgetPerson();
  choosePerson(FIRST_PERSON);
  askWho();
}

export function addPerson(name: string) {
  if (!name.trim()) return;
  const known = personNamed(name, savedPeople());
  if (known) choosePerson(known.id);
  else handOver(() => becomeNew(name.trim()));
}
