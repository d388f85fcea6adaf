// Words how two people stand in guesses, which is how the server tallies their games.

import { other, ROLES } from "./game";
import type { Game, Role, Tally } from "./protocol";
import type { Review } from "./review";
import { eachGame, type Games } from "./twins";
import { count, failureText, joined, nameOf, objectOf } from "./words";

/** Says how a game ended, and what it counts as where that is not the number of its rows. */
export function countedText(game: Game) {
  const { outcome, forfeited_by, rows, rules } = game;
  if (outcome === "broken") return `${nameOf(game, "breaker")} needed ${count(rows.length, "guess")}.`;
  const cause = failureText(game);
  if (!cause) return `The game is over (${outcome}).`;
  if (forfeited_by === "setter") {
    const lapse = outcome === "timeout" ? `${nameOf(game, "setter")} hid no code in time` : cause;
    return `${lapse}, which counts as 0 for ${objectOf(game, "breaker")}.`;
  }
  return `${cause}, which counts as ${rules.turns + 1}.`;
}

/** Says whether the game that is running, or the next, is the last of those that count together. */
const isDecider = ({ played, games }: Tally) => played + 1 === games;

function aimsOf(tally: Tally) {
  return isDecider(tally)
    ? { better: "win", equal: "draw" }
    : { better: "take the lead", equal: "stay level" };
}

const isOrAre = (game: Game, role: Role) => (game.role === role ? "are" : "is");

const hasOrHave = (game: Game, role: Role) => (game.role === role ? "have" : "has");

function aheadText(game: Game, tally: Tally, leader: Role) {
  const name = nameOf(game, leader);
  return isDecider(tally) ? `${name} ${hasOrHave(game, leader)} won` : `${name} will be ahead`;
}

const fewerThan = (guesses: number) => (guesses === 2 ? "1 guess" : `${guesses - 1} or fewer`);

/** Says what the breaker of a running game needs, once the other has played a game more. */
export function neededText(game: Game) {
  const { tally, rows, rules } = game;
  if (tally?.to_draw === undefined || game.phase !== "guessing") return "";
  const level = tally.to_draw;
  const next = rows.length + 1;
  const { better, equal } = aimsOf(tally);
  if (next > level && isDecider(tally) && game.role === "breaker")
    return `${aheadText(game, tally, "setter")}. Break it anyway, or resign to go on.`;
  if (next > level)
    return `${aheadText(game, tally, "setter")}, but ${objectOf(game, "breaker")} can still break it.`;
  if (level > rules.turns + 1) return `${aheadText(game, tally, "breaker")}, whatever happens.`;

  const order = game.role === "breaker" ? "Break it" : `${nameOf(game, "breaker")} must break it`;
  if (level > rules.turns && next === rules.turns) return `${order} with this guess to ${better}.`;
  if (level > rules.turns) {
    const needs = game.role === "breaker" ? "You need" : `${nameOf(game, "breaker")} needs`;
    return `${needs} only to break it to ${better}.`;
  }
  if (next === level) return `${order} with this guess to ${equal}.`;
  if (next === level - 1) return `${order} with this guess to ${better}, or the next to ${equal}.`;
  return `${order} in ${fewerThan(level)} to ${better}, or ${level} to ${equal}.`;
}

/** Returns the word on a row that is still to be played, if it is the last that wins or the one that draws. */
export function goalAt({ tally, phase, rows }: Game, turn: number) {
  if (tally?.to_draw === undefined || phase !== "guessing" || turn <= rows.length) return "";
  if (turn === tally.to_draw - 1) return isDecider(tally) ? "win" : "lead";
  if (turn === tally.to_draw) return isDecider(tally) ? "draw" : "level";
  return "";
}

/** Says what the setter of a finished game needs in the next, which they will break. */
function nextGameText(game: Game, tally: Tally, level: number) {
  const { turns } = game.rules;
  const { better, equal } = aimsOf(tally);
  if (level < 1) return `${aheadText(game, tally, "breaker")}, whatever happens next.`;
  if (level > turns + 1) return `${aheadText(game, tally, "setter")}, whatever happens next.`;

  const needs = game.role === "setter" ? "Swap sides: you need" : `${nameOf(game, "setter")} needs`;
  if (level > turns) return `${needs} only to break it to ${better}.`;
  if (level === 1) return `${needs} 1 guess to ${equal}.`;
  return `${needs} ${fewerThan(level)} to ${better}, or ${level} to ${equal}.`;
}

const marginText = ({ guesses }: Tally, leader: Role) =>
  `${count(guesses[leader], "guess")} to ${guesses[other(leader)]}`;

function standingText(game: Game, tally: Tally) {
  const { setter, breaker } = tally.guesses;
  if (setter === breaker) return `Level, at ${count(setter, "guess")} each.`;
  const leader = setter < breaker ? "setter" : "breaker";
  return `${nameOf(game, leader)} ${isOrAre(game, leader)} ahead, ${marginText(tally, leader)}.`;
}

