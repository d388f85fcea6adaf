// Groups stored games as people remember them. Between two people, that is the games which counted together.

import { other } from "./game";
import type { Played } from "./history";
import { comparable } from "./invitation";
import { sum } from "./numbers";
import type { Role } from "./protocol";
import { rulesKey } from "./rules";
import { count, isolated } from "./words";

type Verdict = "won" | "lost" | "drawn";

/** One entry in the past games. */
export interface Meeting {
  games: Played[];
  verdict?: Verdict; // between two people, once all its games were played
  guesses?: { own: number; theirs: number }; // where they decided it
}

const REMATCH_WITHIN = 3600_000;

export const isBetweenPeople = ({ solo, race, challenge }: Played) => !solo && !race && !challenge;

/** Returns the guesses that a game counts as for its breaker. */
function countedGuesses({ outcome, role, won, rows, rules }: Played) {
  if (outcome === "broken") return rows.length;
  const setterGaveUp = won === (role === "breaker");
  return setterGaveUp ? 0 : rules.turns + 1;
}

function guessesIn(games: Played[]) {
  const total = (role: Role) => sum(games.filter((game) => game.role === role).map(countedGuesses));
  return { own: total("breaker"), theirs: total("setter") };
}

function verdictOn({ own, theirs }: { own: number; theirs: number }): Verdict {
  if (own === theirs) return "drawn";
  return own < theirs ? "won" : "lost";
}

/** Reads the result from the server's tally. */
function tallied(games: Played[]): Meeting {
  const last = games.find(({ tally }) => tally?.result);
  if (!last?.tally) return { games };
  const { role, tally, forfeited } = last;
  const decided = tally.result === role ? "won" : "lost";
  const guesses = { own: tally.guesses[role], theirs: tally.guesses[other(role)] };
  return {
    games,
    verdict: tally.result === "draw" ? "drawn" : decided,
    guesses: forfeited ? undefined : guesses,
  };
}

/** A match with no tally has the result that was stored. Its guesses are shown only if they bear that out. */
function storedMatch(games: Played[]): Meeting {
  const verdict = games.at(-1)?.match;
  const guesses = guessesIn(games);
  const wasPlayedOut = games.length % 2 === 0 && games.every(({ outcome }) => outcome !== "abandoned");
  return { games, verdict, guesses: wasPlayedOut && verdictOn(guesses) === verdict ? guesses : undefined };
}

function isRematchOf(earlier: Meeting, game: Played) {
  const [first] = earlier.games;
  return earlier.games.length === 1 && first.role !== game.role && game.ended - first.ended <= REMATCH_WITHIN;
}

/** Works out the meetings in games that have no tally. They are one person's, against one opponent, in order. */
function untallied(games: Played[]) {
  const meetings: Meeting[] = [];
  let run: Played[] = [];
  for (const game of games) {
    run.push(game);
    if (!game.match) continue; // Only a match's last game has its result.
    const earlier = meetings.at(-1);
    if (run.length > 1) meetings.push(storedMatch(run));
    else if (earlier && isRematchOf(earlier, game)) {
      earlier.games.push(game);
      earlier.guesses = guessesIn(earlier.games);
      earlier.verdict = verdictOn(earlier.guesses);
    } else meetings.push({ games: run });
    run = [];
  }
  return run.length ? [...meetings, { games: run }] : meetings;
}

function grouped<Item>(items: Item[], keyOf: (item: Item) => string) {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

export const lastGame = ({ games }: Meeting) => games[games.length - 1];

/** Returns the meetings, the latest first. */
export function meetingsIn(history: Played[]): Meeting[] {
  const alone = history.filter((game) => !isBetweenPeople(game));
  const withTally = history.filter((game) => isBetweenPeople(game) && game.tally);
  const withoutTally = history.filter((game) => isBetweenPeople(game) && !game.tally);
  // Two tabs of one browser can play each other, and then each has its own seat.
  const bySitting = ({ tally, seat }: Played) => `${tally?.match} ${seat}`;
  const byPair = ({ name, opponent, rules }: Played) => JSON.stringify([name, opponent, rulesKey(rules)]);
  return [
    ...alone.map((game) => ({ games: [game] })),
    ...grouped(withTally, bySitting).map(tallied),
    ...grouped(withoutTally, byPair).flatMap(untallied),
  ].sort((a, b) => lastGame(b).ended - lastGame(a).ended);
}

/** Says what one game between two people counted as. */
export function neededIn(game: Played) {
  const breaker = game.role === "breaker" ? "you" : isolated(game.opponent);
  if (game.outcome === "broken") return `${breaker} needed ${game.rows.length}`;
  if (countedGuesses(game) > 0) return `${breaker} did not break it`;
  const setter = game.role === "setter" ? "you" : isolated(game.opponent);
  return `${setter} ${game.outcome === "timeout" ? "hid no code in time" : "gave up"}`;
}

/** Words a meeting between two people, after its verdict if it has one. */
export function meetingText({ games, verdict, guesses }: Meeting) {
  const against = `against ${isolated(games[0].opponent)}`;
  if (guesses) return `${count(guesses.own, "guess")} to ${guesses.theirs} ${against}`;
  if (verdict) return against;
  return games.length === 1 ? `${against}: ${neededIn(games[0])}` : `${against}: not finished`;
}

/** Returns the record against each opponent, the one met last first. */
export function recordsIn(meetings: Meeting[]) {
  const decided = meetings.filter(({ verdict }) => verdict);
  return grouped(decided, ({ games }) => comparable(games[0].opponent)).map((theirs) => {
    const times = (wanted: Verdict) => theirs.filter(({ verdict }) => verdict === wanted).length;
    return {
      opponent: theirs[0].games[0].opponent,
      won: times("won"),
      lost: times("lost"),
      drawn: times("drawn"),
    };
  });
}
