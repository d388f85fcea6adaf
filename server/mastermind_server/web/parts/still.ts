// Draws a board that is only looked at: a past game, a round's best, or a game on the wall.

import type { Row, Rules } from "../model/protocol";
import { rowText, spelled } from "../model/words";
import { type Attributes, type Child, HIDDEN, h, times } from "./dom";
import { markStyle, marks, pegs, secretLabel } from "./pegs";

const blanks = (count: number, kind: string, text = "") =>
  h("span", { class: "pegs", ...HIDDEN }, ...times(count, () => h("span", { class: `peg ${kind}` }, text)));

/** @param length in rows: the latest are shown, and then empty ones */
export function stillBoard(
  { rules, rows, secret }: { rules: Rules; rows: Row[]; secret?: string },
  length: number = rows.length,
  attributes: Attributes = {},
) {
  const first = Math.max(0, rows.length - length);
  const line = (kind: string, turn: string, code: Child, end: Child, said: string) =>
    h(
      "div",
      { class: `row ${kind}`, key: turn },
      h("span", { class: "turn", ...HIDDEN }, turn),
      code,
      end,
      h("span", { class: "unseen" }, said),
    );
  const guess = (index: number) => {
    const row = rows[first + index];
    const turn = first + index + 1;
    const code = row ? pegs(row.code, rules.symbols) : blanks(rules.pegs, "hole");
    return line(row ? "marked" : "", `${turn}`, code, marks(rules.pegs, row), row && rowText(row, turn));
  };
  return h(
    "div",
    { class: `wood still ${markStyle(rules)}`, ...attributes },
    line(
      "secret",
      "",
      secret ? pegs(secret, rules.symbols) : blanks(rules.pegs, "covered", "?"),
      secretLabel(rules.pegs),
      secret ? `The secret: ${spelled(secret)}` : "",
    ),
    ...times(length, guess),
  );
}