/** Says who is ahead from the earlier rounds of a head to head, while both games of another are running. */
export function roundsText(game: Game) {
  const { tally, twin } = game;
  const hasEarlierRounds = twin && tally && tally.played > 0 && tally.played % 2 === 0;
  return hasEarlierRounds && !tally.result ? standingText(game, tally) : "";
}

function decisionText(game: Game, tally: Tally, result: Role | "draw") {
  const quitter = game.match.forfeited_by;
  // The figures would only confuse if even the lower one is not of guesses that were made.
  const fewest = Math.min(tally.guesses.setter, tally.guesses.breaker);
  const hasFigures = tally.games > 2 || (fewest >= 1 && fewest <= game.rules.turns);
  if (result === "draw") {
    const bothLeft = ROLES.every((role) => game.players[role].left) && game.outcome === "abandoned";
    if (bothLeft) return "A draw: both left.";
    return hasFigures ? `A draw: ${count(tally.guesses.setter, "guess")} each.` : "A draw.";
  }
  const isYours = result === game.role;
  const wins = isYours ? "You win" : `${nameOf(game, result)} wins`;
  if (quitter) return `${wins}: ${objectOf(game, quitter)} left.`;
  const margin = hasFigures ? `, ${marginText(tally, result)}` : "";
  return `${wins}${margin}${isYours ? "!" : "."}`;
}

const resultsIn = ({ won, drawn }: Tally) => won.setter + won.breaker + drawn;

/** Gives the results since these two sat down, if there are any. */
export function recordText(game: Game) {
  if (!game.tally || resultsIn(game.tally) === 0) return null;
  const { won, drawn } = game.tally;
  const first = game.role === "setter" ? "setter" : "breaker";
  const wins = (role: Role) => `${objectOf(game, role)} ${won[role]}`;
  return `So far: ${joined([wins(first), wins(other(first)), drawn > 0 && `${drawn} drawn`], ", ")}.`;
}

/** Gives a player those results in a few words, for while they play. */
export function leadText({ tally, role }: Game) {
  if (!tally || role === "spectator" || resultsIn(tally) === 0) return "";
  const own = tally.won[role];
  const theirs = tally.won[other(role)];
  if (own === theirs) return `Level, ${own}–${theirs}`;
  return `You ${own > theirs ? "lead" : "trail"} ${own}–${theirs}`;
}

/** Words the end of a game between two people, or of both games head to head. */
export function tallyResult(games: Games, tally: Tally) {
  const { game, twin } = games;
  const { result, to_draw } = tally;
  // Head to head, the headline's figures say it all for the codes that were broken.
  const explained = eachGame(games).filter(({ outcome }) => !(twin && outcome === "broken"));
  const endings = explained.filter(({ outcome }) => outcome !== "abandoned").map(countedText);
  if (result) {
    const score = resultsIn(tally) > 1 ? recordText(game) : null; // A first result says it all.
    return {
      headline: decisionText(game, tally, result),
      why: endings,
      score,
      congratulate: result === game.role,
    };
  }

  const undecided = { score: null, congratulate: false };
  if (twin) return { headline: standingText(game, tally), why: endings, ...undecided };
  const outlook = to_draw === undefined ? standingText(game, tally) : nextGameText(game, tally, to_draw);
  return { headline: countedText(game), why: [outlook], ...undecided };
}

const CLEARLY_BETTER = 0.1; // guesses lost
const CLEARLY_LUCKIER = 0.5; // guesses

export interface Reviewed extends Pick<Review, "lost" | "luck"> {
  name: string; // "You" for the listener
}

/** Gives the coach's line on two games: who chose better, and who was luckier. */
export function comparedText(one: Reviewed, another: Reviewed) {
  const [careful, careless] = one.lost <= another.lost ? [one, another] : [another, one];
  const better = careless.lost - careful.lost >= CLEARLY_BETTER ? careful : undefined;
  const luckier = luckierOf(one, another);
  const luckyOne = luckier?.name === "You" ? "you were" : `${luckier?.name} was`;
  if (!better) {
    const both = [one, another].some(({ name }) => name === "You") ? "You" : "They";
    return luckier ? `${both} chose equally well, and ${luckyOne} luckier.` : `${both} chose equally well.`;
  }
  if (!luckier) return `${better.name} chose better.`;
  if (luckier !== better) return `${better.name} chose better, but ${luckyOne} luckier.`;
  return `${better.name} chose better, and ${better.name === "You" ? "were" : "was"} luckier too.`;
}

/** Luck is known only for a code that was broken. */
function luckierOf(one: Reviewed, another: Reviewed) {
  if (typeof one.luck !== "number" || typeof another.luck !== "number") return undefined;
  if (Math.abs(one.luck - another.luck) < CLEARLY_LUCKIER) return undefined;
  return one.luck > another.luck ? one : another;
}
