// Gives the coach's help in a game in stages, of which the guess is the last.

import { fitsAll, misfit } from "./fitting";
import { lookAt, type Press } from "./press";
import type { Row } from "./protocol";
import { count, spelled } from "./words";

export interface Hint {
  code: string;
  remaining: number;
  proven: boolean;
  probe: boolean;
  few?: string[];
  nudge?: { look: string; presses: Press[] };
}

/** The coach's help in one turn. */
export interface Help {
  hint: Hint;
  nudges: number; // how many of the nudge's presses have been given
  judged?: string; // the player's row, when it was said to fit or not to
  offeredOver?: string; // the player's row, when the guess was offered in its place
}

const FITS = "Your row fits every row above it, so it could be the secret.";

const PROBE = " It cannot win, but it tells the most.";

export function hintText({ code, remaining, proven, probe, few }: Hint) {
  if (remaining === 1) return `It must be ${spelled(code)}.`;
  const guess = `${proven ? "The best" : "A strong"} guess`;
  const why = probe ? PROBE : "";
  if (!few) return `${guess}, with ${count(remaining, "code")} left.${why}`;
  return `${guess}.${why} The secret is ${few.slice(0, -1).join(", ")} or ${few.at(-1)}.`;
}

function nudgesOf({ nudge }: Hint) {
  if (!nudge) return [];
  return [lookAt(nudge.presses[0], nudge.look), ...nudge.presses];
}

function verdictOn(slots: string[], rows: Row[]) {
  const isWhole = rows.length > 0 && !slots.includes("");
  return misfit(slots, rows) ?? (isWhole && fitsAll(slots.join(""), rows, FITS));
}

/** The next thing that the coach says. With a `code`, it offers that guess, and `fills` puts it in the row. */
interface Stage {
  said: Press;
  help: Help;
  code?: string;
  fills?: boolean;
}

/** Returns the next stage of help. The guess comes last, and never replaces the player's row unasked. */
export function nextHelp(help: Help, slots: string[], rows: Row[]): Stage {
  const { hint, nudges, judged, offeredOver } = help;
  const row = slots.join();
  const pegs = slots.join("");
  const verdict = row !== judged && pegs !== hint.code && verdictOn(slots, rows);
  if (verdict) return { said: verdict, help: { ...help, judged: row } };
  const nudge = nudgesOf(hint).at(nudges);
  if (nudge) return { said: nudge, help: { ...help, nudges: nudges + 1 } };
  const fills = pegs === "" || pegs === hint.code || row === offeredOver;
  const offer = `Try ${spelled(hint.code)}.${hint.probe ? PROBE : ""} Ask again to put it in your row.`;
  const text = fills ? hintText(hint) : offer;
  return { said: { text }, code: hint.code, fills, help: { ...help, offeredOver: row } };
}
