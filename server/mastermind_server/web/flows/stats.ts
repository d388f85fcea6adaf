// Opens the stats, and asks the coach for what they lack.

import { byKind } from "../model/history";
import { charted } from "../model/review";
import { askCoach, coachQuery } from "../net/coach";
import { openSheet, setup, state, update } from "../state";
import { saveGame } from "../storage/games";
import { collectSecrets } from "./secrets";

/** Works out what each charted game lost, one at a time and the newest first, while the stats are open. */
export async function showStats() {
  openSheet("stats");
  collectSecrets();
  const games = byKind(state.history).flatMap((games) => charted(games).reverse());
  for (const played of games.filter(({ lost }) => lost === undefined)) {
    if (!setup.coach || state.sheet?.name !== "stats") return;
    const answer = await askCoach("review", coachQuery(played.rules, played.rows));
    if (typeof answer === "string") return;
    update({ history: saveGame({ ...played, lost: answer.lost }) });
  }
}
