// Finds and copies the link that invites others.

import { update } from "../state.js";

/** @import {Share} from "../state.js" */

const THIS_DEVICE = /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const RETRY_AFTER = 2000;

let wanted = "";

/**
 * The server knows an address that others can open, which this page's own may not be.
 * @param {{role?: string, room?: string, race?: string, challenge?: string, daily?: string} | string} fields
 */
export async function fetchShare(fields) {
  const query =
    typeof fields === "string"
      ? fields
      : new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));
  const own = `invitation.json?${query}`;
  wanted = own;
  while (own === wanted) {
    /** @type {{url?: string, qr?: string[]} | undefined} */
    const answer = await fetch(own)
      .then((response) => response.json())
      .catch(() => undefined);
    if (answer && own === wanted) {
      const { url = new URL(`?${query}`, location.href).href, qr } = answer;
      return update({ share: { url, qr, reachable: !THIS_DEVICE.test(new URL(url).hostname) } });
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
}

/**
 * Copies an element's text by selecting it, since a page on plain http has no navigator.clipboard.
 * @param {Share} share
 * @param {"link" | "shared"} id
 */
export function copy(share, id) {
  const what = id === "link" ? "The link" : "Your result";
  getSelection()?.selectAllChildren(/** @type {Element} */ (document.getElementById(id)));
  const copied = document.execCommand("copy");
  if (copied) getSelection()?.removeAllRanges();
  update({ share: { ...share, copied: copied ? id : undefined } });
  update(
    copied
      ? { announcement: `${what} is copied.` }
      : { trouble: `This browser would not copy. ${what} is selected for you.` },
  );
}
