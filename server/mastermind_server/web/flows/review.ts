// Goes over finished games with the coach: a review, and a second try at one of its rows.

import { type Draft, type Entry, filled } from "../model/draft";
import { marked } from "../model/fitting";
import { clamp } from "../model/numbers";
import { type ReviewedRow, verdictText } from "../model/review";
import { fault } from "../model/typing";
import { joined, rowText, sentence, spelled } from "../model/words";
import { askCoach, coachQuery } from "../net/coach";
import { type RetrySheet, type ReviewedGame, type ReviewSheet, type Sheet, state, update } from "../state";

export const isSecondTry = ({ back }: ReviewSheet) => back?.name === "review";

/** Opens a review on the row that cost most, or for a second try on that guess. */
export async function openReview(game: ReviewedGame, back?: Sheet) {
  const waiting: ReviewSheet = { name: "review", game, back, step: 0 };
  update({ sheet: waiting, trouble: "" });
  const answer = await askCoach("review", coachQuery(game.rules, game.rows));
  if (state.sheet !== waiting) return;
  const sheet = { ...waiting, answer };
  if (typeof answer === "string") update({ sheet });
  else if (isSecondTry(sheet)) stepReview(sheet, game.rows.length);
  else stepReview(sheet, answer.worst ?? game.rows.length, answer.headline);
}

/** @param wanted a row, counted from 1, or 0 for the figures */
export function stepReview(sheet: ReviewSheet, wanted: number, preface = "") {
  const { answer, game } = sheet;
  if (typeof answer !== "object") return;
  const step = clamp(wanted, 0, answer.rows.length);
  const said = step ? describeRow(game, answer.rows[step - 1], step) : answer.notes;
  update({ sheet: { ...sheet, step }, announcement: joined([preface, ...said]) });
}

function describeRow({ rows, advice }: ReviewedGame, row: ReviewedRow, turn: number) {
  const wasHint = advice?.[turn - 1] === row.code;
  return [
    rowText(rows[turn - 1], turn),
    sentence(verdictText(row, wasHint)),
    row.better && `Better: ${spelled(row.better)}.`,
    ...row.notes,
  ];
}

export function openRetry(review: ReviewSheet) {
  update({ sheet: { name: "retry", back: review, draft: filled(review.game.rules.pegs, "") }, trouble: "" });
}

export function retryEntry(sheet: RetrySheet): Entry {
  const edit = (draft: Draft) => update({ sheet: { ...sheet, draft }, trouble: draft.doubt ?? "" });
  return { rules: sheet.back.game.rules, draft: sheet.draft, edit };
}

export function judgeRetry({ draft, back: review }: RetrySheet) {
  const { rules, rows, secret = "" } = review.game;
  const trouble = draft.doubt || fault(draft, rules);
  if (trouble) return update({ trouble });
  const retried = [...rows.slice(0, review.step - 1), marked(secret, draft.slots.join(""))];
  const realReview = isSecondTry(review) ? review.back : review;
  openReview({ rules, rows: retried, secret }, realReview);
}
