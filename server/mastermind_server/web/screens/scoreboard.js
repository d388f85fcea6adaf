// Draws a challenge's standings and a week's table, for a phone and for a wall.

import { dayText, lastWinner, resultOf, statusOf, titleOf, WEEKDAYS, withYou } from "../model/challenge.js";
import { stage } from "../model/stage.js";
import { update } from "../state.js";
import { classes, h } from "./dom.js";
import { bar, button, HIDDEN, heading, homeButton, markStyle, marks, pulse } from "./parts.js";
import { poster } from "./share.js";
import { plainName } from "./standings.js";

/**
 * @import {ChallengeLine, Standings, Week, WeekLine} from "../model/protocol.js"
 * @import {State} from "../state.js"
 */

const WALL_LINE = 2.3; // rem, as in style/challenge.css
const WALL_HEADINGS = 2.6; // lines

/** @param {Standings} standings @param {number} most @param {boolean} pressable */
export function leaders(standings, most, pressable) {
  const { rules, you, players } = standings;
  const entry = (/** @type {ChallengeLine} */ line) => {
    const parts = [
      h("span", { class: "place", ...HIDDEN }, `${line.place ?? "–"}`),
      h("span", { class: "who", ...HIDDEN }, plainName(line)),
      h(
        "span",
        { class: "trail", ...HIDDEN },
        ...line.marks.map(([exact, misplaced]) => marks(rules.pegs, { exact, misplaced })),
      ),
      h("span", { class: "points", ...HIDDEN }, line.status === "guessing" ? "…" : `${line.points}`),
      h("span", { class: "unseen" }, resultOf(line, standings)),
    ];
    const onclick = () =>
      update({ sheet: "replay", replay: { line, rules, secret: standings.secret, step: 1 } });
    const shown = pressable && line.codes?.length ? button({ onclick }, ...parts) : h("div", {}, ...parts);
    return h("li", { key: line.name, class: classes(line.name === you?.name && "you") }, shown);
  };
  const lines = withYou(standings, most);
  return [
    h("ol", { id: "leaders", class: markStyle(rules) }, ...lines.map(entry)),
    players > lines.length &&
      h("p", { class: "soft centred" }, `and ${(players - lines.length).toLocaleString("en")} more`),
  ];
}

/** @param {Week} week @param {number} most */
export function weekTable(week, most) {
  const row = (/** @type {WeekLine} */ line) =>
    h(
      "tr",
      { class: classes(line.name === week.you?.name && "you") },
      h("td", {}, `${line.place ?? "–"}`),
      h("th", { scope: "row" }, plainName(line)),
      ...line.days.map((points) => h("td", {}, `${points ?? "·"}`)),
      h("td", { class: "points" }, `${line.points}`),
    );
  const column = (/** @type {string} */ name, shown = "") =>
    h("th", { scope: "col" }, h("span", HIDDEN, shown), h("span", { class: "unseen" }, name));
  const days = WEEKDAYS.map((day) => column(day, day[0]));
  return h(
    "table",
    { class: "week", "aria-label": `The week from ${dayText(week.monday)}` },
    h("thead", {}, h("tr", {}, column("Place"), column("Name"), ...days, column("Best five days", "Best 5"))),
    h("tbody", {}, ...withYou(week, most).map(row)),
  );
}

/**
 * Draws the wall, which sends no token and shows no code. A week with no lines yet gives way to the last.
 * @param {State} state
 * @param {Standings} standings
 */
export function challengeWall(state, standings) {
  const { panel, field } = stage(state.space, 0.24);
  const most = Math.max(1, Math.floor(field.height / state.space.rem / WALL_LINE - WALL_HEADINGS));
  const { week, last_week, players, date, open } = standings;
  const shown = [week, last_week].find((each) => each?.lines.length);
  const nobody = h(
    "div",
    { class: "vacant" },
    pulse(),
    open ? "Be the first to try it." : "Nobody tried it.",
  );
  return h(
    "div",
    { id: "noticeboard", class: "stage", "--panel": `${panel.width}px` },
    bar(state, homeButton(), heading(titleOf(standings))),
    h("div", { class: "panel" }, open && poster(state.share, "Scan to play")),
    h(
      "div",
      { class: "floor" },
      h(
        "section",
        {},
        h("h3", {}, date && open ? "Today" : "Standings"),
        ...(players ? leaders(standings, most, false) : [nobody]),
      ),
      shown &&
        h("section", {}, h("h3", {}, shown === week ? "This week" : "Last week"), weekTable(shown, most)),
    ),
    h(
      "div",
      { class: "footer" },
      h("p", { class: "tip" }, `${statusOf(standings)} `, h("b", {}, lastWinner(standings))),
    ),
  );
}
