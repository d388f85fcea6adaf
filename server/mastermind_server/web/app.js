// Starts the page: what this browser remembers, and then where its address leads.

import { listenForInput } from "./input.js";
import { targetIn } from "./model/challenge.js";
import { mover } from "./model/game.js";
import { invitationIn } from "./model/invitation.js";
import { fromPreset } from "./model/rules.js";
import { $ } from "./screens/dom.js";
import { drawPage } from "./screens/page.js";
import { LOW_CLOCK } from "./screens/parts.js";
import { takePlace, visit } from "./seat/challenge.js";
import { giveUp } from "./seat/parting.js";
import { openLink } from "./seat/puzzles.js";
import * as saved from "./seat/saved.js";
import { follow, goHome, showWall, take } from "./seat/session.js";
import { stayAwake } from "./seat/upkeep.js";
import { drawWith, secondsTo, state, table, update } from "./state.js";

function measure() {
  const { clientWidth: width, clientHeight: height } = document.body;
  update({
    space: { width, height, rem: Number.parseFloat(getComputedStyle(document.documentElement).fontSize) },
  });
}

function hasClock() {
  const { screen, roundEnds } = state;
  const clocks = screen.name === "wall" ? screen.tiles.map(({ clock }) => clock) : [roundEnds];
  return [...clocks, ...Object.values(table()?.deadlines ?? {})].some(Boolean);
}

let warnedOf = 0;

/** Redraws the clocks, and says once when the player's own runs low. */
function tick() {
  const shown = table();
  const ends = shown && shown.game.role === mover(shown.game) ? shown.deadlines.clock : undefined;
  const low = ends && secondsTo(state, ends) === LOW_CLOCK && Math.abs(ends - warnedOf) > 2000;
  if (low) warnedOf = ends;
  if (hasClock()) update(low ? { announcement: `${LOW_CLOCK} seconds left.` } : {});
}

/** @param {URLSearchParams} query */
function openAddress(query) {
  const room = query.get("room") ?? undefined;
  const [game, invitation, own] = [query.get("watch"), invitationIn(query), saved.ownPlace()];
  const target = targetIn(query);
  if (game) take({ request: { type: "watch", game, room } });
  else if (query.has("watch")) showWall(room);
  else if (query.has("puzzle")) openLink(query);
  else if (target) visit(target, { wall: query.has("screen"), arriving: !query.has("screen") });
  else if (invitation) follow(invitation);
  else if (own) takePlace(own);
  else goHome();
}

function start() {
  saved.upgrade();
  for (const seat of saved.savedSeats()) if (seat.leaving) giveUp(seat);
  update({
    name: saved.recall("name") ?? "",
    choices: { ...fromPreset(state.presets[0]), ...saved.recall("choices") },
    taught: Boolean(saved.recall("taught")),
    history: saved.savedGames(),
    forgetful: !saved.remember("probe", null),
  });
  measure();
  openAddress(new URLSearchParams(location.search));
  drawWith(drawPage);
  listenForInput();
  // Forward returns to the address that Back has left.
  window.addEventListener("popstate", ({ state: entry }) => {
    if (entry) openAddress(new URLSearchParams(location.search));
  });
  new ResizeObserver(measure).observe(document.body);
  // Another tab has started or finished a game.
  window.addEventListener("storage", ({ key }) => {
    if (key?.startsWith("game:")) update({ history: saved.savedGames() });
    else if (state.screen.name === "home") update({ seats: saved.savedSeats() });
  });
  document.addEventListener("visibilitychange", stayAwake);
  setInterval(tick, 250);
}

// An older browser keeps the text that the page came with, which names the versions that it needs.
if ("HTMLDialogElement" in window && "at" in Array.prototype) start();
else $("loading")?.querySelector("h1")?.replaceChildren("This browser is too old for Mastermind");
