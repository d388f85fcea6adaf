// Steps through someone's guesses at a challenge.

import { rowsOf } from "../model/challenge";
import { rowText } from "../model/words";
import { button } from "../parts/controls";
import { classes, h } from "../parts/dom";
import { sheetHead } from "../parts/frame";
import { reviewButton } from "../parts/onward";
import { stillBoard } from "../parts/still";
import { type ReplaySheet, update } from "../state";

export function replaySheet(sheet: ReplaySheet) {
  const { line, rules, secret, step } = sheet;
  const rows = rowsOf(line);
  const stepButton = (label: string, turn: number) => {
    const row = rows[turn - 1];
    const show = () => update({ sheet: { ...sheet, step: turn }, announcement: rowText(row, turn) });
    return button(
      { class: classes(turn > step && "primary"), "aria-disabled": !row, onclick: row && show },
      label,
    );
  };
  return [
    sheetHead(`${line.name}’s guesses`),
    h("div", { class: "past stack" }, stillBoard({ rules, rows: rows.slice(0, step) }, rows.length)),
    h("div", { class: "pair" }, stepButton("Back", step - 1), stepButton("Next", step + 1)),
    reviewButton({ rules, rows, secret }, sheet),
  ];
}
