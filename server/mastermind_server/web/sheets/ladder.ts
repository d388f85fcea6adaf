// Draws the ladder of puzzles.

import { dealPuzzle, openWorksheet } from "../flows/puzzles";
import { puzzleKind, type Rung, shapeText } from "../model/puzzle";
import { button } from "../parts/controls";
import { h } from "../parts/dom";
import { sheetHead } from "../parts/frame";
import { setup } from "../state";
import { solvedCount } from "../storage/puzzles";

function rungButton(rung: Rung, index: number) {
  const solved = solvedCount(puzzleKind(rung));
  return button(
    { class: "setting", onclick: () => dealPuzzle(rung) },
    h("span", {}, `${index + 1}. ${rung.name}`, h("small", {}, shapeText(rung.rules))),
    solved > 0 && h("small", {}, `${solved} solved`),
  );
}

export function ladderSheet() {
  return [
    sheetHead("A new puzzle"),
    ...setup.ladder.map(rungButton),
    button({ onclick: () => openWorksheet() }, "A worksheet to print"),
  ];
}
