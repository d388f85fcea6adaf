// Asks the server's coach, over HTTP.

import type { Hint } from "../model/hints";
import type { Row, Rules } from "../model/protocol";
import { type Puzzle, type PuzzleKind, positionQuery } from "../model/puzzle";
import { canAnalyse, type Debrief, type Review } from "../model/review";
import { sentence } from "../model/words";
import { setup } from "../state";

interface Answers {
  hint: Hint;
  review: Review;
  puzzle: Puzzle;
  explain: Puzzle;
  debrief: Debrief;
}

const PATIENCE = { hint: 15_000, other: 70_000 };

export const coachQuery = (rules: Rules, rows: Row[]) => positionQuery(rules, rows, setup.presets);

export const levelQuery = ({ rules, level = "easy" }: PuzzleKind) =>
  `${coachQuery(rules, [])}&level=${level}`;

export const canCoach = (rules: Rules) => setup.coach && canAnalyse(rules);

/** Returns the answer, or a sentence on why there is none. */
export async function askCoach<Topic extends keyof Answers>(
  topic: Topic,
  query: string,
): Promise<Answers[Topic] | string> {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), topic === "hint" ? PATIENCE.hint : PATIENCE.other);
  try {
    const response = await fetch(`coach/${topic}?${query}`, { signal: timeout.signal });
    if (response.status === 404) return "This server has no coach now.";
    const body = await response.json();
    return response.ok ? body : sentence(body.message);
  } catch {
    return "The coach is out of reach. Try again in a moment.";
  }
}
