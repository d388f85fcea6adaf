// Turns finished games into records, and adds them up.

import type { Seat } from "../storage/seats";
import { rowsOf } from "./challenge";
import { other, winner } from "./game";
import { isAgainstComputer } from "./invitation";
import { mean } from "./numbers";
import type { ChallengeLine, Game, Role, Row, Rules, Standings, Tally } from "./protocol";
import type { Slip } from "./review";
import { rulesKey } from "./rules";

/**
 * One finished game, as it is stored. Changing a field needs a new version;
 * adding an optional one does not.
 */
export interface Played {
  version: 1;
  game: string;
  ended: number; // in milliseconds
  seat: string; // the start of its token, which rematches share
  role: Role;
  name: string;
  opponent: string;

  solo: boolean;
  rules: Rules;
  preset?: string; // that the rules play as
  rows: Row[];
  secret?: string;
  outcome?: string;
  won: boolean;
  match?: "won" | "lost" | "drawn"; // if the match ended with this game
  tally?: Tally; // between two people, as it stood after this game; early releases stored none
  forfeited?: boolean; // whether someone left the match
  race?: string; // its id, if this game was a round of one
  challenge?: string; // its id, if this game was an attempt at one
  date?: string; // of a daily code
  room?: string; // of a daily code
  secretAt?: number; // when the secret of a code that was not broken will be shown
  secretIsNews?: boolean; // It has come since, and the player has not been told.
  hinted?: boolean;
  advice?: string[]; // the coach's guess, by turn, where it gave one
  slips?: { turn: number; slip: Slip }[]; // its poor guesses, once the coach has been asked
  lost?: number; // guesses, against best play, once the coach has been asked
}

export function played(game: Game, { request, progress }: Seat, ended: number): Played {
  const { players, match } = game;
  const role = game.role === "setter" ? "setter" : "breaker";
  const decided = match.winner === role ? "won" : "lost";
  const matchResult = match.winner ? decided : "drawn";
  return {
    version: 1,
    game: game.game,
    ended,
    seat: request.token.slice(0, 8),
    role,
    name: players[role].name,
    opponent: players[other(role)].name,
    solo: isAgainstComputer(request),
    rules: game.rules,
    preset: game.rules_name,
    rows: game.rows,
    secret: game.secret,
    outcome: game.outcome,
    won: winner(game) === role,
    match: match.over && !game.race && !game.challenge ? matchResult : undefined,
    tally: game.tally,
    forfeited: match.forfeited_by !== undefined,
    race: game.race,
    challenge: game.challenge,
    date: game.date,
    room: game.date && request.room,
    hinted: progress?.game === game.game && progress.hinted,
    advice: progress?.game === game.game ? progress.advice : undefined,
  };
}

/** Makes the record of a try from its line in the standings, which only its own token is shown whole. */
export function playedElsewhere(seat: Seat, standings: Standings, line: ChallengeLine): Played | undefined {
  const { request, progress, seen = Date.now() } = seat;
  if (!progress) return undefined;
  const { rules, secret, challenge, date } = standings;
  const won = line.status === "broken";
  const failure = line.guesses === rules.turns ? "unbroken" : "resigned";
  return {
    version: 1,
    game: progress.game,
    ended: seen,
    seat: request.token.slice(0, 8),
    role: "breaker",
    name: line.name,
    opponent: progress.opponent,
    solo: false,
    rules,
    preset: progress.preset,
    rows: rowsOf(line),
    secret,
    outcome: won ? "broken" : failure,
    won,
    challenge,
    date,
    room: date && request.room,
  };
}

export const hasBroken = (challenge: string | undefined, history: Played[]) =>
  challenge !== undefined && history.some((played) => played.challenge === challenge && played.won);

/** Returns a key that is equal for games that can be compared. */
export const gameKind = ({ rules, role, race, hinted }: Played) =>
  [rulesKey(rules), role, !race, !hinted].join();

/** Groups the games by kind, with the kind that was played last first. */
export function byKind(history: Played[]) {
  const kinds = new Set(history.map(gameKind).reverse());
  return [...kinds].map((kind) => history.filter((each) => gameKind(each) === kind));
}

/** @param games of one kind */
export function summary(games: Played[]) {
  const guesses = games.filter(({ outcome }) => outcome === "broken").map(({ rows }) => rows.length);
  return { games: games.length, broken: guesses.length, guesses, average: mean(guesses) };
}
