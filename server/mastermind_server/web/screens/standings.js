// Draws a race's entrants: as standings, as a podium, and as the rivals beside a player's board.

import { closestRivals, isYou, ordinal, podium, progressText, unlisted } from "../model/race.js";
import { count } from "../model/words.js";
import { update } from "../state.js";
import { classes, h } from "./dom.js";
import { button, HIDDEN, marks } from "./parts.js";

/**
 * @import {Line, Race} from "../model/protocol.js"
 * @import {Attributes} from "./dom.js"
 */

const RIVALS_SHOWN = 8;

/** @param {Race} race @param {Line} line @param {Attributes} attributes */
export const entrantOf = (race, line, attributes = {}) => ({
  class: classes(line.status, !line.connected && "away", isYou(race, line) && "you"),
  ...attributes,
});

/**
 * A name that is too long is cut before the number or the initial that tells it from another.
 * @param {string} name
 */
function nameParts(name) {
  const [start, number] = name.split(/(?= (?:\d+|\S\.?)$)/u);
  return [h("span", {}, start), number];
}

/** @param {{name: string}} line */
export const plainName = ({ name }) => h("b", { class: "name", translate: "no" }, ...nameParts(name));

/**
 * The host presses a name to remove its owner.
 * @param {Race} race
 * @param {Line} line
 */
export function nameOfEntrant(race, line) {
  if (!race.hosting || isYou(race, line)) return plainName(line);
  const onclick = () => update({ sheet: "remove", removing: line });
  return button(
    { class: "name", translate: "no", title: `Remove ${line.name}`, onclick },
    ...nameParts(line.name),
  );
}

/**
 * Shows the guesses made and the latest marks, or how the round ended for them.
 * @param {Race} race
 * @param {Line} line
 */
function progress(race, line) {
  const [exact, misplaced] = line.marks.at(-1) ?? [0, 0];
  const shown = {
    waiting: [],
    guessing: [`${line.marks.length || ""}`, marks(race.rules.pegs, { exact, misplaced })],
    broken: [`+${line.round_points}`],
    out: [race.phase === "racing" ? "out" : "–"],
  }[line.status];
  return h(
    "span",
    { class: "progress" },
    h("span", { key: `${line.entrant} ${line.marks.length}`, ...HIDDEN }, ...shown),
    h("span", { class: "unseen" }, `, ${progressText(line)}`),
  );
}

/** @param {Race} race @param {Line} line */
export function standing(race, line) {
  return h(
    "li",
    entrantOf(race, line),
    h("span", { class: "place" }, line.unplaced ? "–" : `${line.place}`),
    nameOfEntrant(race, line),
    progress(race, line),
    h("span", { class: "seconds" }, line.points ? `${line.seconds.toFixed(1)} s` : ""),
    h("span", { class: "points" }, `${line.points}`, h("span", { class: "unseen" }, " points")),
  );
}

/** @param {Race} race @param {Line} line */
export const arrival = (race, line) => h("li", entrantOf(race, line), nameOfEntrant(race, line));

/**
 * Counts those whom the standings leave out.
 * @param {Race} race
 */
export function moreText(race) {
  const more = unlisted(race);
  return more > 0 ? `and ${more.toLocaleString("en")} more` : "";
}

/** @param {Race} race */
export function podiumOf(race) {
  const step = (/** @type {Line} */ line) =>
    h(
      "li",
      entrantOf(race, line, { "--place": line.place }),
      nameOfEntrant(race, line),
      h("small", {}, `${count(line.points, "point")} · ${line.seconds.toFixed(1)}\u00a0s`),
      h("span", { class: "step" }, `${line.place}`),
    );
  const best = podium(race);
  return best.length > 0 && h("ol", { id: "podium", "aria-label": "Podium" }, ...best.map(step));
}

/**
 * Draws the player's place, and the rivals who matter most, as many as fit.
 * @param {Race} race
 */
export function rivals(race) {
  const rival = (/** @type {Line} */ line) =>
    h("li", entrantOf(race, line), plainName(line), progress(race, line));
  const { place = 1, points = 0, unplaced } = race.you ?? {};
  return h(
    "ul",
    { id: "rivals", "aria-label": "The race" },
    h(
      "li",
      { id: "place", class: "you" },
      h("b", {}, unplaced ? "You" : ordinal(place)),
      h("small", {}, `${points} pts`),
    ),
    ...closestRivals(race).slice(0, RIVALS_SHOWN).map(rival),
  );
}
