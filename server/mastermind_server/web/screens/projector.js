// Draws a race for the back of a classroom. model/stage.js finds sizes at which everyone fits.

import * as words from "../model/race.js";
import { boardIn, grid, stage } from "../model/stage.js";
import { count, spelled } from "../model/words.js";
import { secondsTo, setup, update } from "../state.js";
import { debriefButton, honour } from "./debrief.js";
import { h, times } from "./dom.js";
import {
  bar,
  button,
  clock,
  control,
  HIDDEN,
  heading,
  markStyle,
  marks,
  opens,
  pegs,
  pulse,
  trouble,
} from "./parts.js";
import { raceLeaveButton, startButton, terms } from "./race.js";
import { poster, typedAddress } from "./share.js";
import { arrival, entrantOf, moreText, nameOfEntrant, plainName, podiumOf, standing } from "./standings.js";
import { stillBoard } from "./still.js";

/**
 * @import {Line, Race} from "../model/protocol.js"
 * @import {Box, Grid} from "../model/stage.js"
 * @import {State} from "../state.js"
 * @import {Child} from "./dom.js"
 * @typedef {(state: State, race: Race, boxes: {panel: Box, field: Box}) => [panel: Child[], field: Child[]]} Scene
 */

const FEWEST_GUESSES_SHOWN = 7;
const MOST_GUESSES_SHOWN = 12;
const HONOUR = 2.8; // rem
const CAPTION = 6.5; // rem, over and under the winner's board

/** @param {Grid} sizes */
export const cells = ({ columns, rows, width, height }) => ({
  "--columns": columns,
  "--lines": rows,
  "--wide": `${width}px`,
  "--high": `${height}px`,
});

/** @type {Scene} */
function gathering({ share, space }, race, { field }) {
  // After a race, those who have gone will not be in the next.
  const here = race.standings.filter(({ connected }) => connected || race.phase !== "over");
  const sizes = grid(here.length, field, 4.6, 5.5 * space.rem);
  const names = here.map((line) => arrival(race, line));
  const nobody = h("div", { class: "vacant" }, pulse(), "Names appear here as people join.");
  return [
    [race.locked ? h("h3", {}, "Locked: nobody new can join") : poster(share, "Scan to join")],
    [names.length ? h("ul", { id: "standings", class: "cells names", ...cells(sizes) }, ...names) : nobody],
  ];
}

/** @type {Scene} */
function racing(state, race, { field }) {
  // By name, so that a tile stays where its owner found it.
  const lines = [...race.standings].sort((a, b) =>
    a.name.localeCompare(b.name, undefined, { numeric: true }),
  );
  const { pegs, turns } = race.rules;
  const longest = Math.max(FEWEST_GUESSES_SHOWN, ...lines.map(({ marks }) => marks.length));
  const shown = Math.min(turns, MOST_GUESSES_SHOWN, longest);
  const sizes = grid(lines.length, field, 1.45, 18 * state.space.rem);
  const dot = Math.min((0.8 * sizes.width) / shown, (0.54 * sizes.height) / pegs);
  const tile = (/** @type {Line} */ line) => {
    const latest = line.marks.slice(-shown).map(([exact, misplaced]) => ({ exact, misplaced }));
    return h(
      "li",
      entrantOf(race, line, { key: line.entrant }),
      nameOfEntrant(race, line),
      h("span", { class: "guesses", ...HIDDEN }, ...times(shown, (index) => marks(pegs, latest[index]))),
      line.status !== "guessing" &&
        h("span", { class: "badge", ...HIDDEN }, line.status === "broken" ? `+${line.round_points}` : "out"),
      h("span", { class: "unseen" }, `, ${words.progressText(line)}`),
    );
  };
  return [
    [
      h(
        "div",
        { class: "tally" },
        clock(secondsTo(state, state.roundEnds)),
        h("p", {}, words.finishedText(race)),
      ),
      race.locked
        ? h("p", { class: "soft" }, "Locked: nobody new can join")
        : poster(state.share, "Late? Join in"),
    ],
    [
      h(
        "ul",
        { id: "standings", class: "cells racers", "--dot": `${dot}px`, ...cells(sizes) },
        ...lines.map(tile),
      ),
    ],
  ];
}

