// Draws the words beside a game in play: whose move it is, and the one line that matters most.

import { dayText } from "../model/challenge";
import { isDrafting, mover, ROLES, unmarked } from "../model/game";
import type { Game, Role } from "../model/protocol";
import { countedText, neededText, recordText, roundsText } from "../model/tally";
import { eachGame, type Games, isLookingOn } from "../model/twins";
import { joined, NOT_SAVING, nameOf, statusText } from "../model/words";
import { teaching } from "../net/teaching";
import { absence, type State, secondsTo, type Table } from "../state";
import { classes, h } from "./dom";
import { clock, heading, trouble } from "./frame";
import { legend } from "./pegs";
import { verb } from "./tray";

function playerCard(game: Game, role: Role) {
  const task = role === "setter" ? "setting" : "breaking";
  const guesses = game.tally?.guesses[role];
  return h(
    "div",
    { class: classes("player", role === mover(game) && "moving") },
    h("b", {}, nameOf(game, role)),
    h("small", {}, game.players[role].connected ? task : "away"),
    Boolean(guesses) &&
      h("span", { class: "score" }, `${guesses}`, h("small", {}, guesses === 1 ? "guess" : "guesses")),
  );
}

export const playerCards = (game: Game) =>
  h("div", { id: "players" }, ...ROLES.map((role) => playerCard(game, role)));

function headingText({ game, twin }: Games) {
  if (!twin) return statusText(game);
  if (game.phase === "over") return countedText(game);
  if (game.role !== "spectator") return statusText(game);
  if (twin.phase === "over") return countedText(twin);
  return game.phase === "setting" ? "They are hiding their codes…" : "Fewer guesses win";
}

export function gameStatus(state: State, table: Table) {
  const { game, deadlines } = table;
  return h(
    "div",
    { id: "status" },
    h(
      "div",
      { class: "headline" },
      heading(headingText(table)),
      game.date && h("small", {}, dayText(game.date)),
      !isLookingOn(table) && clock(secondsTo(state, deadlines.clock)),
    ),
    trouble(state),
    !state.trouble && note(state, table),
  );
}

function firstRowText({ game, twin, draft }: Table) {
  if (!draft.slots.includes("")) return `Now press ${verb(game)}.`;
  if (twin && game.role === "setter")
    // By a rematch they know what to do, and would rather see how they stand.
    return recordText(game) ?? `Tap ${game.rules.pegs} colours for ${nameOf(game, "breaker")} to break.`;
  return `Tap ${game.rules.pegs} colours. ${game.rules.repeats ? "They may repeat." : "No repeats."}`;
}

/** Returns the one line that matters most now. */
function note(state: State, table: Table) {
  const { game, twin } = table;
  const say = (text: string, kind = "soft") => h("p", { id: "note", class: kind }, text);
  const away = absence(state, table);
  // A rival's board shows that they broke the code, but not what any other ending counts as.
  const failure = game.role === "breaker" && twin?.outcome && twin.outcome !== "broken" && countedText(twin);
  const needed = joined([failure, ...eachGame(table).map(neededText)]);
  const [waiting] = unmarked(state.unanswered);
  if (state.unanswered.some(({ type }) => type === "resign")) return say("Resigning…");
  if (waiting && state.offline) return say(`${waiting.code} is waiting for the server.`, "bad");
  // A rival who has finished may go, and that changes nothing for the one who plays on.
  if (away && !(twin?.phase === "over" && game.role === "breaker")) return say(away, "bad");
  if (game.settled) return say("This code has closed, so it earns no points.", "bad");
  if (table.hint) return teaching()?.reason(table.hint, game.rules, game.rows, { id: "note" });
  if (table.pencilling) return say("Tap a peg to hold it, or a colour to cross it out.");
  if (needed) return say(needed, "needed");
  const earlierRounds = roundsText(game);
  if (earlierRounds) return say(earlierRounds);
  if (isDrafting(game, state.unanswered) && game.rows.length === 0) return say(firstRowText(table));
  if (game.phase === "setting")
    return say(
      twin ? "You both start when both codes are hidden." : "The game starts when the secret is set.",
    );
  if (state.savingFails) return say(NOT_SAVING, "bad");
  return legend("right place", "wrong place", { id: "note" });
}
