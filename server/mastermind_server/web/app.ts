// Starts the page: what this browser remembers, and then where its address leads.

import { openAddress } from "./flows/address";
import { tickClocks } from "./flows/clocks";
import { giveUp } from "./flows/parting";
import { keepQuestion, loadPerson, restoreQuestion } from "./flows/people";
import { onPageHide } from "./flows/seating";
import { collectSecrets } from "./flows/secrets";
import { stayAwake } from "./flows/upkeep";
import { onPaste } from "./input/editing";
import { onKey } from "./input/keys";
import { onBack, onTap } from "./input/taps";
import { drawPage } from "./page";
import { $ } from "./parts/dom";
import { drawWith, state, update } from "./state";
import { probeStorage } from "./storage/browser";
import { savedGames } from "./storage/games";
import { restorePerson } from "./storage/people";
import { savedSeats, upgradeSeats } from "./storage/seats";

const TICK = 250;

function measure() {
  const { clientWidth: width, clientHeight: height } = document.body;
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  update({ space: { width, height, rem } });
}

/** Another tab has started or finished a game. */
function onStorage({ key }: StorageEvent) {
  if (key?.includes("game:")) update({ history: savedGames() });
  else if (state.screen.name === "home") update({ seats: savedSeats() });
}

/** Only an entry that this page has added has a state, so that is Forward. A private link comes this way too. */
function onHistory(event: PopStateEvent) {
  if (event.state || location.hash) openAddress();
  else onBack();
}

function onVisibilityChange() {
  stayAwake();
  if (!document.hidden) collectSecrets();
}

function start() {
  restorePerson();
  upgradeSeats();
  for (const seat of savedSeats()) if (seat.leaving) giveUp(seat);
  loadPerson();
  probeStorage();
  measure();
  openAddress();
  restoreQuestion();
  drawWith(drawPage);
  collectSecrets();

  document.addEventListener("keydown", onKey);
  document.addEventListener("paste", onPaste);
  document.addEventListener("click", onTap, { capture: true });
  document.addEventListener("click", stayAwake);
  document.addEventListener("keydown", stayAwake);
  document.addEventListener("visibilitychange", onVisibilityChange);
  window.addEventListener("popstate", onHistory);
  window.addEventListener("pagehide", onPageHide);
  window.addEventListener("pagehide", keepQuestion);
  window.addEventListener("storage", onStorage);
  new ResizeObserver(measure).observe(document.body);
  setInterval(tickClocks, TICK);
}

// An older browser keeps the text that the page came with, which names the versions that it needs.
if ("HTMLDialogElement" in window && "at" in Array.prototype) start();
else $("loading")?.querySelector("h1")?.replaceChildren("This browser is too old for Mastermind");
