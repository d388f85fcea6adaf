// Reads and writes the browser's storage, which may be switched off or full.

import { state, update } from "../state";

type Area = "localStorage" | "sessionStorage";

export const HOUR = 3600_000;
export const DAY = 24 * HOUR;

export function recall<Value>(key: string, area: Area = "localStorage"): Value | null {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

const PROBE_LENGTH = 16_000; // characters, which is room for a seat and several games

/** Writes a value, or removes the key for null. A value that cannot be written raises the page's warning. */
export function remember(key: string, value: unknown, area: Area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
  } catch {
    if (!state.savingFails) update({ savingFails: true });
  }
}

export function recallAll<Value>(prefix: string): Value[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.flatMap((key) => recall<Value>(key) ?? []);
  } catch {
    return [];
  }
}

/** Raises or lowers that warning before there is anything to lose. */
export function probeStorage() {
  update({ savingFails: false });
  remember("probe", "x".repeat(PROBE_LENGTH));
  remember("probe", null);
}
