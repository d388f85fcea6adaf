// Looks after a page that is left open: it stays up to date, and a projector stays awake.

import { isScreen, setup, state } from "../state.js";

/** Loads the page again if the server now has another version of it. Every seat outlasts that. */
export async function reloadIfStale() {
  const response = await fetch(location.pathname, { method: "HEAD", cache: "no-store" }).catch(() => null);
  const version = response?.ok && response.headers.get("ETag");
  if (version && !version.includes(setup.version) && !state.forgetful) location.reload();
}

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/** Keeps the display on while this tab is a projector. Only https and localhost have a wake lock. */
export function stayAwake() {
  const wanted = !document.hidden && (isScreen(state) || state.screen.name === "wall");
  if (wanted) lock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}
