// Holds all of a host's controls in one sheet, on a phone as on the screen. Each keeps its place in every phase.

import { isYou } from "../model/race.js";
import { send } from "../seat/session.js";
import { isScreen } from "../state.js";
import { debriefButton } from "./debrief.js";
import { h } from "./dom.js";
import { control, sheetHead, toggle } from "./parts.js";
import { shareCard } from "./share.js";
import { arrival } from "./standings.js";

/** @import {State} from "../state.js" */

/** @param {State} state */
export function hostSheet(state) {
  const { race } = state;
  if (!race) return [];
  const { phase, locked = false } = race;
  const underWay = phase === "racing" || phase === "between";
  const lock = () => send({ type: "lock", race: race.race, locked: !locked });
  const others = race.standings.filter((line) => !isYou(race, line));
  others.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  return [
    sheetHead("Host’s controls"),
    h(
      "div",
      { class: "pair" },
      control("Invite players", "invite", true),
      control("Rules and rounds", "terms", !underWay),
      control("End this round", "stop", phase === "racing"),
      control("Finish the race", "finish", underWay),
      debriefButton(state),
    ),
    isScreen(state) && control("Open a new race, with a new link", "afresh", true),
    toggle("Lock: let nobody new in", locked, lock, phase === "over"),
    state.trouble && h("p", { class: "bad", role: "alert" }, state.trouble),
    h("h3", {}, "Players", h("small", {}, others.length ? "Press a name to remove it." : "Nobody else yet.")),
    h("ul", { class: "names" }, ...others.map((line) => arrival(race, line))),
  ];
}

/** @param {State} state */
export const inviteSheet = ({ share, race }) => [
  sheetHead(race ? "Invite players" : "This puzzle’s link"),
  share && shareCard(share),
];
