// Draws the time before there is a game: connecting, and then waiting with an invitation to hand out.

import { otherWaiterText, roomText, soughtText, termsText } from "../model/words.js";
import { findOpponent } from "../seat/moves.js";
import { leave, meet, newWord } from "../seat/session.js";
import { h } from "./dom.js";
import { bar, button, heading, homeButton, leaveButton, pulse, trouble } from "./parts.js";
import { shareCard } from "./share.js";

/**
 * @import {OpenSeat, Play, Rules} from "../model/protocol.js"
 * @import {State} from "../state.js"
 */

/**
 * A link to the public room leads to whoever has waited longest there.
 * @param {OpenSeat | undefined} rival
 */
const privateButton = (rival) =>
  button(
    { id: "private", class: "quiet", onclick: () => findOpponent(newWord()) },
    "Make it private",
    h(
      "small",
      {},
      rival ? `Until then, this link may lead to ${rival.name}` : "Until then, anyone here can join",
    ),
  );

/** @param {OpenSeat} waiter one who does not fit @param {Play} request @param {Rules} usual */
function otherWaiter(waiter, { role, room }, usual) {
  const onclick = () => {
    leave();
    meet(waiter, room);
  };
  const swap = waiter.role === "setter" ? `Break ${waiter.name}’s code` : `Set ${waiter.name} a code`;
  const label = waiter.role === role && role !== "any" ? swap : `Accept ${waiter.name}’s rules`;
  return h(
    "li",
    { class: "stack" },
    otherWaiterText(waiter, role),
    button({ onclick }, label, h("small", {}, termsText(waiter, usual))),
  );
}

/** @param {State} state */
export function connectingScreen(state) {
  // Going back from here keeps the seat, since the player has not seen what they would give up.
  const body = h("div", { class: "cards connecting" }, pulse(), heading("Connecting…"), trouble(state));
  return h("div", { class: "page" }, bar(state, homeButton()), body);
}

/** @param {State} state @param {OpenSeat[]} others */
export function waitingScreen(state, others) {
  const { place, share } = state;
  if (place?.request.type !== "play") return null;
  const { request } = place;
  const [usual] = state.presets;
  const rival = others.find(({ role }) => role === request.role && role !== "any");
  return h(
    "div",
    { class: "page" },
    bar(state, leaveButton(leave)),
    h(
      "div",
      { class: "cards waiting" },
      h(
        "section",
        { class: "intro" },
        pulse(),
        heading(`Waiting for ${soughtText(request.role)}`),
        h(
          "p",
          { id: "terms", class: "soft" },
          request.rules ? termsText(request, usual) : "They choose the rules",
          roomText(request.room),
        ),
        trouble(state),
        h(
          "ul",
          { id: "others", class: "stack" },
          ...others.slice(0, 3).map((waiter) => otherWaiter(waiter, request, usual)),
        ),
      ),
      share && shareCard(share, !request.room && privateButton(rival)),
    ),
  );
}
