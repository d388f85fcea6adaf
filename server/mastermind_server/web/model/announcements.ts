// Words a game in play for a screen reader.

import type { Game } from "./protocol";
import { ownGameText } from "./race";
import { resultInFull } from "./results";
import { countedText, neededText } from "./tally";
import type { Games } from "./twins";
import { absenceText, joined, nameOf, offerText, rowText, statusText } from "./words";

/** Returns the sentences that describe the games as they stand. A rival's rows are not among them. */
function sentencesOf(games: Games) {
  const { game, twin } = games;
  const lastRow = game.rows.at(-1);
  const sentences: (string | false | undefined)[] = [lastRow && rowText(lastRow, game.rows.length)];
  if (game.phase !== "over") {
    sentences.push(twin?.phase === "over" && countedText(twin), `${statusText(game)}.`, neededText(game));
  } else if (twin && twin.phase !== "over") sentences.push(countedText(game), neededText(twin));
  else if (game.race) sentences.push(ownGameText(game));
  else sentences.push(resultInFull(games), offerText(game));
  return [...sentences, absenceText(game)].filter(Boolean);
}

export const describeGames = (games: Games) => joined(sentencesOf(games));

/** Returns only what has not been said of these games before, so that one's own marks are not repeated. */
export function newsOf(games: Games, before: Games | undefined) {
  // A game's end comes straight after its last marks, and would replace them before they were heard.
  const isSamePhase = before?.game.phase === games.game.phase;
  const said = isSamePhase ? sentencesOf(before) : [];
  const sentences = sentencesOf(games);
  const fresh = sentences.filter((sentence) => !said.includes(sentence));
  const someoneIsBack = fresh.length === 0 && sentences.length < said.length;
  return joined(someoneIsBack ? sentences : fresh);
}

/** Words the latest row of the game beside one's own, briefly. */
export function rivalRowText(game: Game) {
  const row = game.rows.at(-1);
  if (!row || game.phase === "over") return "";
  return `${nameOf(game, "breaker")}’s guess ${game.rows.length}: ${row.exact} right, ${row.misplaced} misplaced.`;
}
