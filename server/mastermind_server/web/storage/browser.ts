// Reads and writes the browser's storage, which may be switched off or full.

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

/** Writes a value, or removes the key for null. Returns false if storage is off or full. */
export function remember(key: string, value: unknown, area: Area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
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
