// Starts the page: what this browser remembers, and then where its address leads.

import { takePlace, visit } from "./flows/challenge";
import { tickClocks } from "./flows/clocks";
import { goHome } from "./flows/navigation";
import { giveUp } from "./flows/parting";
import { loadPreferences } from "./flows/preferences";
import { follow, onPageHide, watch } from "./flows/seating";
import { collectSecrets } from "./flows/secrets";
import { stayAwake } from "./flows/upkeep";
import { showWall } from "./flows/wall";
import { onPaste } from "./input/editing";
import { onKey } from "./input/keys";
import { onBack, onTap } from "./input/taps";
import { targetIn } from "./model/challenge";
import { invitationIn } from "./model/invitation";
import { withTeaching } from "./net/teaching";
import { drawPage } from "./page";
import { $ } from "./parts/dom";
import { drawWith, state, update } from "./state";
import { probeStorage } from "./storage/browser";
import { savedGames } from "./storage/games";
import { ownPlace, savedSeats, upgradeSeats } from "./storage/seats";

const TICK = 250;

function measure() {
  const { clientWidth: width, clientHeight: height } = document.body;
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  update({ space: { width, height, rem } });
}

function openAddress() {
  const query = new URLSearchParams(location.search);
  const room = query.get("room") ?? undefined;
  const game = query.get("watch");
  const target = targetIn(query);
  const invitation = invitationIn(query);
  const own = ownPlace();
  if (game) watch(game, room);
  else if (query.has("watch")) showWall(room);
  else if (query.has("puzzle")) withTeaching(({ openLink }) => openLink(query));
  else if (target) visit(target, { wall: query.has("screen"), arriving: !query.has("screen") });
  else if (invitation) follow(invitation);
  else if (own) takePlace(own);
  else goHome();
}

/** Another tab has started or finished a game. */
function onStorage({ key }: StorageEvent) {
  if (key?.startsWith("game:")) update({ history: savedGames() });
  else if (state.screen.name === "home") update({ seats: savedSeats() });
}

/** Only an entry that this page has added has a state, so that is Forward. */
function onHistory(event: PopStateEvent) {
  if (event.state) openAddress();
  else onBack();
}

function onVisibilityChange() {
  stayAwake();
  if (!document.hidden) collectSecrets();
}

function start() {
  upgradeSeats();
  for (const seat of savedSeats()) if (seat.leaving) giveUp(seat);
  loadPreferences();
  update({ history: savedGames() });
  probeStorage();
  measure();
  openAddress();
  drawWith(drawPage);
  collectSecrets();

  document.addEventListener("keydown", onKey);
  document.addEventListener("paste", onPaste);
  document.addEventListener("click", onTap, { capture: true });
  document.addEventListener("visibilitychange", onVisibilityChange);
  window.addEventListener("popstate", onHistory);
  window.addEventListener("pagehide", onPageHide);
  window.addEventListener("storage", onStorage);
  new ResizeObserver(measure).observe(document.body);
  setInterval(tickClocks, TICK);
}

// An older browser keeps the text that the page came with, which names the versions that it needs.
if ("HTMLDialogElement" in window && "at" in Array.prototype) start();
else $("loading")?.querySelector("h1")?.replaceChildren("This browser is too old for Mastermind");
