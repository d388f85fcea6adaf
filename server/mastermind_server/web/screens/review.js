// Draws the coach's review of a game: the board with a falling bar, stepped through a row at a time.

import { barShare, verdict } from "../model/review.js";
import { count, rowText, spelled } from "../model/words.js";
import { coaches, review, stepTo } from "../seat/coach.js";
import { closeSheet } from "../state.js";
import { classes, h } from "./dom.js";
import { button, HIDDEN, iconButton, legend, markStyle, marks, pegs, pulse, sheetHead } from "./parts.js";

/**
 * @import {Review} from "../model/review.js"
 * @import {Reviewing, State} from "../state.js"
 */

/** @param {Reviewing["game"]} game @param {Reviewing["from"]} from */
export function reviewButton(game, from) {
  if (!game.rows.length || !coaches(game.rules)) return null;
  return button({ class: "review-button", onclick: () => review(game, from) }, "Review");
}

/** @param {Reviewing} reviewing @param {Review} answer */
function board({ game: { rules, rows, secret }, step }, answer) {
  const cited = answer.rows[step - 1]?.cites ?? [];
  const lines = answer.rows.map(({ after, notes }, index) => {
    const turn = index + 1;
    const attributes = {
      class: classes("row", turn === step && "now", cited.includes(turn) && "cited"),
      "aria-current": turn === step && "step",
      onclick: () => stepTo(turn),
    };
    return button(
      attributes,
      h("span", { class: "unseen" }, `${rowText(rows[index], turn)} ${count(after, "code")} left.`),
      h("span", { class: classes("turn", notes.length > 0 && "noted"), ...HIDDEN }, `${turn}`),
      pegs(rows[index].code, rules.symbols),
      marks(rules.pegs, rows[index]),
      h("span", { class: "left", "--share": barShare(after, rules), ...HIDDEN }, after.toLocaleString("en")),
    );
  });
  const top = h(
    "div",
    { class: "row start", ...HIDDEN },
    h("small", {}, "Codes still possible"),
    h("span", { class: "left", "--share": 1 }, answer.rows[0].before.toLocaleString("en")),
  );
  const shown =
    secret &&
    h(
      "div",
      { class: "row secret" },
      h("span", { class: "turn" }, h("span", { class: "unseen" }, `The secret: ${spelled(secret)}`)),
      pegs(secret, rules.symbols),
      h("small", HIDDEN, "secret"),
    );
  const attributes = { id: "reviewed", class: `wood ${markStyle(rules)}`, "--pegs": rules.pegs };
  return h("div", attributes, shown, top, ...lines);
}

/** @param {Reviewing} reviewing @param {Review} answer */
function notes({ game: { rules }, step }, answer) {
  const row = answer.rows[step - 1];
  const said = !row ? answer.notes : row.notes;
  return h(
    "div",
    {
      id: "notes",
      key: step,
      class: markStyle(rules),
      tabindex: 0,
      role: "group",
      "aria-label": "The coach",
    },
    h(
      "h3",
      { class: classes(row && (row.better ? "bad" : "good")) },
      row ? `Guess ${step}: ${verdict(row)}` : "The whole game",
    ),
    row?.better &&
      h(
        "div",
        { class: "better" },
        "Better",
        h("span", { class: "unseen" }, spelled(row.better)),
        pegs(row.better, rules.symbols),
      ),
    ...said.map((note) => h("p", {}, note)),
    !row && legend("exact: right place", "misplaced: wrong place"),
  );
}

/** @param {State} state */
export function reviewSheet({ reviewing }) {
  if (!reviewing) return [];
  const { game, answer, step, from } = reviewing;
  const head = sheetHead("Review");
  if (!answer)
    return [head, pulse(), h("p", { class: "soft centred", role: "status" }, "The coach is thinking…")];
  if (typeof answer === "string")
    return [
      head,
      h("p", { class: "bad", role: "alert" }, answer),
      button({ onclick: () => review(game, from) }, "Try again"),
    ];
  const last = step === answer.rows.length;
  return [
    head,
    board(reviewing, answer),
    notes(reviewing, answer),
    h(
      "div",
      { class: "actions" },
      iconButton("back", "Previous", { class: "", "aria-disabled": !step, onclick: () => stepTo(step - 1) }),
      button(
        { id: "step", class: "primary", onclick: last ? closeSheet : () => stepTo(step + 1) },
        last ? "Done" : "Next",
      ),
    ),
  ];
}
