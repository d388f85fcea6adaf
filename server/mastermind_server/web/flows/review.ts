// Goes over finished games with the coach: a review, and a second try at one of its rows.

import { type Draft, type Entry, filled } from "../model/draft";
import { marked } from "../model/fitting";
import { clamp } from "../model/numbers";
import { spoken } from "../model/press";
import { pressesAbout, type ReviewedRow, verdictText } from "../model/review";
import type { Position } from "../model/slips";
import { fault } from "../model/typing";
import { joined, rowText, sentence, spelled } from "../model/words";
import { askCoach, coachQuery } from "../net/coach";
import { type RetrySheet, type ReviewedGame, type ReviewSheet, type Sheet, state, update } from "../state";

export const isSecondTry = ({ back }: ReviewSheet) => back?.name === "review";

/**
 * Opens a review on the row that cost most, or for a second try on that guess. A poor row is first offered as
 * a position to try again.
 * @param turn another row to open on, counted from 1
 */
export async function openReview(game: ReviewedGame, back?: Sheet, turn?: number) {
  const waiting: ReviewSheet = { name: "review", game, back, step: 0 };
  update({ sheet: waiting, trouble: "" });
  const answer = await askCoach("review", coachQuery(game.rules, game.rows));
  if (state.sheet !== waiting) return;
  const sheet = { ...waiting, answer };
  if (typeof answer === "string") return update({ sheet });
  const poorRow = isSecondTry(sheet) ? undefined : (turn ?? answer.worst);
  if (poorRow) openRetry({ ...sheet, step: poorRow }, back);
  else stepReview(sheet, game.rows.length, { preface: isSecondTry(sheet) ? "" : answer.headline });
}

let timesPractised = 0;

/** Offers each of some positions in turn, one at each call. */
export function practise(positions: Position[]) {
  const { played, turn } = positions[timesPractised % positions.length];
  timesPractised += 1;
  openReview(played, { name: "stats" }, turn);
}

export function pressesOf({ answer }: ReviewSheet, step: number) {
  const row = typeof answer === "object" && answer.rows[step - 1];
  return row ? pressesAbout(row) : [];
}

/** @param wanted a row, counted from 1, or 0 for the figures */
export function stepReview(sheet: ReviewSheet, wanted: number, { press = 0, preface = "" } = {}) {
  const { answer, game } = sheet;
  if (typeof answer !== "object") return;
  const step = clamp(wanted, 0, answer.rows.length);
  const opening = step && !press ? describeRow(game, answer.rows[step - 1], step) : [];
  const said = step ? [...opening, pressesOf(sheet, step).at(press)?.text] : answer.notes;
  update({ sheet: { ...sheet, step, press }, announcement: spoken(joined([preface, ...said])) });
}

export const isAtEnd = (sheet: ReviewSheet) =>
  sheet.step === sheet.game.rows.length && (sheet.press ?? 0) >= pressesOf(sheet, sheet.step).length - 1;

export function pressOn(sheet: ReviewSheet) {
  const { step, press = 0 } = sheet;
  if (press + 1 < pressesOf(sheet, step).length) stepReview(sheet, step, { press: press + 1 });
  else if (!isAtEnd(sheet)) stepReview(sheet, step + 1);
}

export function pressBack(sheet: ReviewSheet) {
  const { step, press = 0 } = sheet;
  if (press > 0) stepReview(sheet, step, { press: press - 1 });
  else stepReview(sheet, step - 1, { press: Math.max(0, pressesOf(sheet, step - 1).length - 1) });
}

function describeRow({ rows, advice }: ReviewedGame, row: ReviewedRow, turn: number) {
  const wasHint = advice?.[turn - 1] === row.code;
  return [
    rowText(rows[turn - 1], turn),
    sentence(verdictText(row, wasHint)),
    row.better && `Better: ${spelled(row.better)}.`,
  ];
}

/** @param back where closing it leads */
export function openRetry(review: ReviewSheet, back: Sheet | undefined) {
  const draft = filled(review.game.rules.pegs, "");
  const announcement = `Can you find a better guess ${review.step}?`;
  update({ sheet: { name: "retry", review, back, draft }, trouble: "", announcement });
}

export function retryEntry(sheet: RetrySheet): Entry {
  const edit = (draft: Draft) => update({ sheet: { ...sheet, draft }, trouble: draft.doubt ?? "" });
  return { rules: sheet.review.game.rules, draft: sheet.draft, edit };
}

export function tellWhy({ review }: RetrySheet) {
  update({ trouble: "" });
  stepReview(review, review.step);
}

export function judgeRetry({ draft, review }: RetrySheet) {
  const { rules, rows, secret = "" } = review.game;
  const trouble = draft.doubt || fault(draft, rules);
  if (trouble) return update({ trouble });
  const retried = [...rows.slice(0, review.step - 1), marked(secret, draft.slots.join(""))];
  const realReview = isSecondTry(review) ? review.back : review;
  openReview({ rules, rows: retried, secret }, realReview);
}
