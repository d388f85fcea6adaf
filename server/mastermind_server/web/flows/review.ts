// Goes over finished games with the coach: a review, and a second try at one of its rows.

import { type Draft, type Entry, filled } from "../model/draft";
import { marked } from "../model/fitting";
import { clamp } from "../model/numbers";
import { spoken } from "../model/press";
import { pressesAbout, type ReviewedRow, type Slip, verdictText } from "../model/review";
import { commonestSlip } from "../model/slips";
import { fault } from "../model/typing";
import { joined, rowText, sentence, spelled } from "../model/words";
import { askCoach, coachQuery } from "../net/coach";
import { type RetrySheet, type ReviewedGame, type ReviewSheet, type Sheet, state, update } from "../state";

export const isSecondTry = ({ back }: ReviewSheet) => back?.name === "review";

/**
 * Opens a review on the row that cost most, or for a second try on that guess. A poor row is first offered as
 * a position to try again.
 * @param practice another row to open on, counted from 1, and the mistake that was made there
 */
export async function openReview(game: ReviewedGame, back?: Sheet, practice?: { turn: number; slip: Slip }) {
  const waiting: ReviewSheet = { name: "review", game, back, step: 0, practising: practice?.slip };
  update({ sheet: waiting, trouble: "" });
  const answer = await askCoach("review", coachQuery(game.rules, game.rows));
  if (state.sheet !== waiting) return;
  const sheet = { ...waiting, answer };
  if (typeof answer === "string") return update({ sheet });
  const poorRow = isSecondTry(sheet) ? undefined : (practice?.turn ?? answer.worst);
  if (poorRow) openRetry({ ...sheet, step: poorRow }, back);
  else stepReview(sheet, game.rows.length, { preface: isSecondTry(sheet) ? "" : answer.headline });
}

let timesPractised = 0;

/** Offers each position of the player's commonest mistake in turn, one at each call. */
export function practise() {
  const commonest = commonestSlip(state.history);
  if (!commonest) return;
  const { played, turn } = commonest.where[timesPractised % commonest.where.length];
  timesPractised += 1;
  openReview(played, { name: "stats" }, { turn, slip: commonest.slip });
}

/** After a poor second try, its first reason comes without the better guess, so that a third is worth making. */
export function showsBetter(sheet: ReviewSheet) {
  const [first, ...more] = pressesOf(sheet, sheet.step);
  const canBeWithheld = isSecondTry(sheet) && first?.clash && more.length > 0;
  return !canBeWithheld || Boolean(sheet.press);
}

export function pressesOf({ answer }: ReviewSheet, step: number) {
  const row = typeof answer === "object" && answer.rows[step - 1];
  return row ? pressesAbout(row) : [];
}

/** @param wanted a row, counted from 1, or 0 for the figures */
export function stepReview(sheet: ReviewSheet, wanted: number, { press = 0, preface = "" } = {}) {
  const { answer } = sheet;
  if (typeof answer !== "object") return;
  const step = clamp(wanted, 0, answer.rows.length);
  const opening = step && !press ? describeRow({ ...sheet, step, press }, answer.rows[step - 1]) : [];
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

function describeRow(sheet: ReviewSheet, row: ReviewedRow) {
  const { rows, advice } = sheet.game;
  const turn = sheet.step;
  const wasHint = advice?.[turn - 1] === row.code;
  return [
    rowText(rows[turn - 1], turn),
    sentence(verdictText(row, wasHint)),
    row.better && showsBetter(sheet) && `Better: ${spelled(row.better)}.`,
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
