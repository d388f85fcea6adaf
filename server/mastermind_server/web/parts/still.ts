// Draws a board that is only looked at: a past game, a round's best, or a game on the wall.

import type { Row, Rules } from "../model/protocol";
import { rowText, spelled } from "../model/words";
import { type Attributes, type Child, classes, HIDDEN, h, times } from "./dom";
import { markStyle, marksOrGoal, peg, pegs, rowTag } from "./pegs";

const blanks = (count: number, kind: string, text = "") =>
  h("span", { class: "pegs", ...HIDDEN }, ...times(count, () => h("span", { class: `peg ${kind}` }, text)));

interface StillGame {
  rules: Rules;
  rows: Row[];
  secret?: string;
}

interface Extras {
  attributes?: Attributes;
  goalAt?: (turn: number) => string;
  lightsExactPegs?: boolean; // if the secret is shown
}

function stillRow(kind: string, turn: string, code: Child, end: Child, said: string) {
  return h(
    "div",
    { class: `row ${kind}`, key: turn },
    h("span", { class: "turn", ...HIDDEN }, turn),
    code,
    end,
    h("span", { class: "unseen" }, said),
  );
}

function guessRow({ rules, rows, secret }: StillGame, turn: number, { goalAt, lightsExactPegs }: Extras) {
  const row: Row | undefined = rows[turn - 1];
  const end = marksOrGoal(rules.pegs, row, goalAt?.(turn) ?? "");
  if (!row) return stillRow("", `${turn}`, blanks(rules.pegs, "hole"), end, "");
  const each = [...row.code].map((symbol, place) =>
    peg(symbol, rules.symbols, { class: classes(lightsExactPegs && symbol === secret?.[place] && "lit") }),
  );
  return stillRow(
    "marked",
    `${turn}`,
    h("span", { class: "pegs", ...HIDDEN }, ...each),
    end,
    rowText(row, turn),
  );
}

/** @param length in rows: the latest are shown, and then empty ones */
export function stillBoard(game: StillGame, length = game.rows.length, extras: Extras = {}) {
  const { rules, rows, secret } = game;
  const firstTurn = Math.max(0, rows.length - length) + 1;
  const code = secret ? pegs(secret, rules.symbols) : blanks(rules.pegs, "covered", "?");
  return h(
    "div",
    { class: `wood still ${markStyle(rules)}`, ...extras.attributes },
    stillRow(
      "secret",
      "",
      code,
      rowTag(rules.pegs, "secret"),
      secret ? `The secret: ${spelled(secret)}` : "",
    ),
    ...times(length, (index) => guessRow(game, firstTurn + index, extras)),
  );
}
