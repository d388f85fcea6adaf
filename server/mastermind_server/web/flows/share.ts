// Finds and copies the link that invites others.

import { $ } from "../parts/dom";
import { type Share, update } from "../state";

const THIS_DEVICE = /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const RETRY_AFTER = 2000;

type InvitationFields = Partial<Record<"role" | "room" | "race" | "challenge" | "daily", string>>;

let latestPath = "";

function queryOf(fields: InvitationFields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given).toString();
}

async function fetchInvitation(path: string): Promise<Partial<Share> | undefined> {
  try {
    const response = await fetch(path);
    return await response.json();
  } catch {
    return undefined;
  }
}

/** The server knows an address that others can open, which this page's own may not be. */
export async function fetchShare(fields: InvitationFields | string) {
  const query = typeof fields === "string" ? fields : queryOf(fields);
  const path = `invitation.json?${query}`;
  latestPath = path;
  while (path === latestPath) {
    const answer = await fetchInvitation(path);
    if (answer && path === latestPath) {
      const { url = new URL(`?${query}`, location.href).href, qr } = answer;
      return update({ share: { url, qr, reachable: !THIS_DEVICE.test(new URL(url).hostname) } });
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
}

/** Copies an element's text by selecting it, since a page on plain http has no navigator.clipboard. */
export function copy(share: Share, id: "link" | "shared") {
  const what = id === "link" ? "The link" : "Your result";
  getSelection()?.selectAllChildren($(id) as Element);
  if (document.execCommand("copy")) {
    getSelection()?.removeAllRanges();
    update({ share: { ...share, copied: id }, announcement: `${what} is copied.` });
  } else {
    update({
      share: { ...share, copied: undefined },
      trouble: `This browser would not copy. ${what} is selected for you.`,
    });
  }
}
