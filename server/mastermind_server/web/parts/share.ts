// Draws an invitation to hand out: its QR code and its link.

import { copy } from "../flows/share";
import type { Share } from "../state";
import { button } from "./controls";
import { type Child, h } from "./dom";

const QUIET_ZONE = 4; // the white border that a scanner needs, in modules
const LONGEST_LINE = 32; // letters of a poster's address
const UNREACHABLE = "Only this computer can reach this server, so open the link in another tab.";

/** @param rows of 0 and 1 */
function qrCode(rows: string[]) {
  // Each run of dark modules in a row is one rectangle.
  const rectangle = (x: number, y: number, width: number) => `M${x} ${y}h${width}v1h-${width}z`;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => rectangle(run.index, y, run[0].length)),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return h(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": "QR code of the link" },
    h("path", { d: runs.join("") }),
  );
}

export function shareCard(share: Share, more: Child = null, id: "link" | "private-link" = "link") {
  const { url, qr, reachable, copied } = share;
  const invitation = qr ? "Show them this, or send the link." : "Send them this link.";
  const advice =
    id === "link" ? invitation : "Open it on your other device, or give it to mastermind-client.";
  return h(
    "div",
    { class: "card share" },
    qr && qrCode(qr),
    h("p", { class: reachable ? "soft" : "soft bad" }, reachable ? advice : UNREACHABLE),
    h("p", { id, translate: "no" }, url),
    button(
      { id: id === "link" && "copy", onclick: () => copy(share, id) },
      copied === id ? "Copied" : "Copy link",
    ),
    more,
  );
}

export const typedAddress = ({ url }: Share) => decodeURI(url).replace(/^http:\/\/|=$/g, "");

/** Draws the QR code for a projector, with an address to be typed from the back of the room. */
export function poster(share: Share | null, caption: string) {
  if (!share) return null;
  const [address, query = ""] = typedAddress(share).split(/(?=\?)/);
  // The letters shrink until each part has a line to itself. Only a very long part wraps.
  const letters = Math.min(Math.max(address.length, query.length), LONGEST_LINE);
  return h(
    "div",
    { class: "poster" },
    share.qr && qrCode(share.qr),
    h(
      "p",
      { class: share.reachable ? "" : "bad" },
      share.reachable ? caption : "Only this computer can join",
    ),
    h(
      "p",
      { id: "link", translate: "no", "--letters": letters },
      h("span", {}, address),
      h("span", {}, query),
    ),
  );
}