/** @param {Race} race @param {Box} box @param {number} rem */
function bestGame(race, box, rem) {
  const { rules, secret = "" } = race;
  const best = race.round_winner;
  if (!best) {
    const peg = `${Math.min(4.5 * rem, box.width / (1.16 * rules.pegs + 1))}px`;
    const shown = h("div", { id: "answer", class: "wood sample", "--peg": peg }, pegs(secret, rules.symbols));
    return [
      shown,
      h(
        "p",
        { class: "caption" },
        h("span", { class: "unseen" }, spelled(secret)),
        h("b", {}, "Nobody broke it"),
      ),
    ];
  }
  const rows = best.marks.map(([exact, misplaced], turn) => ({
    code: best.codes?.[turn] ?? "",
    exact,
    misplaced,
  }));
  const length = Math.min(rows.length, MOST_GUESSES_SHOWN);
  const { peg } = boardIn(rules, length, { ...box, height: box.height - CAPTION * rem }, rem);
  const how = `won the round: ${count(rows.length, "guess")}, ${best.took?.toFixed(1)} s`;
  return [
    stillBoard({ rules, rows, secret }, length, { id: "answer", "--peg": `${peg}px` }),
    h("p", { class: "caption" }, plainName(best), how),
  ];
}

/** @type {Scene} */
function results(state, race, { panel, field }) {
  const { rem } = state.space;
  const room = { ...panel, height: panel.height - (setup.coach ? HONOUR * rem : 0) };
  const placed = race.phase === "over" ? words.podium(race).length : 0;
  const rest = race.standings.slice(placed).filter((line) => !words.waitsForNextRace(race, line));
  const podium = field.height * (!placed ? 0 : rest.length > 20 ? 0.36 : rest.length ? 0.56 : 0.85);
  const sizes = grid(rest.length, { ...field, height: field.height - podium }, 10, 3.8 * rem);
  const lines = rest.map((line) => standing(race, line));
  const kind = sizes.width < 12 * sizes.height ? "cells lines tight" : "cells lines";
  return [
    [
      h("h3", {}, race.phase === "over" ? "The last secret" : "The secret"),
      ...bestGame(race, room, rem),
      setup.coach && h("p", { id: "honour" }, honour(state)),
    ],
    [
      placed > 0 && h("div", { class: "rostrum", "--high": `${podium}px` }, podiumOf(race)),
      lines.length > 0 && h("ol", { id: "standings", class: kind, ...cells(sizes) }, ...lines),
    ],
  ];
}

/** @type {Record<Race["phase"], [Scene, number]>} with the share of the width that its panel takes */
const SCENES = {
  gathering: [gathering, 0.38],
  racing: [racing, 0.18],
  between: [results, 0.27],
  over: [results, 0.27],
};

/**
 * Offers others a way to come in after a round.
 * @param {State} state
 * @param {Race} race
 */
function inviteButton({ inviting }, { phase }) {
  const open = phase === "between" || phase === "over";
  const onclick = () => update({ inviting: open && !inviting });
  return button({ id: "invite", "aria-disabled": !open, "aria-pressed": inviting, onclick }, "QR code");
}

/** @param {State} state @param {Race} race */
function footer(state, race) {
  const { phase, hosting } = race;
  const waiting = race.standings.filter((line) => words.waitsForNextRace(race, line)).length;
  const tips = [
    moreText(race),
    waiting > 0 && `${count(waiting, "new player")} waiting`,
    phase === "between" && !race.locked && state.share?.reachable && `Join at ${typedAddress(state.share)}`,
    phase === "racing"
      ? "Each column is a guess: ● right place, ○ wrong place"
      : hosting && (words.openedText(race) || `Space starts ${words.nextRound(race)}`),
  ];
  return h(
    "div",
    { class: "footer" },
    terms(state, race),
    h("div", { class: "tip" }, trouble(state), !state.trouble && tips.filter(Boolean).join(" · ")),
    debriefButton(state),
    inviteButton(state, race),
    hosting
      ? control("End the round", "stop", phase === "racing")
      : button({ onclick: opens("afresh") }, "Open a race of my own"),
    hosting && button({ onclick: opens("host") }, "More"),
    startButton(state, race),
  );
}

/** @param {State} state @param {Race} race */
export function projectorScreen(state, race) {
  const phase = state.inviting ? "gathering" : race.phase;
  const [scene, share] = SCENES[phase];
  const boxes = stage(state.space, share);
  const [panel, field] = scene(state, race, boxes);
  const gathered = `${race.locked ? "This is" : "Join"} ${words.raceName(race.room)}${race.players && race.phase !== "over" ? `: ${count(race.players, "player")} so far` : ""}`;
  return h(
    "div",
    {
      id: "projector",
      class: `stage ${phase} ${markStyle(race.rules)}`,
      "--panel": `${boxes.panel.width}px`,
    },
    bar(state, raceLeaveButton(race), heading(phase === "gathering" ? gathered : words.headline(race))),
    h("div", { class: "panel", key: phase }, ...panel),
    h("div", { class: "floor", key: phase }, ...field),
    footer(state, race),
  );
}
