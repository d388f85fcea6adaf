// Opens the stats, and asks the coach for what they lack.

import { byKind } from "../model/history";
import { charted } from "../model/review";
import { askCoach, coachQuery } from "../net/coach";
import { loadTeaching } from "../net/teaching";
import { openSheet, setup, state, update } from "../state";
import { saveGame } from "../storage/games";
import { collectSecrets } from "./secrets";

/** Works out what each charted game lost, one at a time and the newest first, while the stats are open. */
export async function showStats() {
  openSheet("stats");
  collectSecrets();
  if (setup.coach) loadTeaching().then(() => update({}));
  const games = byKind(state.history).flatMap((games) => charted(games).reverse());
  for (const played of games.filter(({ slips }) => !slips)) {
    if (!setup.coach || state.sheet?.name !== "stats") return;
    const answer = await askCoach("review", coachQuery(played.rules, played.rows));
    if (typeof answer === "string") return;
    const slips = answer.rows.flatMap(({ slip }, index) => (slip ? { turn: index + 1, slip } : []));
    update({ history: saveGame({ ...played, lost: answer.lost, slips }) });
  }
}
