// Draws a race's entrants: as standings, as a podium, and as the rivals beside a player's board.

import type { Line, Race } from "../model/protocol";
import { closestRivals, isYou, podium, progressText, unlisted } from "../model/race";
import { count, ordinal } from "../model/words";
import { update } from "../state";
import { button } from "./controls";
import { type Attributes, type Child, classes, HIDDEN, h } from "./dom";
import { marks, marksOfLine } from "./pegs";

const RIVALS_SHOWN = 8;

export const entrantOf = (race: Race, line: Line, attributes: Attributes = {}) => ({
  class: classes(line.status, !line.connected && "away", isYou(race, line) && "you"),
  ...attributes,
});

/** Returns the words with which a name begins, as far as someone else's begins with them too. */
function sharedStart(name: string, others: Line[]) {
  const rivals = others.filter((other) => other.name !== name);
  const starts = [...name.matchAll(/ /g)].map(({ index }) => name.slice(0, index));
  return starts.filter((start) => rivals.some((other) => other.name.startsWith(`${start} `))).at(-1);
}

// Other scripts join their letters, or run the other way, and so cannot be split within a word.
const LONG_WORD = /^(\S{6,})([\d\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]{4})$/u;

/** Splits the last letters off a long word that begins like someone else's name. */
function splitWord(name: string, others: Line[]) {
  const isAlike = others.some((other) => other.name !== name && other.name.startsWith(name.slice(0, 5)));
  return isAlike ? LONG_WORD.exec(name)?.slice(1) : undefined;
}

/** A name that is too long is cut before the number, the initial, the letters or the words that tell it from another. */
function nameParts(name: string, others: Line[] = []) {
  const [start, number] = splitWord(name, others) ?? name.split(/(?= (?:\d+|\S\.?)$)/u);
  const shared = number ? undefined : sharedStart(name, others);
  if (!shared) return [h("span", {}, start), number];
  return [
    h(
      "span",
      { class: "parts", dir: "auto" },
      h("span", {}, shared),
      h("span", {}, name.slice(shared.length)),
    ),
  ];
}

export const plainName = ({ name }: { name: string }, others?: Line[]) =>
  h("b", { class: "name", translate: "no" }, ...nameParts(name, others));

/** Whoever opened the race presses a name to remove its owner. */
export function nameOfEntrant(race: Race, line: Line) {
  if (!race.opener || isYou(race, line)) return plainName(line, race.standings);
  const onclick = () => update({ sheet: { name: "remove", line } });
  return button(
    { class: "name", translate: "no", title: `Remove ${line.name}`, onclick },
    ...nameParts(line.name, race.standings),
  );
}

function progressSigns({ rules, phase }: Race, line: Line): Child[] {
  switch (line.status) {
    case "waiting":
      return [];
    case "guessing":
      return [
        line.guesses > 0 && `${line.guesses}`,
        marksOfLine(line, rules.pegs).at(-1) ?? marks(rules.pegs),
      ];
    case "broken":
      return [`+${line.round_points}`];
    case "out":
      return [phase === "racing" ? "out" : "–"];
  }
}

/** Shows the guesses made and the latest marks, or how the round ended for them. */
function progress(race: Race, line: Line) {
  return h(
    "span",
    { class: "progress" },
    h("span", { key: `${line.entrant} ${line.guesses}`, ...HIDDEN }, ...progressSigns(race, line)),
    h("span", { class: "unseen" }, `, ${progressText(line)}`),
  );
}

export function standing(race: Race, line: Line) {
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

export const arrival = (race: Race, line: Line) => h("li", entrantOf(race, line), nameOfEntrant(race, line));

/** Counts those whom the standings leave out. */
export function moreText(race: Race) {
  const more = unlisted(race);
  return more > 0 ? `and ${more.toLocaleString("en")} more` : "";
}

export function podiumOf(race: Race) {
  const step = (line: Line) =>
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

/** Draws the player's place, and the rivals who matter most, as many as fit. */
export function rivals(race: Race) {
  const rival = (line: Line) =>
    h("li", entrantOf(race, line), plainName(line, race.standings), progress(race, line));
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
