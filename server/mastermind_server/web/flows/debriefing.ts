// Steps through the debrief of a race's round.

import { clamp } from "../model/numbers";
import { type Press, spoken } from "../model/press";
import { spelled } from "../model/words";
import { closeSheet, type DebriefSheet, update } from "../state";

/** Returns the row in question, counted from 0, and its answer once that is shown. */
export function debriefStep({ answer, step }: DebriefSheet) {
  const turn = Math.ceil(step / 2);
  const said: Press | undefined = step % 2 === 0 ? answer.answers[turn - 1]?.press : undefined;
  return { turn, said, isLast: step === 2 * answer.answers.length };
}

export function stepDebrief(before: DebriefSheet, by: number) {
  if (by > 0 && debriefStep(before).isLast) return closeSheet();
  const { rows, answers } = before.answer;
  const sheet = { ...before, step: clamp(before.step + by, 0, 2 * answers.length) };
  const { turn, said } = debriefStep(sheet);
  const question = turn ? `Could ${spelled(rows[turn].code)} be the secret?` : "";
  update({ sheet, announcement: spoken(said?.text ?? question) });
}
