// Draws what the stats say of mistakes and puzzles, each with the way to practise.

import { openKind } from "../flows/puzzles";
import { practise } from "../flows/review";
import type { Played } from "../model/history";
import { solvedInAll, stars } from "../model/ladder";
import { commonestSlip, SLIPS } from "../model/slips";
import { count } from "../model/words";
import { climb } from "../storage/puzzles";
import { button } from "./controls";
import { type Child, h } from "./dom";
import { sentenceOf } from "./reason";

const card = (id: string, words: Child[], label: string, onclick: () => void) =>
  h("div", { id, class: "practice" }, h("div", {}, ...words), button({ onclick }, label));

function slipCard(history: Played[]) {
  const commonest = commonestSlip(history);
  if (!commonest) return null;
  const { name, tip } = SLIPS[commonest.slip];
  const times = commonest.where.length;
  const words = [
    h(
      "small",
      {},
      times > 1 ? `Your commonest mistake, made ${times} times lately` : "A mistake to learn from",
    ),
    h("h3", {}, name),
    sentenceOf({ text: tip }, commonest.where[0].played.rules),
  ];
  return card("slip", words, "Practise it", practise);
}

function puzzlesCard() {
  const progress = climb();
  const words = [
    h("h3", {}, `${count(solvedInAll(progress), "puzzle")} solved`),
    h("small", {}, `${stars(progress)} of ${count(progress.rungs.length, "star")}`),
  ];
  return card("puzzles-solved", words, "Puzzles", () => openKind());
}

export const practice = (history: Played[]) => h("div", { class: "stack" }, slipCard(history), puzzlesCard());
