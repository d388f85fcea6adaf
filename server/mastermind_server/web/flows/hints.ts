// Gives the coach's help in a game against the computer, a stage at each press.

import { filled, stillHeld } from "../model/draft";
import { type Help, nextHelp } from "../model/hints";
import { spoken } from "../model/press";
import { spelled } from "../model/words";
import { askCoach, coachQuery } from "../net/coach";
import { currentTable, state, type Table, update, updateTable } from "../state";
import { keepProgress } from "./keeping";

/** Returns this turn's help as far as it has got, or why there is none. */
async function helpFor({ game, help }: Table): Promise<Help | string> {
  if (help?.turn === game.rows.length) return help;
  updateTable({ hint: { text: "The coach is thinking…" } }, { trouble: "" });
  const hint = await askCoach("hint", coachQuery(game.rules, game.rows));
  return typeof hint === "string" ? hint : { hint, nudges: 0 };
}

function hasMovedOn(now: Table, asked: Table) {
  const isSameTurn = now.game.game === asked.game.game && now.game.rows.length === asked.game.rows.length;
  return !isSameTurn || now.draft !== asked.draft || state.unanswered.length > 0;
}

export async function askHint(asked: Table) {
  if (state.unanswered.length) return update({ trouble: "A hint needs the marks of your last guess." });
  const help = await helpFor(asked);
  const table = currentTable();
  if (!table || hasMovedOn(table, asked)) return;
  if (typeof help === "string") updateTable({ hint: undefined }, { trouble: help });
  else showNextStage(table, help);
}

function showNextStage(table: Table, earlier: Help) {
  const { rules, rows } = table.game;
  const turn = rows.length;
  const { help, code, fills, said } = nextHelp(earlier, table.draft.slots, rows);
  const draft = fills ? filled(rules.pegs, help.hint.code) : table.draft;
  const advice = [...(table.advice ?? [])];
  if (code) advice[turn] = code;
  updateTable(
    {
      draft,
      pencil: stillHeld(table.pencil, draft),
      pencilling: false,
      hint: said,
      help: { ...help, turn },
      hinted: true,
      advice,
    },
    {
      trouble: "",
      announcement: fills ? `Hint: ${spelled(help.hint.code)}. ${said.text}` : spoken(said.text),
    },
  );
  keepProgress();
}
