// Turns what the server says about a game into what is on the screen.

import { newsOf } from "../model/announcements";
import { filled, NO_PENCIL } from "../model/draft";
import { unmarked, withRow } from "../model/game";
import type { Game, Guess, Marked, Move } from "../model/protocol";
import { tooLateText } from "../model/results";
import { allOver, type Games } from "../model/twins";
import { currentTable, deadline, type Sheet, state, type Table, update } from "../state";
import { isSeat } from "../storage/seats";
import { fetchFigures } from "./figures";
import { keepProgress, recordGames } from "./keeping";
import { followName } from "./names";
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

function deadlinesOf({ game, twin }: Games): Table["deadlines"] {
  return {
    clock: deadline(game.seconds_left),
    twinClock: deadline(twin?.seconds_left),
    setter: deadline(game.players.setter.grace_left),
    breaker: deadline(game.players.breaker.grace_left),
  };
}

export function showMarks(marked: Marked, unanswered: Move[]) {
  const table = currentTable();
  if (!table) return update({ unanswered });
  const game = withRow(table.game, marked);
  const twin = table.twin && withRow(table.twin, marked);
  const deadlines = { ...table.deadlines };
  // In a race the clock is the round's, which a guess does not restart.
  if (game !== table.game && !game.race) deadlines.clock = deadline(game.clock);
  if (twin !== table.twin) deadlines.twinClock = deadline(twin?.clock);
  showGames({ game, twin }, unanswered, deadlines);
}

/** Says what is new in some games, against the same games as they were last shown. */
function changesIn(games: Games, before: Games | undefined) {
  const { game } = games;
  const newPhase = before?.game.phase !== game.phase;
  return {
    newGame: !before,
    newPhase,
    ended: newPhase && game.phase === "over",
    allEnded: allOver(games) && !(before && allOver(before)),
    matchEnded: game.match.over && before?.game.match.over === false,
    secretShown: game.phase === "over" && Boolean(game.secret) && !before?.game.secret,
  };
}

type Changes = ReturnType<typeof changesIn>;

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

export function showGames(
  { game, twin }: Games,
  unanswered: Move[],
  deadlines = deadlinesOf({ game, twin }),
) {
  const shown = currentTable();
  const before = shown?.game.game === game.game ? shown : undefined;
  const table = { ...(before ?? newTable(game)), game, twin, deadlines };
  const changes = changesIn(table, before);
  if (changes.newPhase) table.revealed = isChosenInView(game);

  update({
    screen: { ...table, name: "game" },
    sheet: isOutdated(state.sheet, changes) ? null : state.sheet,
    trouble: troubleAfter(table, changes, unanswered),
    announcement: newsOf(table, before) || state.announcement,
    unanswered,
  });
  const { name } = game.players.breaker;
  if (name !== before?.game.players.breaker.name) followNameOfTry(name);
  if (changes.ended || changes.allEnded) guardResult();
  if (changes.allEnded && !game.race) fetchFigures(table);
  // A race's game is kept only once its secret is shown.
  const isFinished = changes.ended || changes.allEnded || changes.matchEnded;
  if (changes.secretShown || (isFinished && !game.race)) record(table, shown !== null);
  if (changes.ended && game.challenge && !game.secret) collectSecrets();
  keepProgress();
}

function followNameOfTry(name: string) {
  const { place } = state;
  if (!isSeat(place) || place.request.type !== "attempt") return;
  update({ place: { ...place, request: followName(place.request, name) } });
}

/** A game that ended while its player was away takes its place from when they last saw it. */
function record(games: Games, wasPresent: boolean) {
  const { place } = state;
  if (isSeat(place)) recordGames(games, place, wasPresent ? Date.now() : (place.seen ?? Date.now()));
}
