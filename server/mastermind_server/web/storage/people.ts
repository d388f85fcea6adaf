// Stores who plays on this device. A person exists once they have a name, and the first always does.

import {
  allKeys,
  asPerson,
  currentPerson,
  FIRST_PERSON,
  ownKeys,
  recall,
  remember,
  usePerson,
} from "./browser";

export interface Person {
  id: string;
  name: string;
}

export function savedPeople(): Person[] {
  const others = allKeys().flatMap((key) => /^@(\d+)\/name$/.exec(key)?.[1] ?? []);
  const ids = [FIRST_PERSON, ...others.sort((a, b) => Number(a) - Number(b))];
  return ids.map((id) => ({ id, name: asPerson(id, () => recall<string>("name")) ?? "" }));
}

export const nextId = (people: Person[]) => `${Number(people.at(-1)?.id) + 1}`;

/** Gathers something from the storage of each person. */
export const ofEveryone = <Item>(read: () => Item[]) => savedPeople().flatMap(({ id }) => asPerson(id, read));

/** A tab keeps its person, whatever other tabs do. A new tab starts with whoever was chosen last. */
export function restorePerson() {
  const id = recall<string>("person", "tab") ?? recall<string>("person", "device") ?? FIRST_PERSON;
  usePerson(id);
  remember("person", id, "tab");
}

/** Says whether the current person, who is not the device's first, has stored nothing but their choices. */
export const canBeForgotten = () =>
  currentPerson() !== FIRST_PERSON && !ownKeys().some((key) => /^(game:|seat:|opened:|puzzles$)/.test(key));

export function forgetPerson() {
  for (const key of ownKeys()) remember(key, null);
}

export function savePerson(id: string) {
  usePerson(id);
  remember("person", id, "tab");
  remember("person", id, "device");
}
