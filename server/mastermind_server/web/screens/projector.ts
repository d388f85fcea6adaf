// Draws a race for the back of a classroom. model/stage.js finds sizes at which everyone fits.

import { rowsOf } from "../model/challenge";
import type { Line, Race } from "../model/protocol";
import {
  byName,
  finishedText,
  headline,
  nextRound,
  openedText,
  podium,
  progressText,
  raceName,
  waitsForNextRace,
} from "../model/race";
import { type Box, boardIn, type Grid, grid, stage } from "../model/stage";
import { count, joined, spelled } from "../model/words";
import { button, lockable, opens } from "../parts/controls";
import { debriefButton, honour } from "../parts/debrief";
import { type Child, classes, HIDDEN, h, times } from "../parts/dom";
import { bar, clock, heading, trouble } from "../parts/frame";
import { markStyle, marks, marksOfLine, pegs, pulse } from "../parts/pegs";
import { poster, typedAddress } from "../parts/share";
import {
  arrival,
  entrantOf,
  moreText,
  nameOfEntrant,
  plainName,
  podiumOf,
  standing,
} from "../parts/standings";
import { stillBoard } from "../parts/still";
import { type State, secondsTo, setup, update } from "../state";
import { raceLeaveButton, raceTerms, startButton } from "./race";

const FEWEST_GUESSES_SHOWN = 7;
const MOST_GUESSES_SHOWN = 12;
const HONOUR = 2.8; // rem
const CAPTION = 6.5; // rem, over and under the winner's board

export const cells = ({ columns, rows, width, height }: Grid) => ({
  "--columns": columns,
  "--lines": rows,
  "--wide": `${width}px`,
  "--high": `${height}px`,
});

interface Boxes {
  panel: Box;
  field: Box;
}

/** What fills those two boxes. */
interface Scene {
  panel: Child[];
  field: Child[];
}

function gatheringScene({ share, space }: State, race: Race, { field }: Boxes): Scene {
  // After a race, those who have gone will not be in the next.
  const here = race.standings.filter(({ connected }) => connected || race.phase !== "over");
  const sizes = grid(here.length, field, { aspect: 4.6, tallest: 5.5 * space.rem });
  const names = here.map((line) => arrival(race, line));
  const nobody = h("div", { class: "vacant" }, pulse(), "Names appear here as people join.");
  return {
    panel: [race.locked ? h("h3", {}, "Locked: nobody new can join") : poster(share, "Scan to join")],
    field: [
      names.length ? h("ul", { id: "standings", class: "cells names", ...cells(sizes) }, ...names) : nobody,
    ],
  };
}

function racerTile(race: Race, line: Line, guessesShown: number) {
  const latest = marksOfLine(line, race.rules.pegs).slice(-guessesShown);
  const badge = line.status === "broken" ? `+${line.round_points}` : "out";
  return h(
    "li",
    entrantOf(race, line, { key: line.entrant }),
    nameOfEntrant(race, line),
    h(
      "span",
      { class: "guesses", ...HIDDEN },
      ...times(guessesShown, (index) => latest[index] ?? marks(race.rules.pegs)),
    ),
    line.status !== "guessing" && h("span", { class: "badge", ...HIDDEN }, badge),
    h("span", { class: "unseen" }, `, ${progressText(line)}`),
  );
}

function racingScene(state: State, race: Race, { field }: Boxes): Scene {
  const lines = [...race.standings].sort(byName); // so that a tile stays where its owner found it
  const { pegs, turns } = race.rules;
  const longest = Math.max(FEWEST_GUESSES_SHOWN, ...lines.map(({ guesses }) => guesses));
  const guessesShown = Math.min(turns, MOST_GUESSES_SHOWN, longest);
  const sizes = grid(lines.length, field, { aspect: 1.45, tallest: 18 * state.space.rem });
  const dot = Math.min((0.8 * sizes.width) / guessesShown, (0.54 * sizes.height) / pegs);
  const tiles = lines.map((line) => racerTile(race, line, guessesShown));
  return {
    panel: [
      h("div", { class: "tally" }, clock(secondsTo(state, state.roundEnds)), h("p", {}, finishedText(race))),
      race.locked
        ? h("p", { class: "soft" }, "Locked: nobody new can join")
        : poster(state.share, "Late? Join in"),
    ],
    field: [
      h("ul", { id: "standings", class: "cells racers", "--dot": `${dot}px`, ...cells(sizes) }, ...tiles),
    ],
  };
}

