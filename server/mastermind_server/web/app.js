// Starts the page: what this browser remembers, and then where its address leads.

import { listenForInput } from "./input.js";
import { invitationIn, seatFor } from "./model/invitation.js";
import { fromPreset } from "./model/rules.js";
import { drawPage } from "./screens/page.js";
import { giveUp } from "./seat/parting.js";
import * as saved from "./seat/saved.js";
import { enterRace, goHome, showWall, take } from "./seat/session.js";
import { drawWith, state, table, update } from "./state.js";

/** @import {Rules} from "./model/protocol.js" */

/** @returns {Promise<Rules[]>} */
async function fetchPresets() {
  for (;;) {
    try {
      return await (await fetch("presets.json")).json();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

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

/** @param {URLSearchParams} query */
function follow(query) {
  const own = saved.ownPlace();
  // The first release kept a seat only in its tab.
  if (saved.isSeat(own) && !own.seen) saved.saveSeat({ ...own, seen: Date.now() });
  const seats = saved.savedSeats();
  for (const seat of seats) if (seat.leaving) giveUp(seat);

  const room = query.get("room") ?? undefined;
  const game = query.get("watch");
  if (game) return take({ request: { type: "watch", game, room } });
  if (query.has("watch")) return showWall(room);

  const invitation = invitationIn(query);
  if (!invitation) return own ? take(own) : goHome();
  const open = seats.filter(({ leaving, missing }) => !leaving && !missing);
  // Of two tabs in one race, each goes back to its own seat.
  const mine = open.filter(({ request }) => saved.isSeat(own) && request.token === own.request.token);
  const seat = seatFor(invitation, mine) ?? seatFor(invitation, open);
  if (seat) return take(seat, invitation);
  return invitation.role === "screen" ? enterRace(invitation.room, false) : goHome("", invitation);
}

/** @param {Rules[]} presets */
function start(presets) {
  update({
    presets,
    name: saved.recall("name") ?? "",
    choices: { ...fromPreset(presets[0]), ...saved.recall("choices") },
    taught: Boolean(saved.recall("taught")),
    history: saved.savedGames(),
    forgetful: !saved.remember("probe", null),
  });
  measure();
  follow(new URLSearchParams(location.search));
  drawWith(drawPage);
  listenForInput();
  new ResizeObserver(measure).observe(document.body);
  // Another tab has started or finished a game.
  window.addEventListener("storage", ({ key }) => {
    if (key?.startsWith("game:")) update({ history: saved.savedGames() });
    else if (state.screen.name === "home") update({ seats: saved.savedSeats() });
  });
  setInterval(() => hasClock() && update({}), 250);
}

fetchPresets().then(start);
