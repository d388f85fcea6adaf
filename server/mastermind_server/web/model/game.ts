// Works out what follows from a `state` message.

import type { Game, Guess, Marked, Move, Role } from "./protocol";

export const ROLES: Role[] = ["setter", "breaker"];

export const other = (role: string): Role => (role === "setter" ? "breaker" : "setter");

export const isGame = (message: { type: string }): message is Game =>
  message.type === "state" || message.type === "over";

/** Returns whose move it is. Head to head, a code that is set waits for the other one. */
export function mover({ phase, commitment }: Game): Role | null {
  if (phase === "guessing") return "breaker";
  return phase === "setting" && !commitment ? "setter" : null;
}

export function winner({ forfeited_by, outcome }: Game): Role | undefined {
  if (forfeited_by) return other(forfeited_by);
  if (outcome === "broken") return "breaker";
  return outcome === "unbroken" ? "setter" : undefined;
}

export const isReady = ({ role, players }: Game) => role !== "spectator" && players[role].ready;

/** Says whether the seat is still needed, as it is while a rematch or a new race can start at any moment. */
export const needsSeat = (game: Game) =>
  game.role !== "spectator" && (!game.match.over || isReady(game) || Boolean(game.race));

/** Says whether there is nothing more to watch, unless someone comes back. */
export const isDeserted = ({ players }: { players: Game["players"] }) =>
  ROLES.every((role) => players[role].computer || !players[role].connected);

export const unmarked = (unanswered: Move[]): Guess[] => unanswered.filter((move) => move.type === "guess");

/** Says whether there is a row to fill. A breaker may type ahead of the marks. */
export function isDrafting(game: Game, unanswered: Move[]) {
  const guessesSent = unmarked(unanswered).length;
  const awaitsOnlyMarks = guessesSent === unanswered.length;
  const hasTurnLeft = game.rows.length + guessesSent < game.rules.turns;
  return game.role === mover(game) && awaitsOnlyMarks && hasTurnLeft;
}

/** Returns the game unchanged, unless these are the marks of its next row. */
export function withRow(game: Game, { game: id, turn, code, exact, misplaced }: Marked) {
  if (id !== game.game || turn !== game.rows.length + 1) return game;
  return { ...game, rows: [...game.rows, { code, exact, misplaced }] };
}
