// Asks the coach for the figures under a result. A result does without them if the coach is off or busy.

import type { Game } from "../model/protocol";
import { comparedText, type Reviewed } from "../model/tally";
import type { Games } from "../model/twins";
import { nameOf } from "../model/words";
import { askCoach, canCoach, coachQuery } from "../net/coach";
import { currentTable, updateTable } from "../state";

export function fetchFigures({ game, twin }: Games) {
  if (twin) fetchComparison(game, twin);
  else fetchPar(game);
}

const isStillShown = ({ game }: Game) => currentTable()?.game.game === game;

async function fetchPar(game: Game) {
  const { rules, par, par_proven } = game;
  if (par) return updateTable({ par: { par, par_proven } });
  if (!canCoach(rules)) return;
  const answer = await askCoach("review", coachQuery(rules, []));
  if (typeof answer !== "string" && isStillShown(game)) updateTable({ par: answer });
}

async function reviewOf(game: Game): Promise<Reviewed | undefined> {
  const answer = await askCoach("review", coachQuery(game.rules, game.rows));
  return typeof answer === "string" ? undefined : { ...answer, name: nameOf(game, "breaker") };
}

/** A game that was cut short has had fewer chances to go wrong, so it cannot be compared. */
async function fetchComparison(game: Game, twin: Game) {
  if (!canCoach(game.rules) || game.forfeited_by || twin.forfeited_by) return;
  const [one, another] = await Promise.all([reviewOf(game), reviewOf(twin)]);
  if (one && another && isStillShown(game)) updateTable({ comparison: comparedText(one, another) });
}
