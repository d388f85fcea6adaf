// Draws the time before there is a game: connecting, and then waiting with an invitation to hand out.

import { acceptTerms, findOpponent, leave, newWord } from "../flows/seating";
import type { OpenSeat, Play } from "../model/protocol";
import { otherWaiterText, roomText, soughtText, termsText } from "../model/words";
import { button } from "../parts/controls";
import { h } from "../parts/dom";
import { bar, cardsPage, heading, leaveButton, trouble } from "../parts/frame";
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
function otherWaiter(waiter: OpenSeat, { role }: Play) {
  const onclick = () => acceptTerms(waiter);
  const label = acceptLabel(waiter, role);
  return h(
    "li",
    { class: "stack" },
    otherWaiterText(waiter, role),
    button({ onclick }, label, h("small", {}, termsText(waiter, usualRules))),
  );
}

function acceptLabel({ name, role }: OpenSeat, own: Play["role"]) {
  const suitsOwnRole = own === "both" ? role === "both" : role !== "both" && (role !== own || role === "any");
  if (suitsOwnRole) return `Accept ${name}’s rules`;
  const labels = {
    setter: `Break ${name}’s code`,
    breaker: `Set ${name} a code`,
    both: `Play ${name} head to head`,
    any: `Take turns with ${name}`,
  };
  return labels[role];
}

export function connectingScreen(state: State) {
  // Going back from here keeps the seat, since the player has not seen what they would give up.
  return cardsPage(state, "connecting", pulse(), heading("Connecting…"), trouble(state));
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
