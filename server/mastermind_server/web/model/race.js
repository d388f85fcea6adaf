// Works out what follows from a `race` message, and words it.

import { count, duration, rulesText, unbroken } from "./words.js";

/** @import {Game, Line, Race, RaceSummary, RaceTerms} from "./protocol.js" */

const PHASES = { gathering: "Gathering", racing: "Racing now", between: "Between rounds", over: "Finished" };

/** @type {Record<string, string>} */
const ENDINGS = {
  unbroken: "You ran out of turns",
  resigned: "You resigned",
  abandoned: "You left the round",
};

/** @param {number} number */
export function ordinal(number) {
  const teen = Math.floor(number / 10) % 10 === 1;
  return `${number}${(!teen && ["", "st", "nd", "rd"][number % 10]) || "th"}`;
}

/** @param {string | undefined} room */
export const raceName = (room) => (room ? `race “${room}”` : "the race");

/** @param {RaceTerms} terms */
export function raceTermsText({ rules, rounds, clock }) {
  const length = `${count(rounds, "round")}${clock ? ` of ${duration(clock)}` : ", no clock"}`;
  return `${rulesText(rules)} · ${unbroken(length)}`;
}

/** @param {RaceSummary} race */
export const summaryText = ({ phase, players, locked }) =>
  `${PHASES[phase]}: ${players ? count(players, "player") : "nobody yet"}${locked ? ", locked" : ""}`;

/**
 * Returns the terms as they were planned, which the next race starts from.
 * @param {Race} race
 * @returns {RaceTerms}
 */
export const plannedTerms = ({ rules, rounds, planned_rounds = rounds, clock }) => ({
  rules,
  rounds: planned_rounds,
  clock,
});

/** @param {Race} race */
const roundText = ({ round, rounds }) => `Round ${round} of ${rounds}`;

/** @param {Race} race */
export const nextRound = ({ phase, round }) => (phase === "over" ? "a new race" : `round ${round + 1}`);

/** @param {Race} race */
export function waitingText(race) {
  const { host = "a host", host_anonymous } = race;
  return `Waiting for ${host_anonymous ? "the host" : host} to start ${nextRound(race)}…`;
}

/** @param {Race} race */
export const finishedText = ({ finished, players }) => `${finished} of ${players} finished`;

/**
 * Warns someone who is alone in a race, since they may have mistyped its word.
 * @param {Race} race
 */
export function openedText({ phase, hosting, players, you, room }) {
  if (phase !== "gathering" || !hosting || players > (you ? 1 : 0)) return "";
  return `You have opened a new race.${room && you ? " If you meant one that is on, check the word." : ""}`;
}

/** @param {Race} race @param {Line | undefined} line */
export const isYou = ({ you }, line) => Boolean(you) && line?.entrant === you?.entrant;

/** @param {Race} race @param {Line} line */
export const waitsForNextRace = ({ phase }, { status }) => phase === "over" && status === "waiting";

/** @param {Race} race */
export function placeText(race) {
  const { you, ranked } = race;
  if (you && waitsForNextRace(race, you)) return "You are in the next race.";
  if (!you || you.unplaced) return "";
  return `You are ${ordinal(you.place)} of ${ranked.toLocaleString("en")}, with ${count(you.points, "point")}.`;
}

/**
 * Returns how many have a place but no line.
 * @param {Race} race
 */
export const unlisted = (race) =>
  race.ranked - linesWithYou(race).filter((line) => !waitsForNextRace(race, line)).length;

/** @param {Game} game one that is over */
export function ownGameText({ outcome = "", rows, points = 0 }) {
  if (outcome !== "broken")
    return `${ENDINGS[outcome] ?? "The round ended first"}: no points for this round.`;
  return `You broke the code in ${count(rows.length, "guess")}: ${unbroken(count(points, "point"))}.`;
}

/**
 * Returns a rival with the score to beat, then those still guessing, the nearest first, and then the rest.
 * @param {Race} race
 */
export function closestRivals(race) {
  const most = Math.max(1, ...race.standings.map(({ round_points = 0 }) => round_points));
  const best = race.standings.find(({ round_points }) => round_points === most);
  const nearness = (/** @type {Line} */ line) => {
    const [exact, misplaced] = line.marks.at(-1) ?? [0, 0];
    return line === best ? 100 : line.status === "guessing" && line.connected ? 2 * exact + misplaced : -1;
  };
  return race.standings.filter((line) => !isYou(race, line)).sort((a, b) => nearness(b) - nearness(a));
}

/** @param {Race} race */
export const podium = ({ standings }) => standings.slice(0, 3).filter(({ points }) => points);

/**
 * Returns the leaders, and then the listener if they are not among them.
 * @param {Race} race
 */
export function linesWithYou(race) {
  const { standings, you } = race;
  return !you || standings.some((line) => isYou(race, line)) ? standings : [...standings, you];
}

/** @param {Race} race */
export function headline(race) {
  const { phase, round, rounds } = race;
  if (phase === "gathering") return race.you ? `You are in, ${race.you.name}` : "The race is gathering";
  if (phase === "racing") return roundText(race);
  if (phase === "between") return `Round ${round} of ${rounds} is over`;
  const [best] = podium(race);
  if (!best) return "Nobody broke a code";
  return isYou(race, best) ? "You win the race!" : `${best.name} wins the race!`;
}

/**
 * Describes a line's round so far, as it would be read aloud.
 * @param {Line} line
 */
export function progressText({ status, marks, connected }) {
  const guesses = count(marks.length, "guess");
  if (status === "broken") return `broke it in ${guesses}`;
  if (status === "out") return "out";
  if (!connected) return "away";
  const [exact, misplaced] = marks.at(-1) ?? [];
  if (exact === undefined) return status === "guessing" ? "no guess yet" : "";
  return `${guesses}, the last with ${exact} in the right place and ${misplaced} in a wrong place`;
}
