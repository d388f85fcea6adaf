// Works out which of a device's people a name stands for.

import type { Person } from "../storage/people";
import { sameWord } from "./invitation";

export const shownName = (name: string) => name.trim() || "Player";

export const personNamed = (name: string, people: Person[]) =>
  people.find((person) => sameWord(person.name, name));

/** What comes from another device goes to the person of that name, or else to a lone one who has no name yet. */
export function ownerOf(name: string, people: Person[]) {
  const isUnclaimed = people.length === 1 && !people[0].name.trim();
  return isUnclaimed ? people[0] : personNamed(name, people);
}
