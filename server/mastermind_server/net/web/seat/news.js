// What the server says about a game becomes the table on the screen, and what is kept of it.

import { needsSeat, other } from "../model/game.js";
import { played } from "../model/history.js";
import { resultInFull } from "../model/results.js";
import { absenceText, offerText, rowText, statusText } from "../model/words.js";
import { newTable, state, table, update, updateTable } from "../state.js";
import { fetchPar } from "./coach.js";
import * as saved from "./saved.js";

/**
 * @import {Game, Marked, Move} from "../model/protocol.js"
 * @import {Table} from "../state.js"
 * @import {Seat} from "./saved.js"
 */

const SETTLING = 900;
let settled = 0;

/** Keys and taps that were meant for the game must not dismiss its result. */
export function letResultSettle() {
  clearTimeout(settled);
  settled = setTimeout(() => updateTable({ settling: false }), SETTLING);
  updateTable({ settling: true });
}

/** @param {Seat} seat */
export function keepSeat(seat) {
  const game = table()?.game;
  saved.saveOwnPlace(seat);
  const kept = game && !needsSeat(game) ? saved.forgetSeat(seat) : saved.saveSeat(seat);
  update({ place: seat, forgetful: !kept });
}

export function keepProgress() {
  const [{ place }, shown] = [state, table()];
  if (!shown || !saved.isSeat(place)) return;
  const { game, rules, rows, players, role } = shown.game;
  const progress = {
    game,
    rules,
    guesses: rows.length,
    opponent: players[other(role)].name,
    pencil: shown.pencil,
  };
  keepSeat({ ...place, seen: Date.now(), progress });
}

/** @param {Marked} marked @param {Move[]} unanswered */
export function showMarks({ game: id, turn, code, exact, misplaced }, unanswered) {
  const shown = table();
  if (id !== shown?.game.game || turn !== shown.game.rows.length + 1) return update({ unanswered });
  const { game, deadlines } = shown;
  const rows = [...game.rows, { code, exact, misplaced }];
  showGame({ ...game, rows }, unanswered, { ...deadlines, clock: deadline(game.clock) });
}

/** @param {Game} game @param {Move[]} unanswered */
export function showGame(game, unanswered, deadlines = deadlinesOf(game)) {
  const { place } = state;
  const before = table();
  const same = before?.game.game === game.game;
  const progress = saved.isSeat(place) && place.progress?.game === game.game ? place.progress : undefined;
  const shown = same ? before : newTable(game, progress?.pencil);
  const newPhase = !same || before.game.phase !== game.phase;
  const ended = newPhase && game.phase === "over";
  const matchEnded = same && game.match.over && !before.game.match.over;
  // A phone is easy to keep to oneself, and hard to use blind.
  const revealed = newPhase
    ? game.phase === "setting" && matchMedia("(pointer: coarse)").matches
    : shown.revealed;
  const moot = (state.sheet === "resign" || state.sheet === "leave") && (!same || ended || matchEnded);
  const news = !same || describe(before.game) !== describe(game);
  update({
    screen: { ...shown, name: "game", game, deadlines, revealed, settling: shown.settling || ended },
    sheet: moot ? null : state.sheet,
    trouble:
      newPhase || (unanswered.length < state.unanswered.length && !shown.draft.doubt && !shown.draft.warned)
        ? ""
        : state.trouble,
    announcement: news ? describe(game) : state.announcement,
    unanswered,
  });
  if (ended) letResultSettle();
  // Asked at the start, par is ready for the result.
  if (newPhase && !shown.par) fetchPar(game.rules);
  if (saved.isSeat(place) && (ended || matchEnded)) {
    // A game that ended while its player was away takes its place from when they last saw it.
    const when = before ? Date.now() : (place.seen ?? Date.now());
    update({ history: saved.saveGame(played(game, place.request, when)) });
  }
  keepProgress();
}

/** @param {number | undefined} seconds */
const deadline = (seconds) => (seconds === undefined ? undefined : Date.now() + seconds * 1000);

/** @param {Game} game @returns {Table["deadlines"]} */
function deadlinesOf({ seconds_left, players }) {
  return {
    clock: deadline(seconds_left),
    setter: deadline(players.setter.grace_left),
    breaker: deadline(players.breaker.grace_left),
  };
}

/**
 * For a screen reader.
 * @param {Game} game
 */
function describe(game) {
  const { rows } = game;
  const parts = [rows.length && rowText(rows[rows.length - 1], rows.length)];
  if (game.phase !== "over") parts.push(`${statusText(game)}.`);
  else parts.push(resultInFull(game), offerText(game));
  return [...parts, absenceText(game)].filter(Boolean).join(" ");
}
