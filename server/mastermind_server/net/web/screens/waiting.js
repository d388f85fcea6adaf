// Before there is a game: connecting, and then waiting with an invitation to hand out.

import { otherWaiterText, roomText, soughtText, termsText } from "../model/words.js";
import { isSeat } from "../seat/saved.js";
import { goHome, leave } from "../seat/session.js";
import { copy } from "../seat/share.js";
import { $, h } from "./dom.js";
import { bar, button, heading, leaveButton, pegs, trouble } from "./parts.js";

/**
 * @import {OpenSeat} from "../model/protocol.js"
 * @import {Share, State} from "../state.js"
 */

const QUIET_ZONE = 4; // the white border that a scanner needs, in modules

const pulse = () => h("div", { class: "pulse" }, pegs("rygb", "rygb"));

/** @param {State} state */
export function connectingScreen(state) {
  // Going back from here keeps the seat, since the player has not seen what they would give up.
  const body = h("div", { class: "cards connecting" }, pulse(), heading("Connecting…"), trouble(state));
  return h(
    "div",
    { class: "page" },
    bar(
      state,
      leaveButton(() => goHome()),
    ),
    body,
  );
}

/** @param {string[]} rows of 0 and 1 */
export function qrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return h(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": "QR code of the link" },
    h("path", { d: runs.join("") }),
  );
}

/** @param {Share} share */
function shareCard(share) {
  const { url, qr, reachable, copied } = share;
  const unreachable = "Only this computer can reach this server, so open the link in another tab.";
  return h(
    "div",
    { class: "card share" },
    qr && qrCode(qr),
    h(
      "p",
      { class: "soft" },
      !reachable ? unreachable : qr ? "Show them this, or send the link." : "Send them this link.",
    ),
    h("p", { id: "link", translate: "no" }, url),
    button(
      { id: "copy", class: "primary", onclick: () => copy(share, /** @type {Element} */ ($("link"))) },
      copied ? "Copied" : "Copy link",
    ),
  );
}

/** @param {State} state @param {{others: OpenSeat[], share?: Share}} screen */
export function waitingScreen(state, { others, share }) {
  if (!isSeat(state.place)) return null;
  const { request } = state.place;
  const [usual] = state.presets;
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
        h("p", { id: "terms", class: "soft" }, termsText(request, usual), roomText(request.room)),
        trouble(state),
        h(
          "ul",
          { id: "others" },
          ...others.slice(0, 3).map((seat) => h("li", {}, otherWaiterText(seat, request.role, usual))),
        ),
      ),
      share && shareCard(share),
    ),
  );
}
