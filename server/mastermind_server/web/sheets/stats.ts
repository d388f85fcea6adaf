// Draws this browser's finished games, and their stats.

import { hiddenSecretText } from "../model/challenge";
import { byKind, type Played, summary } from "../model/history";
import { charted, trend } from "../model/review";
import { count, rulesName, rulesText } from "../model/words";
import { bars } from "../parts/bars";
import { classes, h, times } from "../parts/dom";
import { folded, sheetHead } from "../parts/frame";
import { reviewButton } from "../parts/onward";
import { stillBoard } from "../parts/still";
import type { State } from "../state";

const GAMES_LISTED = 30;
const GAMES_SHOWN = 3;
const WHEN = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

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
    h("figcaption", {}, h("b", {}, "Extra guesses per game"), h("small", {}, trend(known))),
    shown.length > 1 &&
      h(
        "div",
        { class: "chart", role: "img", "aria-label": label, "data-top": top.toFixed(1) },
        ...shown.map(column),
      ),
  );
}

/** @param games of one kind */
function group(games: Played[], index: number) {
  const preset = games.find((game) => game.preset)?.preset;
  const [{ rules, role, race }] = games;
  const how = howPlayed(games[0]);
  const { won, streak, best, guesses, average } = summary(games);
  const broke = role === "breaker" && guesses.length > 0;
  const tile = (name: string, value: number | string) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, `${value}`));
  return h(
    "details",
    { class: "kind", open: index === 0 },
    h(
      "summary",
      {},
      h("h3", {}, `${rulesName(rules, preset)}, ${how}`, h("small", {}, preset && rulesText(rules))),
    ),
    h(
      "dl",
      { class: "tiles" },
      tile("played", games.length),
      tile(race ? "broken" : "won", `${Math.round((100 * won) / games.length)}%`),
      tile("streak", streak),
      tile("best run", best),
      broke && tile("average", average.toFixed(1)),
    ),
    lossChart(games),
    broke && histogram(guesses),
  );
}

function pastGame(played: Played) {
  const { game, role, won, ended, rows, secret, rules, preset } = played;
  return h(
    "details",
    { key: `${game} ${role}` },
    h(
      "summary",
      {},
      h("b", { class: won ? "good" : "bad" }, verdictOf(played)),
      h(
        "span",
        {},
        occasionOf(played),
        h(
          "small",
          {},
          `${count(rows.length, "guess")} · ${rulesName(rules, preset)} · ${WHEN.format(ended)}`,
        ),
      ),
    ),
    h(
      "div",
      { class: "past stack" },
      secret || played.challenge ? stillBoard(played) : "No secret was set.",
      played.challenge &&
        !secret &&
        h("p", { class: "soft centred" }, hiddenSecretText(played.secretAt, Date.now())),
      reviewButton(played, { name: "stats" }),
    ),
  );
}

export function statsSheet({ history }: State) {
  const latest = history.slice(-GAMES_LISTED).reverse().map(pastGame);
  return [
    sheetHead("Your games"),
    h("h3", {}, history.length ? "Latest games" : "No finished games yet"),
    h("div", { id: "past" }, ...folded(latest, GAMES_SHOWN, "Earlier games")),
    h("div", {}, ...byKind(history).map(group)),
    h("p", { class: "soft" }, "These are kept only in this browser, for this address."),
  ];
}

function howPlayed({ race, role, hinted }: Played) {
  if (race) return "racing";
  if (role === "setter") return "setting";
  return hinted ? "with hints" : "breaking";
}

function verdictOf({ race, won }: Played) {
  if (race) return won ? "Broke" : "Out";
  return won ? "Won" : "Lost";
}

function occasionOf({ race, challenge, opponent }: Played) {
  if (race) return "in a race";
  return challenge ? "in a challenge" : `against ${opponent}`;
}
