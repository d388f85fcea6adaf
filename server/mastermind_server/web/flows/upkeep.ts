// Looks after a page that is left open: it stays up to date, and a projector stays awake.

import { isScreen, setup, state, update } from "../state";

/** Loads the page again if the server now has another version of it. Every seat outlasts that. */
async function reloadIfStale() {
  const response = await fetch(location.pathname, { method: "HEAD", cache: "no-store" }).catch(() => null);
  const version = response?.ok && response.headers.get("ETag");
  if (version && !version.includes(setup.version) && !state.savingFails) location.reload();
}

export function noteConnection(online: boolean) {
  const wasOnline = !state.offline;
  if (online === wasOnline) return;
  if (online) reloadIfStale();
  update({ offline: !online, trouble: online ? "" : state.trouble });
}

let lock: Promise<WakeLockSentinel | null> | null = null;

/** Keeps the display on while this tab is a projector. Only https and localhost have a wake lock. */
export function stayAwake() {
  const { screen } = state;
  const isWall = screen.name === "wall" || (screen.name === "challenge" && screen.wall);
  const wanted = !document.hidden && (isScreen(state) || isWall);
  if (wanted) lock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}
