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
  const isRecent = ({ token, seen }: Opened) => token && Date.now() - seen <= CHALLENGE_LIFE;
  return recallAll<Opened>("opened:")
    .filter(isRecent)
    .sort((a, b) => b.seen - a.seen);
}
