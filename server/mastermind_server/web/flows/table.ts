// Turns what the server says about a game into what is on the screen.

import { filled, NO_PENCIL } from "../model/draft";
import { unmarked, withRow } from "../model/game";
import { played } from "../model/history";
import type { Game, Guess, Marked, Move } from "../model/protocol";
import { ownGameText } from "../model/race";
import { resultInFull, tooLateText } from "../model/results";
import { absenceText, joined, offerText, rowText, statusText } from "../model/words";
import { askCoach, canCoach, coachQuery } from "../net/coach";
import { currentTable, deadline, type Sheet, state, type Table, update, updateTable } from "../state";
import { saveGame } from "../storage/games";
import { isSeat } from "../storage/seats";
import { keepProgress } from "./keeping";
import { collectSecrets } from "./secrets";

const FRESH_FOR = 900;

let freshTimer = 0;

/** Keys and taps that were meant for the game must not dismiss its result. */
export function guardResult() {
  clearTimeout(freshTimer);
  freshTimer = setTimeout(() => update({ resultIsFresh: false }), FRESH_FOR);
  update({ resultIsFresh: true });
}

/** A phone is easy to keep to oneself and hard to use blind, so there a secret is chosen in view. */
const isChosenInView = (game: Game) => game.phase === "setting" && matchMedia("(pointer: coarse)").matches;

/** Sets out a game, with whatever this seat has saved of it. */
export function newTable(game: Game): Table {
  const { place } = state;
  const saved = isSeat(place) && place.progress?.game === game.game ? place.progress : undefined;
  const pencil = saved?.pencil ?? NO_PENCIL;
  const halfFilledRow = saved?.guesses === game.rows.length ? saved.row : undefined;
  return {
    game,
    deadlines: {},
    draft: filled(game.rules.pegs, halfFilledRow ?? pencil.held),
    pencil,
    pencilling: false,
    revealed: isChosenInView(game),
    hinted: saved?.hinted,
    advice: saved?.advice,
  };
}

function deadlinesOf({ seconds_left, players }: Game): Table["deadlines"] {
  return {
    clock: deadline(seconds_left),
    setter: deadline(players.setter.grace_left),
    breaker: deadline(players.breaker.grace_left),
  };
}

export function showMarks(marked: Marked, unanswered: Move[]) {
  const table = currentTable();
  const game = table && withRow(table.game, marked);
  if (!game || game === table.game) return update({ unanswered });
  // In a race the clock is the round's, which a guess does not restart.
  const clock = game.race ? table.deadlines.clock : deadline(game.clock);
  showGame(game, unanswered, { ...table.deadlines, clock });
}

/** Says what is new in a game, against the same game as it was last shown. */
function changesIn(game: Game, before: Game | undefined) {
  const newPhase = before?.phase !== game.phase;
  return {
    newGame: !before,
    newPhase,
    ended: newPhase && game.phase === "over",
    matchEnded: game.match.over && before?.match.over === false,
    secretShown: Boolean(game.secret) && !before?.secret,
  };
}

type Changes = ReturnType<typeof changesIn>;

export function showGame(game: Game, unanswered: Move[], deadlines = deadlinesOf(game)) {
  const shown = currentTable();
  const before = shown?.game.game === game.game ? shown : undefined;
  const changes = changesIn(game, before?.game);
  const table = { ...(before ?? newTable(game)), game, deadlines };
  if (changes.newPhase) table.revealed = isChosenInView(game);

  const isNews = !before || describeGame(before.game) !== describeGame(game);
  update({
    screen: { ...table, name: "game" },
    sheet: isOutdated(state.sheet, changes) ? null : state.sheet,
    trouble: troubleAfter(table, changes, unanswered),
    announcement: isNews ? describeGame(game) : state.announcement,
    unanswered,
  });
  if (changes.ended) guardResult();
  if (changes.ended && !game.race) findPar(game);
  const isRevealed = game.phase === "over" && changes.secretShown;
  // A race's game is kept only once its secret is shown.
  const isFinished = game.race ? isRevealed : changes.ended || changes.matchEnded || isRevealed;
  if (isFinished) record(game, shown !== null);
  if (changes.ended && game.challenge && !game.secret) collectSecrets();
  keepProgress();
}

/** A question ends with the game that it asks about, and a review when the next game begins. */
function isOutdated(sheet: Sheet | null, { newGame, ended, matchEnded }: Changes) {
  if (sheet?.name === "resign" || sheet?.name === "leave") return newGame || ended || matchEnded;
  return newGame && (sheet?.name === "review" || sheet?.name === "retry");
}

/** Explains a guess that came too late. Otherwise a complaint stays until the game has moved past it. */
function troubleAfter({ game, draft }: Table, { newPhase }: Changes, unanswered: Move[]) {
  const missedGame = (guess: Guess) =>
    guess.game !== game.game || (game.phase === "over" && game.rows.length < guess.turn);
  const late = unmarked(state.unanswered).find(missedGame);
  if (late && game.outcome !== "broken") return tooLateText(late.code, game.outcome);
  const moveAnswered = unanswered.length < state.unanswered.length;
  const isAboutNextRow = draft.doubt || draft.warned;
  return newPhase || (moveAnswered && !isAboutNextRow) ? "" : state.trouble;
}

/** A game that ended while its player was away takes its place from when they last saw it. */
function record(game: Game, wasPresent: boolean) {
  const { place } = state;
  if (!isSeat(place)) return;
  const ended = wasPresent ? Date.now() : (place.seen ?? Date.now());
  update({ history: saveGame(played(game, place, ended)) });
}

/** A result does without par if the coach is needed for it, and is off, busy or out of reach. */
async function findPar({ game, rules, par, par_proven }: Game) {
  if (par) return updateTable({ par: { par, par_proven } });
  if (!canCoach(rules)) return;
  const answer = await askCoach("review", coachQuery(rules, []));
  if (typeof answer !== "string" && currentTable()?.game.game === game) updateTable({ par: answer });
}

/** Returns what a screen reader says of a game. */
export function describeGame(game: Game) {
  const lastRow = game.rows.at(-1);
  const parts = [lastRow && rowText(lastRow, game.rows.length)];
  if (game.phase !== "over") parts.push(`${statusText(game)}.`);
  else if (game.race) parts.push(ownGameText(game));
  else parts.push(resultInFull(game), offerText(game));
  return joined([...parts, absenceText(game)]);
}
