// Draws the list of past games. Each entry opens onto its boards and their reviews.

import { visit } from "../flows/challenge";
import { dayText, hiddenSecretText } from "../model/challenge";
import type { Played } from "../model/history";
import { isBetweenPeople, lastGame, type Meeting, meetingText, neededIn } from "../model/past";
import { count, isolated, joined, noWrap, roomText, rulesName, sentence } from "../model/words";
import { button } from "./controls";
import { type Child, h } from "./dom";
import { folded } from "./frame";
import { reviewButton } from "./onward";
import { stillBoard } from "./still";

const LISTED = 30;
const SHOWN = 3;

export const WHEN = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

const VERDICTS = {
  won: { word: "Won", class: "good" },
  lost: { word: "Lost", class: "bad" },
  drawn: { word: "Drew", class: "" },
};

function pastBoard(played: Played) {
  const { secret, challenge, secretAt } = played;
  return h(
    "div",
    { class: "past stack" },
    isBetweenPeople(played) && h("p", { class: "soft centred" }, sentence(neededIn(played))),
    secret || challenge ? stillBoard(played) : "No secret was set.",
    challenge && !secret && h("p", { class: "soft centred" }, hiddenSecretText(secretAt, Date.now())),
    reviewButton(played, { name: "stats" }),
    challenge && button({ onclick: () => visit({ challenge }) }, "Its standings"),
  );
}

function summaryLine(verdict: Child, text: string, played: Played, length: string) {
  const detail = joined(
    [length, rulesName(played.rules, played.preset), noWrap(WHEN.format(played.ended))],
    " · ",
  );
  return h("summary", {}, verdict, h("span", {}, text, h("small", {}, detail)));
}

function meetingSummary(meeting: Meeting) {
  const verdict = meeting.verdict ? VERDICTS[meeting.verdict] : { word: "Played", class: "" };
  const length = meeting.games.length > 2 ? count(meeting.games.length, "game") : "";
  return summaryLine(
    h("b", { class: verdict.class }, verdict.word),
    meetingText(meeting),
    lastGame(meeting),
    length,
  );
}

function occasionOf({ race, challenge, date, room, opponent }: Played) {
  if (race) return "in a race";
  if (date) return `the code of ${dayText(date)}${roomText(room)}`;
  return `${challenge ? "a challenge from" : "against"} ${isolated(opponent)}`;
}

function gameSummary(played: Played) {
  const verdict = VERDICTS[played.won ? "won" : "lost"];
  const raceWord = played.won ? "Broke" : "Out";
  const word = h("b", { class: verdict.class }, played.race ? raceWord : verdict.word);
  return summaryLine(word, occasionOf(played), played, count(played.rows.length, "guess"));
}

function entry(meeting: Meeting) {
  const [first] = meeting.games;
  const summary = isBetweenPeople(first) ? meetingSummary(meeting) : gameSummary(first);
  return h("details", { key: `${first.game} ${first.role}` }, summary, ...meeting.games.map(pastBoard));
}

export function pastGames(meetings: Meeting[]) {
  return h("div", { id: "past" }, ...folded(meetings.slice(0, LISTED).map(entry), SHOWN, "Earlier games"));
}
