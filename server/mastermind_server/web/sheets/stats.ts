// Draws this browser's finished games, and their stats.

import { byKind, type Played, summary } from "../model/history";
import { type Meeting, meetingsIn, recordsIn } from "../model/past";
import { charted, trend } from "../model/review";
import { count, rulesName, rulesText } from "../model/words";
import { teaching } from "../net/teaching";
import { bars } from "../parts/bars";
import { classes, h, times } from "../parts/dom";
import { sheetHead } from "../parts/frame";
import { pastGames, WHEN } from "../parts/past";
import { plainName } from "../parts/standings";
import type { State } from "../state";
import { fileButton } from "./elsewhere";

function histogram(guesses: number[]) {
  const fewest = Math.min(...guesses);
  const counts = times(Math.max(...guesses) - fewest + 1, (index) => ({
    label: count(fewest + index, "guess"),
    games: guesses.filter((each) => each === fewest + index).length,
  }));
  return h(
    "figure",
    { class: "graph" },
    h("figcaption", {}, h("b", {}, "Codes broken, by guesses")),
    bars(counts),
  );
}

/**
 * Nearly everyone wins every game, so this is what shows whether they are improving.
 * @param games of one kind
 */
function lossChart(games: Played[]) {
  const shown = charted(games);
  const known = shown.flatMap(({ lost }) => lost ?? []);
  if (!known.length) return null;
  const top = Math.max(0.5, Math.ceil(2 * Math.max(...known)) / 2);
  const column = ({ lost, ended }: Played) =>
    h("i", {
      class: classes(lost === undefined && "unknown"),
      title: `${WHEN.format(ended)}: ${lost?.toFixed(2) ?? "not worked out yet"}`,
      "--share": (lost ?? 0) / top,
    });
  const label = `Extra guesses, oldest game first: ${known.map((lost) => lost.toFixed(2)).join(", ")}`;
  return h(
    "figure",
    { class: "graph" },
    h("figcaption", {}, h("b", {}, "Guesses lost to weaker choices"), h("small", {}, trend(known))),
    shown.length > 1 &&
      h(
        "div",
        { class: "chart", role: "img", "aria-label": label, "data-top": top.toFixed(1) },
        ...shown.map(column),
      ),
  );
}

/** @param games of one kind */
function group(games: Played[], isFirst: boolean) {
  const preset = games.find((game) => game.preset)?.preset;
  const { rules, role } = games[0];
  const { broken, guesses, average } = summary(games);
  const isOwn = role === "breaker";
  return h(
    "details",
    { class: "kind", open: isFirst },
    h(
      "summary",
      {},
      h(
        "h3",
        {},
        `${rulesName(rules, preset)}, ${howPlayed(games[0])}`,
        h("small", {}, preset && rulesText(rules)),
      ),
    ),
    h(
      "dl",
      { class: "tiles" },
      tile("played", games.length),
      tile("broken", broken),
      broken > 0 && tile(isOwn ? "average" : "their average", average.toFixed(1)),
      broken > 0 && isOwn && tile("fewest", Math.min(...guesses)),
    ),
    lossChart(games),
    broken > 0 && isOwn && histogram(guesses),
  );
}

function recordsTable(meetings: Meeting[]) {
  const rows = recordsIn(meetings).map(({ opponent, won, lost, drawn }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, plainName({ name: opponent })),
      ...[won, lost, drawn].map((times) => h("td", {}, `${times}`)),
    ),
  );
  if (rows.length === 0) return null;
  const columns = ["Your record against", "Won", "Lost", "Drawn"].map((name) =>
    h("th", { scope: "col" }, name),
  );
  return h("table", { id: "records" }, h("thead", {}, h("tr", {}, ...columns)), h("tbody", {}, ...rows));
}

export function statsSheet({ history }: State) {
  const meetings = meetingsIn(history);
  // How one breaks codes says more about oneself than how others break one's own.
  const kinds = byKind(history).sort(
    (a, b) => Number(a[0].role === "setter") - Number(b[0].role === "setter"),
  );
  return [
    sheetHead("Your games"),
    teaching()?.practice(history),
    recordsTable(meetings),
    h("h3", {}, history.length ? "Latest games" : "No finished games yet"),
    pastGames(meetings),
    h("div", {}, ...kinds.map((games, index) => group(games, index === 0))),
    h("p", { class: "soft" }, "These are kept only in this browser, for this address."),
    fileButton(),
  ];
}

const tile = (name: string, value: number | string) =>
  h("div", {}, h("dt", {}, name), h("dd", {}, `${value}`));

function howPlayed({ race, role, hinted }: Played) {
  if (race) return "racing";
  if (role === "setter") return "setting";
  return hinted ? "with hints" : "breaking";
}
