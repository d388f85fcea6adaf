// Draws a challenge's standings and a week's table, for a phone and for a wall.

import { afterText, dayText, resultOf, WEEKDAYS, withYou } from "../model/challenge";
import type { ChallengeLine, Standings, Week, WeekLine } from "../model/protocol";
import { joined } from "../model/words";
import { update } from "../state";
import { button } from "./controls";
import { classes, HIDDEN, h } from "./dom";
import { markStyle, marksOfLine } from "./pegs";

const SHORT_NAME = 10; // letters

/** In these tables a long name takes smaller letters and more lines, so that none of it is lost. */
const wholeName = ({ name }: { name: string }) =>
  h("b", { class: classes("whole-name", name.length > SHORT_NAME && "long"), translate: "no" }, name);

function leaderLine(standings: Standings, line: ChallengeLine, pressable: boolean) {
  const { rules, secret, you } = standings;
  const isWithheld = line.guesses > line.marks.length;
  const parts = [
    h("span", { class: "place", ...HIDDEN }, `${line.place ?? "–"}`),
    h("span", { class: "who", ...HIDDEN }, wholeName(line), line.after && h("small", {}, afterText(line))),
    h(
      "span",
      { class: "trail", "--guesses": line.guesses || 1, ...HIDDEN },
      ...marksOfLine(line, rules.pegs),
      line.status === "out" ? h("small", {}, "not broken") : isWithheld && h("small", {}, `${line.guesses}`),
    ),
    h("span", { class: "points", ...HIDDEN }, line.status === "guessing" ? "…" : `${line.points}`),
    h(
      "span",
      { class: "unseen" },
      joined([resultOf(line, standings), line.after && `Played ${afterText(line)}.`]),
    ),
  ];
  const onclick = () => update({ sheet: { name: "replay", line, rules, secret, step: 1 } });
  const content = pressable && line.codes?.length ? button({ onclick }, ...parts) : h("div", {}, ...parts);
  return h("li", { key: line.name, class: classes(line.name === you?.name && "you") }, content);
}

export function leaders(standings: Standings, most: number, { pressable = false } = {}) {
  const lines = withYou(standings, most);
  const others = standings.players - lines.length;
  return [
    h(
      "ol",
      { id: "leaders", class: markStyle(standings.rules) },
      ...lines.map((line) => leaderLine(standings, line, pressable)),
    ),
    others > 0 && h("p", { class: "soft centred" }, `and ${others.toLocaleString("en")} more`),
  ];
}

export function weekTable(week: Week, most: number) {
  const row = (line: WeekLine) =>
    h(
      "tr",
      { class: classes(line.name === week.you?.name && "you") },
      h("td", {}, `${line.place ?? "–"}`),
      h("th", { scope: "row" }, wholeName(line)),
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
