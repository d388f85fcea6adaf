// Draws a board that is only looked at: a past game, a round's best, or a game on the wall.

import { rowText, spelled } from "../model/words.js";
import { h, times } from "./dom.js";
import { HIDDEN, markStyle, marks, pegs, secretLabel } from "./parts.js";

/**
 * @import {Row, Rules} from "../model/protocol.js"
 * @import {Attributes, Child} from "./dom.js"
 */

/** @param {number} count @param {string} kind */
const blanks = (count, kind, text = "") =>
  h("span", { class: "pegs", ...HIDDEN }, ...times(count, () => h("span", { class: `peg ${kind}` }, text)));

/**
 * @param {{rules: Rules, rows: Row[], secret?: string}} game
 * @param {number} length in rows: the latest are shown, and then empty ones
 * @param {Attributes} attributes
 */
export function stillBoard({ rules, rows, secret }, length = rows.length, attributes = {}) {
  const first = Math.max(0, rows.length - length);
  /** @param {string} kind @param {string} turn @param {Child} code @param {Child} end @param {string} said */
  const line = (kind, turn, code, end, said) =>
    h(
      "div",
      { class: `row ${kind}`, key: turn },
      h("span", { class: "turn", ...HIDDEN }, turn),
      code,
      end,
      h("span", { class: "unseen" }, said),
    );
  const guess = (/** @type {number} */ index) => {
    const [row, turn] = [rows[first + index], first + index + 1];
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
