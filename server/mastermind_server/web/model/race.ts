// Works out what follows from a `race` message, and words it.

import { sameWord } from "./invitation";
import type { Game, Line, Race, RaceSummary, RaceTerms } from "./protocol";
import { count, duration, isolated, joined, noWrap, ordinal, rulesText } from "./words";

const PHASES = { gathering: "Gathering", racing: "Racing now", between: "Between rounds", over: "Finished" };

const ENDINGS: Record<string, string> = {
  unbroken: "You ran out of turns",
  resigned: "You resigned",
  abandoned: "You left the round",
};

export const raceQuery = (room: string | undefined) => (room ? `race=${encodeURIComponent(room)}` : "race");

export const isUnderWay = ({ phase }: Pick<Race, "phase">) => phase === "racing" || phase === "between";

export const byName = (a: Line, b: Line) => a.name.localeCompare(b.name, undefined, { numeric: true });

export const raceName = (room: string | undefined) => (room ? `race “${isolated(room)}”` : "the race");

export function raceTermsText({ rules, rounds, clock }: RaceTerms) {
  const length = `${count(rounds, "round")}${clock ? ` of ${duration(clock)}` : ", no clock"}`;
  return `${rulesText(rules)} · ${noWrap(length)}`;
}

export const summaryText = ({ phase, players, locked }: RaceSummary) =>
  `${PHASES[phase]}: ${players ? count(players, "player") : "nobody yet"}${locked ? ", locked" : ""}`;

/** Returns the terms as they were planned, which the next race starts from. */
export const plannedTerms = ({ rules, rounds, planned_rounds = rounds, clock }: Race): RaceTerms => ({
  rules,
  rounds: planned_rounds,
  clock,
});

const roundText = ({ round, rounds }: Race) => `Round ${round} of ${rounds}`;

export const nextRound = ({ phase, round }: Race) => (phase === "over" ? "a new race" : `round ${round + 1}`);

export function waitingText(race: Race) {
  const { host = "a host", host_anonymous } = race;
  return `Waiting for ${host_anonymous ? "the host" : host} to start ${nextRound(race)}…`;
}

export const finishedText = ({ finished, players }: Race) => `${finished} of ${players} finished`;

/** Warns someone who is alone in a race, since they may have mistyped its word. */
export function openedText({ phase, hosting, players, you, room }: Race) {
  const hasCompany = players > (you ? 1 : 0);
  if (phase !== "gathering" || !hosting || hasCompany) return "";
  return joined([
    "You have opened a new race.",
    room && you && "If you meant one that is on, check the word.",
  ]);
}

export const isYou = ({ you }: Race, line: Line | undefined) =>
  Boolean(you) && line?.entrant === you?.entrant;

export const waitsForNextRace = ({ phase }: Race, { status }: Line) =>
  phase === "over" && status === "waiting";

/** Returns the listener's place and points, if they have any. */
function standingText({ you, ranked }: Race) {
  if (!you || you.unplaced) return "";
  return `${ordinal(you.place)} of ${ranked.toLocaleString("en")}, with ${count(you.points, "point")}`;
}

export function placeText(race: Race) {
  if (race.you && waitsForNextRace(race, race.you)) return "You are in the next race.";
  const standing = standingText(race);
  return standing && `You are ${standing}.`;
}

/** Returns what a device keeps of a race, to show once that race has gone. */
export function lastResult(race: Race) {
  const hasRaced = race.you && race.phase !== "gathering" && !waitsForNextRace(race, race.you);
  return hasRaced ? standingText(race) || "no points" : undefined;
}

/** Returns how many have a place but no line. */
export const unlisted = (race: Race) =>
  race.ranked - linesWithYou(race).filter((line) => !waitsForNextRace(race, line)).length;

/** @param game one that is over */
export function ownGameText({ outcome = "", rows, points = 0 }: Game) {
  if (outcome !== "broken")
    return `${ENDINGS[outcome] ?? "The round ended first"}: no points for this round.`;
  return `You broke the code in ${count(rows.length, "guess")}: ${noWrap(count(points, "point"))}.`;
}

/** Returns a rival with the score to beat, then those still guessing, the nearest first, and then the rest. */
export function closestRivals(race: Race) {
  const mostPoints = Math.max(1, ...race.standings.map(({ round_points = 0 }) => round_points));
  const leader = race.standings.find(({ round_points }) => round_points === mostPoints);
  const nearness = (line: Line) => {
    if (line === leader) return Number.MAX_VALUE;
    if (line.status !== "guessing" || !line.connected) return -1;
    const [exact, misplaced] = line.marks.at(-1) ?? [0, 0];
    return 2 * exact + misplaced;
  };
  return race.standings.filter((line) => !isYou(race, line)).sort((a, b) => nearness(b) - nearness(a));
}

export const podium = ({ standings }: Race) => standings.slice(0, 3).filter(({ points }) => points);

/** Returns the leaders, and then the listener if they are not among them. */
export function linesWithYou(race: Race) {
  const { standings, you } = race;
  return !you || standings.some((line) => isYou(race, line)) ? standings : [...standings, you];
}

export function headline(race: Race) {
  const { phase, round, rounds } = race;
  if (phase === "gathering") return race.you ? `You are in, ${race.you.name}` : "The race is gathering";
  if (phase === "racing") return roundText(race);
  if (phase === "between") return `Round ${round} of ${rounds} is over`;
  const [best] = podium(race);
  if (!best) return "Nobody broke a code";
  if (isYou(race, best)) return "You win the race!";
  const isNamesake = race.you && sameWord(race.you.name, best.name);
  return isNamesake ? `Another ${best.name} won the last race` : `${best.name} wins the race!`;
}

/** Describes a line's round so far, as it would be read aloud. */
export function progressText({ status, guesses, marks, connected }: Line) {
  const made = count(guesses, "guess");
  if (status === "broken") return `broke it in ${made}`;
  if (status === "out") return "out";
  if (!connected) return "away";
  if (guesses === 0) return status === "guessing" ? "no guess yet" : "";
  const last = marks.at(-1);
  if (!last) return `${made}, whose marks are hidden`;
  return `${made}, the last with ${last[0]} in the right place and ${last[1]} in a wrong place`;
}
