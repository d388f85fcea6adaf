// This browser's finished games, and their stats.

import { kindOf, summary } from "../model/history.js";
import { count, rowText, rulesName, rulesText, spelled } from "../model/words.js";
import { classes, h, times } from "./dom.js";
import { markStyle, marks, pegs, sheetHead } from "./parts.js";

/**
 * @import {Played} from "../model/history.js"
 * @import {Rules} from "../model/protocol.js"
 * @import {State} from "../state.js"
 */

const GAMES_LISTED = 30;
const WHEN = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

/** @param {number[]} guesses */
function histogram(guesses) {
  const fewest = Math.min(...guesses);
  const counts = times(
    Math.max(...guesses) - fewest + 1,
    (index) => guesses.filter((each) => each === fewest + index).length,
  );
  const bar = (/** @type {number} */ games, /** @type {number} */ index) =>
    h(
      "li",
      { "--share": games / Math.max(...counts) },
      h("span", {}, count(fewest + index, "guess")),
      h("b", { class: classes(!games && "empty") }, `${games}`),
    );
  return h("ul", { class: "histogram", "aria-label": "Codes broken, by guesses" }, ...counts.map(bar));
}

/** @param {Played[]} games of one kind @param {Rules[]} presets */
function group(games, presets) {
  const [{ rules, role }] = games;
  const { won, streak, best, guesses, average } = summary(games);
  const broke = role === "breaker" && guesses.length > 0;
  const tile = (/** @type {string} */ name, /** @type {number | string} */ value) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, `${value}`));
  return h(
    "section",
    { class: "stack" },
    h(
      "h3",
      {},
      `${rulesName(rules, presets)}, ${role === "setter" ? "setting" : "breaking"}`,
      h("small", {}, rulesText(rules)),
    ),
    h(
      "dl",
      { class: "tiles" },
      tile("played", games.length),
      tile("won", `${Math.round((100 * won) / games.length)}%`),
      tile("streak", streak),
      tile("best run", best),
      broke && tile("average", average.toFixed(1)),
    ),
    broke && histogram(guesses),
  );
}

/** @param {Played} played */
function pastGame({ game, role, won, opponent, ended, rows, rules, secret }) {
  /** @param {string} said @param {string} code @param {import("./dom.js").Child} end */
  const row = (said, code, end) =>
    h("div", { class: "row" }, h("span", { class: "unseen" }, said), pegs(code, rules.symbols), end);
  return h(
    "details",
    { key: `${game} ${role}` },
    h(
      "summary",
      {},
      h("b", { class: won ? "good" : "bad" }, won ? "Won" : "Lost"),
      h(
        "span",
        {},
        `against ${opponent}`,
        h("small", {}, `${count(rows.length, "guess")} · ${WHEN.format(ended)}`),
      ),
    ),
    h(
      "div",
      { class: `wood past ${markStyle(rules)}` },
      secret ? row(`The secret: ${spelled(secret)}`, secret, null) : h("p", {}, "No secret was set."),
      ...rows.map((each, index) => row(rowText(each, index + 1), each.code, marks(rules.pegs, each))),
    ),
  );
}

/** @param {State} state */
export function statsSheet({ history, presets }) {
  const newestFirst = [...history].reverse();
  const kinds = [...new Set(newestFirst.map(kindOf))];
  const ofKind = (/** @type {string} */ kind) => history.filter((each) => kindOf(each) === kind);
  return [
    sheetHead("Your games"),
    ...kinds.map((kind) => group(ofKind(kind), presets)),
    h("h3", {}, history.length ? "Latest games" : "No finished games yet"),
    h("div", { id: "past" }, ...newestFirst.slice(0, GAMES_LISTED).map(pastGame)),
    h("p", { class: "soft" }, "These are kept only in this browser, for this address."),
  ];
}
