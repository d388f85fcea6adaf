// Draws the time before there is a game: connecting, and then waiting with an invitation to hand out.

import { findOpponent, leave, meet, newWord } from "../flows/seating";
import type { OpenSeat, Play } from "../model/protocol";
import { otherWaiterText, roomText, soughtText, termsText } from "../model/words";
import { button } from "../parts/controls";
import { h } from "../parts/dom";
import { bar, heading, homeButton, leaveButton, trouble } from "../parts/frame";
import { pulse } from "../parts/pegs";
import { shareCard } from "../parts/share";
import { type State, usualRules } from "../state";

/** A link to the public room leads to whoever has waited longest there. */
const privateButton = (rival: OpenSeat | undefined) =>
  button(
    { id: "private", class: "quiet", onclick: () => findOpponent(newWord()) },
    "Make it private",
    h(
      "small",
      {},
      rival ? `Until then, this link may lead to ${rival.name}` : "Until then, anyone here can join",
    ),
  );

/** @param waiter one who does not fit */
function otherWaiter(waiter: OpenSeat, { role, room }: Play) {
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
    button({ onclick }, label, h("small", {}, termsText(waiter, usualRules))),
  );
}

export function connectingScreen(state: State) {
  // Going back from here keeps the seat, since the player has not seen what they would give up.
  const body = h("div", { class: "cards connecting" }, pulse(), heading("Connecting…"), trouble(state));
  return h("div", { class: "page" }, bar(state, homeButton()), body);
}

export function waitingScreen(state: State, others: OpenSeat[]) {
  const { place, share } = state;
  if (place?.request.type !== "play") return null;
  const { request } = place;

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
          request.rules ? termsText(request, usualRules) : "They choose the rules",
          roomText(request.room),
        ),
        trouble(state),
        h(
          "ul",
          { id: "others", class: "stack" },
          ...others.slice(0, 3).map((waiter) => otherWaiter(waiter, request)),
        ),
      ),
      share && shareCard(share, !request.room && privateButton(rival)),
    ),
  );
}
