// Draws the coach's review of a game: the board with a falling bar, stepped through a row at a time.

import {
  isAtEnd,
  isSecondTry,
  judgeRetry,
  openRetry,
  openReview,
  practise,
  pressBack,
  pressesOf,
  pressOn,
  retryEntry,
  showsBetter,
  stepReview,
  tellWhy,
} from "../flows/review";
import { barShare, costText, isPoor, type Review, type ReviewedRow, verdictText } from "../model/review";
import { SLIPS } from "../model/slips";
import { count, rowText, spelled } from "../model/words";
import { coachQuery } from "../net/coach";
import { button, iconButton } from "../parts/controls";
import { classes, HIDDEN, h } from "../parts/dom";
import { clues, entrySlots, entryTray } from "../parts/entry";
import { sheetHead } from "../parts/frame";
import { lighting } from "../parts/lit";
import { markStyle, marks, pegs, pulse } from "../parts/pegs";
import { litPegs, reason, sentenceOf } from "../parts/reason";
import { closeSheet, type RetrySheet, type ReviewSheet, type State } from "../state";

const shownPress = (sheet: ReviewSheet) => pressesOf(sheet, sheet.step).at(sheet.press ?? 0);

function reviewedRow(sheet: ReviewSheet, answer: Review, turn: number) {
  const { rules, rows } = sheet.game;
  const played = rows[turn - 1];
  const row = answer.rows[turn - 1];
  const isCurrent = turn === sheet.step;
  const press = shownPress(sheet);
  const { lit, order } = lighting(press, turn);
  return button(
    {
      class: classes("row", isCurrent ? "now" : lit),
      "--order": order,
      "aria-current": isCurrent && "step",
      onclick: () => stepReview(sheet, turn),
    },
    h("span", { class: "unseen" }, `${rowText(played, turn)} ${count(row.after, "code")} left.`),
    h("span", { class: classes("turn", isPoor(row) && "noted"), ...HIDDEN }, `${turn}`),
    litPegs(rules, played, turn, press),
    marks(rules.pegs, played),
    h(
      "span",
      { class: "left", "--share": barShare(row.after, rules), ...HIDDEN },
      row.after.toLocaleString("en"),
    ),
  );
}

function reviewedBoard(sheet: ReviewSheet, answer: Review) {
  const { rules, secret } = sheet.game;
  return h(
    "div",
    { id: "reviewed", class: `wood ${markStyle(rules)}`, "--pegs": rules.pegs },
    secret &&
      !isSecondTry(sheet) &&
      h(
        "div",
        { class: "row secret" },
        h("span", { class: "turn" }, h("span", { class: "unseen" }, `The secret: ${spelled(secret)}`)),
        pegs(secret, rules.symbols),
        h("small", HIDDEN, "secret"),
      ),
    h(
      "div",
      { class: "row start", ...HIDDEN },
      h("small", {}, "Codes still possible"),
      h("span", { class: "left", "--share": 1 }, answer.rows[0].before.toLocaleString("en")),
    ),
    ...answer.rows.map((_, index) => reviewedRow(sheet, answer, index + 1)),
  );
}

function figures({ notes, rows }: Review) {
  const costs = rows.flatMap((row, index) => (row.lost ? `${costText(row)} for guess ${index + 1}` : []));
  // The coach's second note gives the total that these add up to.
  const said = [...notes.slice(0, 2), costs.length > 0 && `That is ${costs.join(", ")}.`, ...notes.slice(2)];
  return [h("h3", {}, "The figures"), ...said.map((note) => note && h("p", {}, note))];
}

function verdictOn(sheet: ReviewSheet, row: ReviewedRow) {
  const { game, step } = sheet;
  const press = shownPress(sheet);
  const wasHint = game.advice?.[step - 1] === row.code;
  const luck = isPoor(row) && row.code === game.secret ? ", but it won" : "";
  return [
    h("h3", { class: isPoor(row) ? "bad" : "good" }, `Guess ${step}: ${verdictText(row, wasHint)}${luck}`),
    row.better &&
      showsBetter(sheet) &&
      h(
        "div",
        { class: "better" },
        isPoor(row) ? "Better" : "Even better",
        h("span", { class: "unseen" }, spelled(row.better)),
        pegs(row.better, game.rules.symbols),
      ),
    press && reason(press, game.rules, game.rows),
  ];
}

