// Turns what the server says about a race into what is on the screen, and what is kept of it.

import { describeGames } from "../model/announcements";
import type { Move, Race } from "../model/protocol";
import { headline, lastResult, placeText } from "../model/race";
import { joined, spelled } from "../model/words";
import { currentTable, deadline, type Sheet, state, update } from "../state";
import { isSeat, type Seat } from "../storage/seats";
import { debriefKey, fetchDebrief } from "./debrief";
import { keepSeat } from "./keeping";
import { fetchShare } from "./share";
import { guardResult } from "./table";

// A new phase makes these mean something else.
const SHEETS_OF_ONE_PHASE = ["stop", "restart", "debrief"];

/** A game that is not this round's is put away. One that is dealt but not here yet is the next message. */
function isAtTable(race: Race) {
  const game = currentTable()?.game;
  const isThisRound = game?.race === race.race && game.match.number === race.round;
  return isThisRound || race.you?.status === "guessing";
}

function isOutdated(sheet: Sheet, race: Race, newPhase: boolean) {
  if (sheet.name === "terms" && !race.hosting) return true;
  return newPhase && (race.phase === "racing" || SHEETS_OF_ONE_PHASE.includes(sheet.name));
}

export function showRace(race: Race, unanswered: Move[]) {
  const { race: before, place, screen, sheet } = state;
  if (!isSeat(place)) return;
  const newPhase = before?.race !== race.race || before.round !== race.round || before.phase !== race.phase;
  update({
    race,
    unanswered,
    roundEnds: deadline(race.seconds_left),
    screen: isAtTable(race) ? screen : { name: "race" },
    sheet: sheet && isOutdated(sheet, race, newPhase) ? null : sheet,
  });
  if (race.players && !before?.players) update({ trouble: "" }); // which said that nobody had entered
  if (newPhase) beginPhase(race, place, before);
  if (newPhase || debriefKey(race) !== debriefKey(before)) fetchDebrief(race);
}

function beginPhase(race: Race, seat: Seat, before: Race | null) {
  const racing = race.phase === "racing";
  update({
    showingQrCode: false,
    debrief: null,
    trouble: racing ? "" : state.trouble,
    announcement: describeRace(race),
  });
  keepSeat({
    ...seat,
    seen: Date.now(),
    name: race.you?.name,
    result: lastResult(race),
    terms: racing ? undefined : seat.terms,
    race: { phase: race.phase, round: race.round, rounds: race.rounds },
  });
  if (before?.phase === "racing" || (race.you && !racing)) guardResult();
  if (!before) fetchShare({ race: seat.request.room ?? "" });
}

/** Returns what a screen reader says of a new phase, which includes the game that it may have just ended. */
function describeRace(race: Race) {
  const game = currentTable()?.game;
  return joined([
    game?.phase === "over" && describeGames({ game }),
    headline(race).replace(/!?$/, "."),
    race.secret && `The secret was ${spelled(race.secret)}.`,
    placeText(race),
  ]);
}
