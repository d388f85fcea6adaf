// The link that invites an opponent.

import { invitationQuery } from "../model/invitation.js";
import { state, update } from "../state.js";

/**
 * @import {Play} from "../model/protocol.js"
 * @import {Share} from "../state.js"
 */

const THIS_DEVICE = /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** @param {Share} share */
function show(share) {
  if (state.screen.name === "waiting") update({ screen: { ...state.screen, share } });
}

/**
 * The server knows an address that others can open. Where it has none, this page's own may do.
 * @param {Play} request
 */
export async function fetchShare(request) {
  const query = invitationQuery(request);
  /** @type {{url?: string, qr?: string[]}} */
  const { url, qr } = await fetch(`invitation.json${query}`)
    .then((response) => response.json())
    .catch(() => ({}));
  if (state.place?.request !== request) return;
  show({
    url: url ?? new URL(query, location.href).href,
    qr,
    reachable: Boolean(url) || !THIS_DEVICE.test(location.hostname),
  });
}

/**
 * A page on plain http has no navigator.clipboard.
 * @param {Share} share
 * @param {Element} text
 */
export function copy(share, text) {
  getSelection()?.selectAllChildren(text);
  const copied = document.execCommand("copy");
  if (copied) getSelection()?.removeAllRanges();
  show({ ...share, copied });
  update(
    copied
      ? { announcement: "Link copied." }
      : { trouble: "This browser would not copy. The link is selected for you." },
  );
}
