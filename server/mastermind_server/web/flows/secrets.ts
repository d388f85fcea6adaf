// Completes the stored game of someone who did not break a challenge's code, once its secret can be shown.

import type { Played } from "../model/history";
import type { Standings } from "../model/protocol";
import { fetchStandings } from "../net/link";
import { deadline, state, update } from "../state";
import { saveGame } from "../storage/games";

const awaitsSecret = ({ challenge, secret }: Played) => challenge !== undefined && secret === undefined;

/** Adds what some standings say of the secret to each stored game that waits for it. */
export function learnSecret({ challenge, secret, settles_in }: Standings, { isShown }: { isShown: boolean }) {
  const waiting = state.history.filter((played) => awaitsSecret(played) && played.challenge === challenge);
  for (const played of waiting) {
    const learnt = secret ? { secret, secretIsNews: !isShown } : { secretAt: deadline(settles_in) };
    update({ history: saveGame({ ...played, ...learnt }) });
  }
}

/** Asks about every such game, since only the server's clock says which have settled. */
export async function collectSecrets() {
  const challenges = new Set(state.history.filter(awaitsSecret).flatMap(({ challenge }) => challenge ?? []));
  for (const challenge of challenges) {
    const standings = await fetchStandings(challenge);
    if (typeof standings === "object") learnSecret(standings, { isShown: false });
  }
}

export function dismissSecret(played: Played) {
  update({ history: saveGame({ ...played, secretIsNews: false }) });
}
