// Draws the coach's review of a game: the board with a falling bar, stepped through a row at a time.

import { filled } from "../model/draft.js";
import { barShare, costText, isPoor, verdictText } from "../model/review.js";
import { count, rowText, spelled } from "../model/words.js";
import { about, coaches, editSecondTry, judgeSecondTry, review, stepTo } from "../seat/coach.js";
import { closeSheet } from "../state.js";
import { classes, h } from "./dom.js";
import { clues, entrySlots, entryTray } from "./entry.js";
import { button, HIDDEN, iconButton, markStyle, marks, pegs, pulse, sheetHead } from "./parts.js";

/**
 * @import {Draft} from "../model/draft.js"
 * @import {Review, ReviewedRow} from "../model/review.js"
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
  const lines = answer.rows.map((row, index) => {
    const [turn, { after }] = [index + 1, row];
    const attributes = {
      class: classes("row", turn === step && "now", cited.includes(turn) && "cited"),
      "aria-current": turn === step && "step",
      onclick: () => stepTo(turn),
    };
    return button(
      attributes,
      h("span", { class: "unseen" }, `${rowText(rows[index], turn)} ${count(after, "code")} left.`),
      h("span", { class: classes("turn", isPoor(row) && "noted"), ...HIDDEN }, `${turn}`),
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

/** @param {Review} answer */
function figures({ notes, rows }) {
  const costs = rows.flatMap((row, index) => (row.lost ? `${costText(row)} for guess ${index + 1}` : []));
  const said = [...notes.slice(0, 2), costs.length > 0 && `That is ${costs.join(", ")}.`, ...notes.slice(2)];
  return [h("h3", {}, "The figures"), ...said.map((note) => note && h("p", {}, note))];
}

/** @param {Reviewing} reviewing @param {ReviewedRow} row */
function verdictOn({ game: { rules, advice }, step }, row) {
  const verdict = verdictText(row, advice?.[step - 1] === row.code);
  return [
    h("h3", { class: isPoor(row) ? "bad" : "good" }, `Guess ${step}: ${verdict}`),
    row.better &&
      h(
        "div",
        { class: "better" },
        isPoor(row) ? "Better" : "Even better",
        h("span", { class: "unseen" }, spelled(row.better)),
        pegs(row.better, rules.symbols),
      ),
    ...row.notes.map((note) => h("p", {}, note)),
  ];
}

/**
 * Offers another go at a poor row. Where only one code was possible, that is a puzzle, in a tab of its own.
 * @param {Reviewing} reviewing
 * @param {ReviewedRow | undefined} row
 */
function tryAgain({ game: { rules, rows, secret }, step }, row) {
  const open = row && isPoor(row) && secret;
  if (open && row.before === 1) {
    const href = `?puzzle&${about(rules, rows.slice(0, step - 1))}`;
    return button(
      { id: "retry", onclick: () => window.open(href, "_blank", "noopener") },
      "Try it as a puzzle",
    );
  }
  const onclick = () => open && editSecondTry(filled(rules.pegs, ""));
  return button({ id: "retry", "aria-disabled": !open, onclick }, "Try it again");
}

/** @param {State} state @param {Reviewing} reviewing @param {Draft} draft */
function secondTry(state, reviewing, draft) {
  const {
    game: { rules, rows },
    step,
  } = reviewing;
  const entry = { rules, draft, edit: editSecondTry };
  return [
    sheetHead(`Try guess ${step} again`),
    clues(rules, rows.slice(0, step - 1), [], entrySlots(entry)),
    state.trouble && h("p", { class: "bad", role: "alert" }, state.trouble),
    entryTray(entry),
    button({ id: "judge", class: "primary", onclick: () => judgeSecondTry(reviewing) }, "Ask the coach"),
  ];
}

/** @param {State} state */
export function reviewSheet(state) {
  const { reviewing } = state;
  if (!reviewing) return [];
  const { game, answer, step, from, first, trying } = reviewing;
  const head = sheetHead(first ? "Your second try" : "Review");
  if (!answer)
    return [head, pulse(), h("p", { class: "soft centred", role: "status" }, "The coach is thinking…")];
  if (typeof answer === "string")
    return [
      head,
      h("p", { class: "bad", role: "alert" }, answer),
      button({ onclick: () => review(game, from, first) }, "Ask again"),
    ];
  if (trying) return secondTry(state, reviewing, trying);
  const [row, last] = [answer.rows[step - 1], step === answer.rows.length];
  const attributes = { id: "notes", key: step, tabindex: 0, role: "group", "aria-label": "The coach" };
  return [
    head,
    !first &&
      h(
        "p",
        { id: "headline" },
        answer.headline,
        " ",
        button({ class: "quiet", onclick: () => stepTo(0) }, "Figures"),
      ),
    board(reviewing, answer),
    h("div", attributes, ...(row ? verdictOn(reviewing, row) : figures(answer))),
    h(
      "div",
      { class: "actions" },
      iconButton("back", "Previous", { class: "", "aria-disabled": !step, onclick: () => stepTo(step - 1) }),
      tryAgain(reviewing, row),
      button(
        { id: "step", class: "primary", onclick: last ? closeSheet : () => stepTo(step + 1) },
        last ? "Done" : "Next",
      ),
    ),
  ];
}
