// Stores the challenges that this browser has set.

import { DAY, recall, recallAll, remember } from "./browser";

export interface Opened {
  challenge: string;
  token: string;
  room?: string;
  seen: number;
}

export const CHALLENGE_LIFE = 60 * DAY; // twice as long as one can be open

export const saveOpened = (opened: Opened) => remember(`opened:${opened.challenge}`, opened);

export const openedHere = (challenge: string | undefined) => recall<Opened>(`opened:${challenge}`);

/** Returns the challenges that this browser has opened lately, the latest first. */
export function allOpened() {
  const all = recallAll<Opened>("opened:").filter((each) => each.token);
  const stale = all.filter(({ seen }) => Date.now() - seen > CHALLENGE_LIFE);
  for (const { challenge } of stale) remember(`opened:${challenge}`, null);
  return all.filter((each) => !stale.includes(each)).sort((a, b) => b.seen - a.seen);
}
