// Opens what is for paper: a worksheet, and the certificate.

import { joined } from "../model/words";
import { askCoach, levelQuery } from "../net/coach";
import { times } from "../parts/dom";
import { type Screen, setup, state, update } from "../state";
import { go, setQuery } from "./navigation";

const SEEDS = 1_000_000;

const randomSeed = () => `${1 + Math.floor(Math.random() * (SEEDS - 1))}`;

/** @param level the query for the rules and the level of every puzzle, or "" for one from each rung */
export async function openWorksheet(level = "", seed = randomSeed()) {
  const seedField = `seed=${encodeURIComponent(seed)}`;
  const waiting: Screen = { name: "worksheet", seed, level };
  setQuery(joined(["puzzle&sheet", level, seedField], "&"));
  go(waiting);
  const questions = level
    ? times(setup.on_a_sheet, (index) => `${level}&number=${index + 1}`)
    : setup.ladder.map(levelQuery);
  const answers = await Promise.all(questions.map((query) => askCoach("puzzle", `${query}&${seedField}`)));
  if (state.screen !== waiting) return;
  const trouble = answers.find((answer) => typeof answer === "string");
  const puzzles = answers.filter((answer) => typeof answer !== "string");
  if (trouble) update({ trouble });
  else update({ screen: { ...waiting, puzzles } });
}

export function openCertificate() {
  setQuery("puzzle");
  go({ name: "certificate", holder: state.name });
}
