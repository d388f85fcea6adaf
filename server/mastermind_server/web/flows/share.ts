// Finds and copies the link that invites others.

import { $ } from "../parts/dom";
import { type Share, state, update } from "../state";

const THIS_DEVICE = /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const RETRY_AFTER = 2000;

type InvitationFields = Partial<Record<"role" | "room" | "race" | "challenge" | "daily" | "date", string>>;

let latestPath = "";

function queryOf(fields: InvitationFields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given).toString();
}

async function fetchInvitation(path: string, headers = {}): Promise<Partial<Share> | undefined> {
  try {
    const response = await fetch(path, { headers });
    return await response.json();
  } catch {
    return undefined;
  }
}

/** @param ending of the link, for a server that knows no address of its own */
function shareOf(answer: Partial<Share>, ending: string): Share {
  const { url = new URL(ending, location.href).href, qr } = answer;
  return { url, qr, reachable: !THIS_DEVICE.test(new URL(url).hostname) };
}

/** The token goes in a header, since a proxy would log a query. */
export async function fetchPrivateShare(fields: InvitationFields, fragment: string) {
  const { sheet } = state;
  const query = queryOf(fields);
  const answer = await fetchInvitation(`invitation.json?${query}`, { "Mastermind-Fragment": fragment });
  const share = shareOf(answer ?? {}, `${location.pathname}${query && `?${query}`}#${fragment}`);
  if (state.sheet === sheet) update({ sheet: { name: "elsewhere", share } });
}

/** The server knows an address that others can open, which this page's own may not be. */
export async function fetchShare(fields: InvitationFields | string) {
  const query = typeof fields === "string" ? fields : queryOf(fields);
  const path = `invitation.json?${query}`;
  latestPath = path;
  while (path === latestPath) {
    const answer = await fetchInvitation(path);
    if (answer && path === latestPath) return update({ share: shareOf(answer, `?${query}`) });
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
}

/** Copies an element's text by selecting it, since a page on plain http has no navigator.clipboard. */
export function copy(share: Share, id: NonNullable<Share["copied"]>) {
  const what = id === "shared" ? "Your result" : "The link";
  getSelection()?.selectAllChildren($(id) as Element);
  const worked = document.execCommand("copy");
  const marked = { ...share, copied: worked ? id : undefined };
  update(id === "private-link" ? { sheet: { name: "elsewhere", share: marked } } : { share: marked });
  if (!worked) return update({ trouble: `This browser would not copy. ${what} is selected for you.` });
  getSelection()?.removeAllRanges();
  update({ announcement: `${what} is copied.` });
}
