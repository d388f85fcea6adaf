// Holds all of a host's controls in one sheet, on a phone as on the screen. Each keeps its place in every phase.

import { send } from "../flows/navigation";
import type { Race } from "../model/protocol";
import { byName, isUnderWay, isYou } from "../model/race";
import { button, lockable, opens, toggle } from "../parts/controls";
import { debriefButton } from "../parts/debrief";
import { h } from "../parts/dom";
import { sheetHead } from "../parts/frame";
import { shareCard } from "../parts/share";
import { arrival } from "../parts/standings";
import { isScreen, type State } from "../state";

export function hostSheet(state: State, race: Race) {
  const { phase, locked = false } = race;
  const toggleLock = () => send({ type: "lock", race: race.race, locked: !locked });
  const others = race.standings.filter((line) => !isYou(race, line)).sort(byName);
  const removal = race.opener ? "Press a name to remove it." : "";
  return [
    sheetHead("Host’s controls"),
    h(
      "div",
      { class: "pair" },
      button({ onclick: opens("invite") }, "Invite players"),
      lockable("Rules and rounds", opens("terms"), { enabled: !isUnderWay(race) }),
      lockable("End this round", opens("stop"), { enabled: phase === "racing" }),
      lockable("Finish the race", opens("finish"), { enabled: isUnderWay(race) }),
      debriefButton(state),
    ),
    isScreen(state) && button({ onclick: opens("afresh") }, "Open a new race, with a new link"),
    toggle("Lock: let nobody new in", { checked: locked, onchange: toggleLock }),
    state.trouble && h("p", { class: "bad", role: "alert" }, state.trouble),
    h("h3", {}, "Players", h("small", {}, others.length ? removal : "Nobody else yet.")),
    h("ul", { class: "names" }, ...others.map((line) => arrival(race, line))),
  ];
}

export const inviteSheet = ({ share, race }: State) => [
  sheetHead(race ? "Invite players" : "This puzzle’s link"),
  share && shareCard(share),
];