/** Offers another go at a poor row. Where only one code was possible, that is a puzzle, in a tab of its own. */
function retryButton(sheet: ReviewSheet, row: ReviewedRow | undefined) {
  const { rules, rows, secret } = sheet.game;
  const canRetry = row && isPoor(row) && secret;
  if (!canRetry) return button({ id: "retry", "aria-disabled": true }, "Try it again");
  if (row.before > 1) return button({ id: "retry", onclick: () => openRetry(sheet, sheet) }, "Try it again");
  const href = `?puzzle&${coachQuery(rules, rows.slice(0, sheet.step - 1))}`;
  return button(
    { id: "retry", onclick: () => window.open(href, "_blank", "noopener") },
    "Try it as a puzzle",
  );
}

function onwardButton(sheet: ReviewSheet) {
  const onward = (label: string, onclick: () => void) =>
    button({ id: "step", class: "primary", onclick }, label);
  if (!isAtEnd(sheet)) return onward("Next", () => pressOn(sheet));
  const isPractice = sheet.back?.name === "review" && sheet.back.practising;
  return isPractice ? onward("Another", practise) : onward("Done", closeSheet);
}

/** Shows only what the player knew then, and the guess that they made. */
export function retrySheet(state: State, sheet: RetrySheet) {
  const { game, step, answer, practising } = sheet.review;
  const { code } = game.rows[step - 1];
  const entry = retryEntry(sheet);
  const hadOneCode = typeof answer === "object" && answer.rows[step - 1].before === 1;
  return [
    sheetHead(`Try guess ${step} again`),
    h(
      "div",
      { id: "offer-to-try", class: "better" },
      pegs(code, game.rules.symbols),
      h("span", { class: "unseen" }, spelled(code)),
      hadOneCode
        ? "was played, but only one code fits. Can you find it?"
        : "was played here. Can you do better?",
    ),
    practising && sentenceOf({ text: `Remember: ${SLIPS[practising].tip}` }, game.rules),
    clues(game.rules, game.rows.slice(0, step - 1), undefined, entrySlots(entry)),
    state.trouble && h("p", { class: "bad", role: "alert" }, state.trouble),
    entryTray(entry),
    h(
      "div",
      { class: "pair" },
      button({ id: "tell", onclick: () => tellWhy(sheet) }, "Show me why"),
      button({ id: "judge", class: "primary", onclick: () => judgeRetry(sheet) }, "Ask the coach"),
    ),
  ];
}

export function reviewSheet(sheet: ReviewSheet) {
  const { game, answer, step, back } = sheet;
  const head = sheetHead(isSecondTry(sheet) ? "Your second try" : "Review");
  if (!answer)
    return [head, pulse(), h("p", { class: "soft centred", role: "status" }, "The coach is thinking…")];
  if (typeof answer === "string")
    return [
      head,
      h("p", { class: "bad", role: "alert" }, answer),
      button({ onclick: () => openReview(game, back) }, "Ask again"),
    ];

  const row: ReviewedRow | undefined = answer.rows[step - 1];
  return [
    head,
    !isSecondTry(sheet) &&
      h(
        "p",
        { id: "headline" },
        h("span", {}, answer.headline),
        " ",
        button({ class: "quiet", onclick: () => stepReview(sheet, 0) }, "Figures"),
      ),
    reviewedBoard(sheet, answer),
    h(
      "div",
      { id: "notes", key: step, tabindex: 0, role: "group", "aria-label": "The coach" },
      ...(row ? verdictOn(sheet, row) : figures(answer)),
    ),
    h(
      "div",
      { class: "actions" },
      iconButton("back", "Previous", {
        class: "",
        "aria-disabled": step === 0,
        onclick: () => pressBack(sheet),
      }),
      retryButton(sheet, row),
      onwardButton(sheet),
    ),
  ];
}
