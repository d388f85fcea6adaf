// Turns what the server says about a game or a race into what is on the screen, and what is kept of it.

import { needsSeat, other, unmarked, withRow } from "../model/game.js";
import { played } from "../model/history.js";
import { headline, ownGameText, placeText } from "../model/race.js";
import { resultInFull, tooLateText } from "../model/results.js";
import { absenceText, offerText, rowText, spelled, statusText } from "../model/words.js";
import { deadline, newTable, state, table, update } from "../state.js";
import { fetchDebrief, findPar } from "./coach.js";
import * as saved from "./saved.js";
import { fetchShare } from "./share.js";

/**
 * @import {Game, Marked, Move, Race} from "../model/protocol.js"
 * @import {Table} from "../state.js"
 * @import {Seat} from "./saved.js"
 */

const SETTLING = 900;
const QUESTIONS_OF_THE_MOMENT = ["stop", "restart", "debrief"]; // a new phase makes them mean something else
let settled = 0;

/** Keys and taps that were meant for the game must not dismiss its result. */
export function letResultSettle() {
  clearTimeout(settled);
  settled = setTimeout(() => update({ settling: false }), SETTLING);
  update({ settling: true });
}

/** @param {Seat} seat */
export function keepSeat(seat) {
  const game = table()?.game;
  if (game?.challenge)
    seat = { ...seat, challenge: game.challenge, out: game.match.over ? "finished" : undefined };
  saved.saveOwnPlace(seat);
  const kept = game && !needsSeat(game) && !game.challenge ? saved.forgetSeat(seat) : saved.saveSeat(seat);
  update({ place: seat, forgetful: !kept });
}

export function keepProgress() {
  const [{ place }, shown] = [state, table()];
  if (!shown || !saved.isSeat(place)) return;
  const { game, rules, rules_name, rows, players, role, match } = shown.game;
  const progress = {
    game,
    rules,
    preset: rules_name,
    number: match.number,
    guesses: rows.length,
    row: role === "breaker" ? shown.draft.slots : undefined,
    ends: shown.game.phase === "over" ? undefined : shown.deadlines.clock,
    opponent: players[other(role)].name,
    pencil: shown.pencil,
    hinted: shown.hinted,
    advice: shown.advice,
  };
  const unsent = state.unanswered.filter(({ type }) => type === "guess" || type === "resign");
  keepSeat({ ...place, seen: Date.now(), progress, unsent });
}

/** @param {Marked} marked @param {Move[]} unanswered */
export function showMarks(marked, unanswered) {
  const shown = table();
  const game = shown && withRow(shown.game, marked);
  if (!game || game === shown.game) return update({ unanswered });
  // In a race the clock is the round's, which a guess does not restart.
  showGame(
    game,
    unanswered,
    game.race ? shown.deadlines : { ...shown.deadlines, clock: deadline(game.clock) },
  );
}

