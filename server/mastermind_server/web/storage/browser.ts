// Reads and writes the browser's storage, which may be switched off or full.
//
// All that is in localStorage belongs to one person. The first person's keys are bare, as they were before a
// device had people, and each of the others has a prefix.

import { state, update } from "../state";

/** "device" is the part of localStorage that belongs to nobody. */
type Area = "person" | "device" | "tab";

export const HOUR = 3600_000;
export const DAY = 24 * HOUR;

export const FIRST_PERSON = "";

let person = FIRST_PERSON;

export const currentPerson = () => person;

export function usePerson(id: string) {
  person = id;
}

/** Runs an action on what another person has stored. */
export function asPerson<Result>(id: string, action: () => Result) {
  const before = person;
  person = id;
  try {
    return action();
  } finally {
    person = before;
  }
}

export const keyOf = (id: string, key: string) => (id === FIRST_PERSON ? key : `@${id}/${key}`);

function locate(key: string, area: Area): [Storage, string] {
  if (area === "tab") return [sessionStorage, key];
  return [localStorage, area === "device" ? `@${key}` : keyOf(person, key)];
}

export function recall<Value>(key: string, area: Area = "person"): Value | null {
  try {
    const [storage, fullKey] = locate(key, area);
    return JSON.parse(storage.getItem(fullKey) ?? "null");
  } catch {
    return null;
  }
}

const PROBE_LENGTH = 16_000; // characters, which is room for a seat and several games

/** Writes a value, or removes the key for null. A value that cannot be written raises the page's warning. */
export function remember(key: string, value: unknown, area: Area = "person") {
  try {
    const [storage, fullKey] = locate(key, area);
    if (value === null) storage.removeItem(fullKey);
    else storage.setItem(fullKey, JSON.stringify(value));
  } catch {
    if (!state.savingFails) update({ savingFails: true });
  }
}

/** Writes all of these keys, which have their prefixes, or else none of them. Returns whether it could. */
export function rememberTogether(values: Map<string, unknown>) {
  const before = new Map<string, string | null>();
  try {
    for (const [key, value] of values) {
      const old = localStorage.getItem(key);
      localStorage.setItem(key, JSON.stringify(value));
      before.set(key, old);
    }
    return true;
  } catch {
    for (const [key, old] of [...before].reverse()) {
      if (old === null) localStorage.removeItem(key);
      else localStorage.setItem(key, old);
    }
    return false;
  }
}

export function allKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Returns the current person's keys, without their prefix. */
export function ownKeys() {
  const prefix = keyOf(person, "");
  return allKeys()
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length))
    .filter((key) => !key.startsWith("@"));
}

export function recallAll<Value>(prefix: string): Value[] {
  const keys = ownKeys().filter((key) => key.startsWith(prefix));
  return keys.flatMap((key) => recall<Value>(key) ?? []);
}

/** Raises or lowers that warning before there is anything to lose. */
export function probeStorage() {
  update({ savingFails: false });
  remember("probe", "x".repeat(PROBE_LENGTH));
  remember("probe", null);
}
