// Counts the codes that still fit a game's rows, which shows how close its breaker is.

import { marked, sameMarks } from "./fitting";
import type { Game, Rules } from "./protocol";
import { codeCount } from "./rules";

const MOST_CODES = 40_000; // With more, counting would hold up a phone.
const GAMES_REMEMBERED = 2; // which is both games of a head to head

function everyCode({ pegs, symbols, repeats }: Rules) {
  let codes = [""];
  for (let place = 0; place < pegs; place += 1) {
    const longer = (code: string) =>
      [...symbols].filter((symbol) => repeats || !code.includes(symbol)).map((symbol) => code + symbol);
    codes = codes.flatMap(longer);
  }
  return codes;
}

/** For each game, the codes that fit its first rows. The page is drawn often, and a row comes seldom. */
const remembered = new Map<string, { rows: number; codes: string[] }>();

/** Returns undefined where the count would help the listener to break the code, or take too long. */
export function codesLeft({ game, role, phase, rules, rows }: Game) {
  const isFair = role !== "breaker" && phase === "guessing";
  if (!isFair || rows.length === 0 || codeCount(rules) > MOST_CODES) return undefined;
  const known = remembered.get(game);
  // A server that has been restored from a backup can take rows back.
  const start = known && known.rows <= rows.length ? known : { rows: 0, codes: everyCode(rules) };
  let { codes } = start;
  for (const row of rows.slice(start.rows))
    codes = codes.filter((code) => sameMarks(marked(code, row.code), row));
  if (!known && remembered.size === GAMES_REMEMBERED) remembered.clear();
  remembered.set(game, { rows: rows.length, codes });
  return codes.length;
}
