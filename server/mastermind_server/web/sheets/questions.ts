// Asks before anything that cannot be undone.

import { give, startAfresh, startRound } from "../flows/host";
import { resign } from "../flows/moves";
import { goHome } from "../flows/navigation";
import { leave } from "../flows/seating";
import type { Game, Line, Race } from "../model/protocol";
import { nextRound } from "../model/race";
import { count, joined, nameOf } from "../model/words";
import { button } from "../parts/controls";
import { type Attributes, type Child, h } from "../parts/dom";
import { closeSheet, isSolo, type State, type Table } from "../state";

const yes = (verb: string, onclick: () => void) => button({ id: "yes", class: "danger", onclick }, verb);

/** Draws a way out that keeps the seat. */
const keep = (verb: string) => button({ class: "primary", onclick: () => goHome() }, verb);

/** Lays out a question. The first button has the focus, and is the safe one. */
function question(title: string, text: string, ...buttons: Child[]) {
  return [
    h("h2", { id: "sheet-title" }, title),
    h("p", { class: "soft" }, text),
    h("div", { class: "answers" }, button({ onclick: closeSheet }, "Not now"), ...buttons),
  ];
}

function costOfResigning(game: Game) {
  if (game.challenge) return "You get no points, and no second try.";
  if (!game.tally) return "It counts as lost.";
  if (game.role === "breaker") return `It counts as ${count(game.rules.turns + 1, "guess")} for you.`;
  const wiped = game.rows.length > 0 ? `, in place of the ${game.rows.length} so far` : "";
  return `It counts as no guesses at all for ${nameOf(game, "breaker")}${wiped}.`;
}

export function resignQuestion({ game }: Table) {
  const confirm = yes("Resign", () => resign(game));
  if (game.race) return question("Give up this round?", "You stay in the race for the next.", confirm);
  return question("Resign this game?", costOfResigning(game), confirm);
}

export function leaveGameQuestion(state: State, { game, twin }: Table) {
  const hasPlayedLast = twin && game.phase === "over" && game.tally?.played === game.match.games - 1;
  if (hasPlayedLast) {
    const effect = `${nameOf(twin, "breaker")} has not finished. Leaving forfeits the match, but stepping away keeps your result.`;
    return question("Leave this match?", effect, keep("Step away"), yes("Leave", leave));
  }
  const canWait = isSolo(state) && !game.clock;
  if (!canWait) return question("Leave this match?", "Leaving forfeits it.", yes("Leave", leave));
  return question(
    "Leave this game?",
    "The computer will wait for you.",
    keep("Keep for later"),
    yes("Give up", leave),
  );
}

export function leaveRaceQuestion({ hosting, you }: Race) {
  const effects = joined([
    you?.status === "guessing" && "If you leave, you get nothing for this round.",
    Boolean(you?.points) && "Your points stay in the standings.",
    hosting && "If you leave, someone else becomes the host for good.",
    "Stepping away keeps your place.",
  ]);
  return question("Leave this race?", effects, keep("Step away"), yes("Leave", leave));
}

export function stopQuestion({ race, round }: Race) {
  const confirm = yes("End it", () => give({ type: "stop", race, round }));
  return question("End this round now?", "Those who are still guessing get no points.", confirm);
}

export function finishQuestion({ race, round, phase }: Race) {
  const effect =
    phase === "racing"
      ? "This round ends at once, and the podium is shown. Those who are still guessing get no points."
      : `Round ${round} becomes the last, and the podium is shown.`;
  const confirm = yes("Finish it", () => give({ type: "stop", race, round, last: true }));
  return question("Finish the race now?", effect, confirm);
}

export function restartQuestion(race: Race) {
  const choice = (title: string, detail: string, attributes: Attributes) =>
    button(attributes, title, h("small", {}, detail));
  const dismiss = () => give({ type: "dismiss", race: race.race });
  return question(
    `Start ${nextRound(race)}?`,
    "The podium goes, and everyone starts from no points.",
    choice("Same people again", "starts now, with everyone who is here", {
      id: "yes",
      onclick: () => startRound(race),
    }),
    race.opener &&
      choice("Next class", "sends these players away, and shows the QR code", {
        id: "dismiss",
        onclick: dismiss,
      }),
  );
}

export function afreshQuestion({ hosting }: Race) {
  const handOver = hosting ? ", and someone else becomes its host for good" : "";
  const effect = `This screen leaves the race that it shows${handOver}. Everyone scans the new code.`;
  return question("Open a new race, with a new link?", effect, yes("Open it", startAfresh));
}

export function removeQuestion({ race }: Race, { name, entrant }: Line) {
  const effect = "They lose their place and their points. To keep them from joining again, lock the race.";
  const confirm = yes("Remove", () => give({ type: "remove", race, entrant }));
  return question(`Remove ${name}?`, effect, confirm);
}
