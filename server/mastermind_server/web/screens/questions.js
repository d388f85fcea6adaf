// Asks before anything that cannot be undone.

import { nextRound } from "../model/race.js";
import { give, startAfresh, startRound } from "../seat/host.js";
import { resign } from "../seat/moves.js";
import { goHome, leave } from "../seat/session.js";
import { isSolo, update } from "../state.js";
import { h } from "./dom.js";
import { button, opens } from "./parts.js";

/**
 * @import {Race} from "../model/protocol.js"
 * @import {State} from "../state.js"
 * @import {Child} from "./dom.js"
 */

/** @param {string} verb @param {() => unknown} onclick */
const yes = (verb, onclick) => button({ id: "yes", class: "danger", onclick }, verb);

/**
 * Lays out a question. The first button has the focus, and is the safe one.
 * @param {string} title
 * @param {string} text
 * @param {Child[]} buttons
 */
function question(title, text, ...buttons) {
  return [
    h("h2", { id: "sheet-title" }, title),
    h("p", { class: "soft" }, text),
    h("div", { class: "answers" }, button({ onclick: opens(null) }, "Not now"), ...buttons),
  ];
}

/** @param {(race: Race, state: State) => Child[]} ask */
const inRace = (ask) => (/** @type {State} */ state) => (state.race ? ask(state.race, state) : []);

/** @param {State} state */
function resignQuestion(state) {
  const { screen, race } = state;
  const confirm = yes("Resign", () => screen.name === "game" && resign(screen.game));
  return race
    ? question("Give up this round?", "You stay in the race for the next.", confirm)
    : question(
        "Resign this game?",
        state.place?.request.type === "attempt"
          ? "You get no points, and no second try."
          : "It counts as lost.",
        confirm,
      );
}

/** @param {State} state */
function leaveQuestion(state) {
  const keep = (/** @type {string} */ verb) => button({ class: "primary", onclick: () => goHome() }, verb);
  if (state.race) {
    const { hosting, you } = state.race;
    const effects = [
      you?.status === "guessing" && "If you leave, you get nothing for this round.",
      you?.points && "Your points stay in the standings.",
      hosting && "If you leave, someone else becomes the host for good.",
      "Stepping away keeps your place.",
    ];
    return question(
      "Leave this race?",
      effects.filter(Boolean).join(" "),
      keep("Step away"),
      yes("Leave", leave),
    );
  }
  const timed = state.screen.name === "game" && state.screen.game.clock;
  if (!isSolo(state) || timed)
    return question("Leave this match?", "Leaving forfeits it.", yes("Leave", leave));
  return question(
    "Leave this game?",
    "The computer will wait for 30 days.",
    keep("Keep for later"),
    yes("Give up", leave),
  );
}

export const QUESTIONS = {
  resign: resignQuestion,
  leave: leaveQuestion,
  newcomer: inRace(({ you, room }) => {
    const join = () => {
      update({ name: "" });
      goHome("", { role: "racer", room, newcomer: true });
    };
    return question("Join as someone else?", `${you?.name} keeps their place.`, yes("Join", join));
  }),
  stop: inRace(({ race, round }) =>
    question(
      "End this round now?",
      "Those who are still guessing get no points.",
      yes("End it", () => give({ type: "stop", race, round })),
    ),
  ),
  finish: inRace(({ race, round, phase }) =>
    question(
      "Finish the race now?",
      phase === "racing"
        ? "This round ends at once, and the podium is shown. Those who are still guessing get no points."
        : `Round ${round} becomes the last, and the podium is shown.`,
      yes("Finish it", () => give({ type: "stop", race, round, last: true })),
    ),
  ),
  restart: inRace((race) =>
    question(
      `Start ${nextRound(race)}?`,
      "The podium goes, and everyone who is here starts again from no points.",
      yes("Start it", () => startRound(race)),
    ),
  ),
  afresh: inRace(({ hosting }) =>
    question(
      "Open a new race, with a new link?",
      `This screen leaves the race that it shows${hosting ? ", and someone else becomes its host for good" : ""}. Everyone scans the new code.`,
      yes("Open it", startAfresh),
    ),
  ),
  remove: inRace(({ race }, { removing }) =>
    question(
      `Remove ${removing?.name}?`,
      "They lose their place and their points. To keep them from joining again, lock the race.",
      yes("Remove", () => removing && give({ type: "remove", race, entrant: removing.entrant })),
    ),
  ),
};