function bestGame({ rules, secret = "", round_winner: best }: Race, box: Box, rem: number) {
  if (!best) {
    const peg = Math.min(4.5 * rem, box.width / (1.16 * rules.pegs + 1));
    return [
      h("div", { id: "answer", class: "wood sample", "--peg": `${peg}px` }, pegs(secret, rules.symbols)),
      h(
        "p",
        { class: "caption" },
        h("span", { class: "unseen" }, spelled(secret)),
        h("b", {}, "Nobody broke it"),
      ),
    ];
  }
  const rows = rowsOf(best);
  const length = Math.min(rows.length, MOST_GUESSES_SHOWN);
  const { peg } = boardIn(rules, length, { ...box, height: box.height - CAPTION * rem }, rem);
  const how = `won the round: ${count(rows.length, "guess")}, ${best.took?.toFixed(1)} s`;
  return [
    stillBoard({ rules, rows, secret }, length, { attributes: { id: "answer", "--peg": `${peg}px` } }),
    h("p", { class: "caption" }, plainName(best), how),
  ];
}

/** Returns the share of the height that the podium takes, above so many other lines. */
function podiumShare(others: number) {
  if (others > 20) return 0.36;
  return others > 0 ? 0.56 : 0.85;
}

function resultsScene(state: State, race: Race, { panel, field }: Boxes): Scene {
  const { rem } = state.space;
  const over = race.phase === "over";
  const boardBox = { ...panel, height: panel.height - (setup.coach ? HONOUR * rem : 0) };
  const onPodium = over ? podium(race).length : 0;
  const others = race.standings.slice(onPodium).filter((line) => !waitsForNextRace(race, line));
  const podiumHeight = onPodium ? field.height * podiumShare(others.length) : 0;
  const sizes = grid(
    others.length,
    { ...field, height: field.height - podiumHeight },
    { aspect: 10, tallest: 3.8 * rem },
  );
  const lines = others.map((line) => standing(race, line));
  const isTight = sizes.width < 12 * sizes.height;
  return {
    panel: [
      h("h3", {}, over ? "The last secret" : "The secret"),
      ...bestGame(race, boardBox, rem),
      setup.coach && h("p", { id: "honour" }, honour(state)),
    ],
    field: [
      onPodium > 0 && h("div", { class: "rostrum", "--high": `${podiumHeight}px` }, podiumOf(race)),
      lines.length > 0 &&
        h(
          "ol",
          { id: "standings", class: classes("cells lines", isTight && "tight"), ...cells(sizes) },
          ...lines,
        ),
    ],
  };
}

const SCENES = {
  gathering: { draw: gatheringScene, panelShare: 0.38 },
  racing: { draw: racingScene, panelShare: 0.18 },
  between: { draw: resultsScene, panelShare: 0.27 },
  over: { draw: resultsScene, panelShare: 0.27 },
};

/** Offers others a way to come in after a round. */
function inviteButton({ showingQrCode }: State, { phase }: Race) {
  const enabled = phase === "between" || phase === "over";
  const onclick = () => update({ showingQrCode: enabled && !showingQrCode });
  return button(
    { id: "invite", "aria-disabled": !enabled, "aria-pressed": showingQrCode, onclick },
    "QR code",
  );
}

function footer(state: State, race: Race) {
  const { phase, hosting } = race;
  const waiting = race.standings.filter((line) => waitsForNextRace(race, line)).length;
  const canJoin = phase === "between" && !race.locked;
  const hostsTip = hosting && (openedText(race) || `Space starts ${nextRound(race)}`);
  const tips = [
    moreText(race),
    waiting > 0 && `${count(waiting, "new player")} waiting`,
    canJoin && state.share?.reachable && `Join at ${typedAddress(state.share)}`,
    phase === "racing" ? "Each column is a guess: ● right place, ○ wrong place" : hostsTip,
  ];
  return h(
    "div",
    { class: "footer" },
    raceTerms(state, race),
    h("div", { class: "tip" }, trouble(state), !state.trouble && joined(tips, " · ")),
    debriefButton(state),
    inviteButton(state, race),
    hosting
      ? lockable("End the round", opens("stop"), { enabled: phase === "racing" })
      : button({ onclick: opens("afresh") }, "Open a race of my own"),
    hosting && button({ onclick: opens("host") }, "More"),
    startButton(state, race),
  );
}

function gatheringTitle({ locked, room, players, phase }: Race) {
  const soFar = players > 0 && phase !== "over" ? `: ${count(players, "player")} so far` : "";
  return `${locked ? "This is" : "Join"} ${raceName(room)}${soFar}`;
}

export function projectorScreen(state: State, race: Race) {
  const phase = state.showingQrCode ? "gathering" : race.phase;
  const { draw, panelShare } = SCENES[phase];
  const boxes = stage(state.space, panelShare);
  const { panel, field } = draw(state, race, boxes);
  return h(
    "div",
    {
      id: "projector",
      class: `stage ${phase} ${markStyle(race.rules)}`,
      "--panel": `${boxes.panel.width}px`,
    },
    bar(state, raceLeaveButton(race), heading(phase === "gathering" ? gatheringTitle(race) : headline(race))),
    h("div", { class: "panel", key: phase }, ...panel),
    h("div", { class: "floor", key: phase }, ...field),
    footer(state, race),
  );
}
