// Draws the ladder of puzzles, and what waits at its top.

import { openKind } from "../flows/puzzles";
import { openCertificate, openWorksheet } from "../flows/worksheets";
import { type Climb, hasStar, isAtTop, solvedOn, stars } from "../model/ladder";
import { type Rung, shapeText } from "../model/puzzle";
import { button } from "../parts/controls";
import { HIDDEN, h } from "../parts/dom";
import { sheetHead } from "../parts/frame";
import { setup } from "../state";
import { climb } from "../storage/puzzles";

function rungButton(progress: Climb, rung: Rung, index: number) {
  const solved = solvedOn(progress, rung);
  const tally = hasStar(progress, rung) ? `${solved} solved` : `${solved} of ${progress.enough}`;
  return button(
    { class: "setting", onclick: () => openKind(rung) },
    h("span", {}, `${index + 1}. ${rung.name}`, h("small", {}, shapeText(rung.rules))),
    h("small", {}, tally),
    h("b", { class: "star", ...HIDDEN }, hasStar(progress, rung) ? "★" : "☆"),
  );
}

function top(progress: Climb) {
  const all = progress.rungs.length;
  if (!isAtTop(progress)) {
    const prize = "a certificate to print, and the master’s puzzles, with five pegs";
    return h(
      "p",
      { id: "top", class: "soft centred" },
      `You have ${stars(progress)} of ${all} stars. All ${all} earn ${prize}.`,
    );
  }
  return h(
    "div",
    { id: "top", class: "pair" },
    button({ class: "primary", onclick: openCertificate }, "Your certificate"),
    button({ class: "primary", onclick: () => openKind(setup.summit) }, setup.summit.name),
  );
}

export function ladderSheet() {
  const progress = climb();
  return [
    sheetHead("Levels"),
    ...progress.rungs.map((rung, index) => rungButton(progress, rung, index)),
    top(progress),
    button({ onclick: () => openWorksheet() }, "A worksheet to print"),
  ];
}
