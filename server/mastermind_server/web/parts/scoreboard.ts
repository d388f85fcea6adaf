// Draws a challenge's standings and a week's table, for a phone and for a wall.

import { dayText, resultOf, WEEKDAYS, withYou } from "../model/challenge";
import type { ChallengeLine, Standings, Week, WeekLine } from "../model/protocol";
import { update } from "../state";
import { button } from "./controls";
import { classes, HIDDEN, h } from "./dom";
import { markStyle, marks } from "./pegs";
import { plainName } from "./standings";

export function leaders(standings: Standings, most: number, pressable: boolean) {
  const { rules, you, players } = standings;
  const entry = (line: ChallengeLine) => {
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
      update({ sheet: { name: "replay", line, rules, secret: standings.secret, step: 1 } });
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

export function weekTable(week: Week, most: number) {
  const row = (line: WeekLine) =>
    h(
      "tr",
      { class: classes(line.name === week.you?.name && "you") },
      h("td", {}, `${line.place ?? "–"}`),
      h("th", { scope: "row" }, plainName(line)),
      ...line.days.map((points) => h("td", {}, `${points ?? "·"}`)),
      h("td", { class: "points" }, `${line.points}`),
    );
  const column = (name: string, shown = "") =>
    h("th", { scope: "col" }, h("span", HIDDEN, shown), h("span", { class: "unseen" }, name));
  const days = WEEKDAYS.map((day) => column(day, day[0]));
  return h(
    "table",
    { class: "week", "aria-label": `The week from ${dayText(week.monday)}` },
    h("thead", {}, h("tr", {}, column("Place"), column("Name"), ...days, column("Best five days", "Best 5"))),
    h("tbody", {}, ...withYou(week, most).map(row)),
  );
}
