// This browser's finished games, and their stats.

import { byKind, summary } from "../model/history.js";
import { charted, trend } from "../model/review.js";
import { count, rulesName, rulesText } from "../model/words.js";
import { classes, h, times } from "./dom.js";
import { folded, sheetHead } from "./parts.js";
import { reviewButton } from "./review.js";
import { stillBoard } from "./still.js";

/**
 * @import {Played} from "../model/history.js"
 * @import {State} from "../state.js"
 */

const GAMES_LISTED = 30;
const GAMES_SHOWN = 3;
const WHEN = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

/** @param {{label: string, games: number}[]} counts */
export function bars(counts) {
  const most = Math.max(...counts.map(({ games }) => games));
  const each = counts.map(({ label, games }) =>
    h(
      "li",
      { "--share": games / most },
      h("span", {}, label),
      h("b", { class: classes(!games && "empty") }, `${games}`),
    ),
  );
  return h("ul", { class: "histogram" }, ...each);
}

/** @param {number[]} guesses */
function histogram(guesses) {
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
 * @param {Played[]} games of one kind
 */
function lossChart(games) {
  const shown = charted(games);
  const known = shown.flatMap(({ lost }) => lost ?? []);
  if (!known.length) return null;
  const top = Math.max(0.5, Math.ceil(2 * Math.max(...known)) / 2);
  const column = (/** @type {Played} */ { lost, ended }) =>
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

/** @param {Played[]} games of one kind @param {number} index */
function group(games, index) {
  const preset = games.find((game) => game.preset)?.preset;
  const [{ rules, role, race, hinted }] = games;
  const how = race ? "racing" : role === "setter" ? "setting" : hinted ? "with hints" : "breaking";
  const { won, streak, best, guesses, average } = summary(games);
  const broke = role === "breaker" && guesses.length > 0;
  const tile = (/** @type {string} */ name, /** @type {number | string} */ value) =>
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

/** @param {Played} played */
function pastGame(played) {
  const { game, role, won, opponent, ended, rows, race, secret, rules, preset } = played;
  return h(
    "details",
    { key: `${game} ${role}` },
    h(
      "summary",
      {},
      h("b", { class: won ? "good" : "bad" }, won ? (race ? "Broke" : "Won") : race ? "Out" : "Lost"),
      h(
        "span",
        {},
        race ? "in a race" : played.challenge ? "in a challenge" : `against ${opponent}`,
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
      secret ? stillBoard(played) : "No secret was set.",
      reviewButton(played, "stats"),
    ),
  );
}

/** @param {State} state */
export function statsSheet({ history }) {
  const latest = history.slice(-GAMES_LISTED).reverse().map(pastGame);
  return [
    sheetHead("Your games"),
    h("h3", {}, history.length ? "Latest games" : "No finished games yet"),
    h("div", { id: "past" }, ...folded(latest, GAMES_SHOWN, "Earlier games")),
    h("div", {}, ...byKind(history).map(group)),
    h("p", { class: "soft" }, "These are kept only in this browser, for this address."),
  ];
}