/** @param {Game} game @param {Move[]} unanswered */
export function showGame(game, unanswered, deadlines = deadlinesOf(game)) {
  const { place } = state;
  const before = table();
  const same = before?.game.game === game.game;
  const progress = saved.isSeat(place) && place.progress?.game === game.game ? place.progress : undefined;
  const shown = same ? before : newTable(game, progress);
  const newPhase = !same || before.game.phase !== game.phase;
  const ended = newPhase && game.phase === "over";
  const matchEnded = same && game.match.over && !before.game.match.over;
  // A phone is easy to keep to oneself, and hard to use blind.
  const revealed = newPhase
    ? game.phase === "setting" && matchMedia("(pointer: coarse)").matches
    : shown.revealed;
  const asking = state.sheet === "resign" || state.sheet === "leave";
  const moot = (asking && (!same || ended || matchEnded)) || (state.sheet === "review" && !same);
  const news = !same || describe(before.game) !== describe(game);
  const answered = unanswered.length < state.unanswered.length && !shown.draft.doubt && !shown.draft.warned;
  const late = unmarked(state.unanswered).find(
    (guess) => guess.game !== game.game || (game.phase === "over" && game.rows.length < guess.turn),
  );
  const cleared = newPhase || answered ? "" : state.trouble;
  update({
    screen: { ...shown, name: "game", game, deadlines, revealed },
    sheet: moot ? null : state.sheet,
    trouble: late && game.outcome !== "broken" ? tooLateText(late.code, game.outcome) : cleared,
    announcement: news ? describe(game) : state.announcement,
    unanswered,
  });
  if (ended) letResultSettle();
  if (ended && !game.race) findPar(game);
  // A race's game is kept only once its secret is shown.
  const finished = game.race ? game.secret && !(same && before.game.secret) : ended || matchEnded;
  if (saved.isSeat(place) && finished) {
    // A game that ended while its player was away takes its place from when they last saw it.
    const when = before ? Date.now() : (place.seen ?? Date.now());
    update({ history: saved.saveGame(played(game, place, when)) });
  }
  keepProgress();
}

/** @param {Race} race @param {Move[]} unanswered */
export function showRace(race, unanswered) {
  const { race: before, place, screen, sheet } = state;
  if (!saved.isSeat(place)) return;
  const game = table()?.game;
  // A game that is not this round's is put away. One that is dealt but not here yet is the next message.
  const atTable =
    (game?.race === race.race && game.match.number === race.round) || race.you?.status === "guessing";
  const moved = before?.race !== race.race || before.round !== race.round || before.phase !== race.phase;
  const moot =
    (moved && (race.phase === "racing" || (sheet && QUESTIONS_OF_THE_MOMENT.includes(sheet)))) ||
    (!race.hosting && sheet === "terms");
  update({
    race,
    unanswered,
    roundEnds: deadline(race.seconds_left),
    screen: atTable ? screen : { name: "race" },
    sheet: moot ? null : sheet,
  });
  if (race.players && !before?.players) update({ trouble: "" }); // which said that nobody had entered
  if (!moved) return;
  update({
    inviting: false,
    debrief: null,
    trouble: race.phase === "racing" ? "" : state.trouble,
    announcement: raceNews(race),
  });
  keepSeat({
    ...place,
    seen: Date.now(),
    name: race.you?.name,
    terms: race.phase === "racing" ? undefined : place.terms,
    race: { phase: race.phase, round: race.round, rounds: race.rounds },
  });
  if (before?.phase === "racing" || (race.you && race.phase !== "racing")) letResultSettle();
  if (race.secret && (race.hosting || !race.you)) fetchDebrief(race);
  if (!before) fetchShare({ race: place.request.room ?? "" });
}

/**
 * Returns what a screen reader says of a new phase, which includes the game that it may have just ended.
 * @param {Race} race
 */
function raceNews(race) {
  const game = table()?.game;
  const secret = race.secret && `The secret was ${spelled(race.secret)}.`;
  const title = headline(race).replace(/!?$/, ".");
  return [game?.phase === "over" && describe(game), title, secret, placeText(race)].filter(Boolean).join(" ");
}

/** @param {Game} game @returns {Table["deadlines"]} */
function deadlinesOf({ seconds_left, players }) {
  return {
    clock: deadline(seconds_left),
    setter: deadline(players.setter.grace_left),
    breaker: deadline(players.breaker.grace_left),
  };
}

/**
 * Tells a screen reader what has changed.
 * @param {Game} game
 */
function describe(game) {
  const { rows } = game;
  const parts = [rows.length && rowText(rows[rows.length - 1], rows.length)];
  if (game.phase !== "over") parts.push(`${statusText(game)}.`);
  else if (game.race) parts.push(ownGameText(game));
  else parts.push(resultInFull(game), offerText(game));
  return [...parts, absenceText(game)].filter(Boolean).join(" ");
}
