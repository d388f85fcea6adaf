// Draws a challenge's standings for a wall.

import { lastWinner, statusOf, titleOf } from "../model/challenge";
import type { Standings } from "../model/protocol";
import { isUpright, stage } from "../model/stage";
import { h } from "../parts/dom";
import { bar, heading, homeButton } from "../parts/frame";
import { pulse } from "../parts/pegs";
import { leaders, weekTable } from "../parts/scoreboard";
import { poster } from "../parts/share";
import type { State } from "../state";

const WALL_LINE = 2.3; // rem, as in style/challenge.css

const WALL_HEADINGS = 2.6; // lines

/** Draws the wall, which sends no token and shows no code. A week with no lines yet gives way to the last. */
export function challengeWall(state: State, standings: Standings) {
  const { panel, field } = stage(state.space, 0.24);
  const { week, last_week, players, date, open } = standings;
  const shown = [week, last_week].find((each) => each?.lines.length);
  const tableHeight = shown && isUpright(state.space) ? field.height / 2 : field.height;
  const most = Math.max(1, Math.floor(tableHeight / state.space.rem / WALL_LINE - WALL_HEADINGS));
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
        ...(players ? leaders(standings, most) : [nobody]),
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
