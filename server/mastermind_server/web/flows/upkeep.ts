// Looks after a page that is left open: it stays up to date, and a projector stays awake.

import { isScreen, setup, state, update } from "../state";

const askForPage = () => fetch(location.pathname, { method: "HEAD", cache: "no-store" }).catch(() => null);

/** Loads the page again if the server now has another version of it. Every seat outlasts that. */
async function reloadIfStale() {
  const response = await askForPage();
  const version = response?.ok && response.headers.get("ETag");
  if (version && !version.includes(setup.version) && !state.savingFails) location.reload();
}

const BLOCKED =
  "This page loads, but the game cannot connect. A filter on this network may be blocking WebSockets. " +
  `Try another network, or ask whoever runs this one to allow WebSockets to ${location.host}.`;

const FAILURES_TO_BE_SURE = 3;

let hasConnected = false;
let failuresWhilePageLoads = 0;

/** A server that is down gives no page either, so one that does has something in the way of its socket. */
async function lookForFilter() {
  const response = await askForPage();
  failuresWhilePageLoads = response?.ok ? failuresWhilePageLoads + 1 : 0;
  if (!hasConnected && failuresWhilePageLoads >= FAILURES_TO_BE_SURE) update({ trouble: BLOCKED });
}

export function noteConnection(online: boolean) {
  hasConnected ||= online;
  if (!hasConnected) lookForFilter();
  const wasOnline = !state.offline;
  if (online === wasOnline) return;
  if (online) reloadIfStale();
  update({ offline: !online, trouble: online ? "" : state.trouble });
}

let lock: Promise<WakeLockSentinel | null> | null = null;

/** A browser may refuse a lock until the page has been pressed, or take it back, so the next press asks again. */
async function askForLock() {
  const held = await navigator.wakeLock.request("screen").catch(() => null);
  const forget = () => {
    lock = null;
  };
  if (held) held.onrelease = forget;
  else forget();
  return held;
}

/** Keeps the display on while this tab is a projector. Only https and localhost have a wake lock. */
export function stayAwake() {
  const { screen } = state;
  const isWall = screen.name === "wall" || (screen.name === "challenge" && screen.wall);
  const wanted = !document.hidden && (isScreen(state) || isWall);
  if (wanted && navigator.wakeLock) lock ??= askForLock();
  else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}
