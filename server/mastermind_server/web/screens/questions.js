// The sheets that ask before something is given up.

import { remove, stopRound } from "../seat/host.js";
import { resign } from "../seat/moves.js";
import { goHome, leave } from "../seat/session.js";
import { isSolo } from "../state.js";
import { h } from "./dom.js";
import { button, opens } from "./parts.js";

/**
 * @import {State} from "../state.js"
 * @import {Child} from "./dom.js"
 */

/** @param {string} verb @param {() => unknown} onclick */
const yes = (verb, onclick) => button({ id: "yes", class: "danger", onclick }, verb);

/**
 * The first button has the focus, and is the safe one.
 * @param {string} title
 * @param {string} text
 * @param {Child[]} buttons
 */
function question(title, text, ...buttons) {
  return [
    h("h2", { id: "sheet-title" }, title),
    h("p", { class: "soft" }, text),
    h("div", { class: "answers" }, button({ onclick: opens(null) }, "Play on"), ...buttons),
  ];
}

/** @param {State} state */
export function resignSheet({ screen, race }) {
  const onclick = () => screen.name === "game" && resign(screen.game);
  if (!race) return question("Resign this game?", "It counts as lost.", yes("Resign", onclick));
  const stop = race.hosting && button({ class: "danger", onclick: opens("stop") }, "End it for all");
  return question("Give up this round?", "You stay in the race for the next.", yes("Resign", onclick), stop);
}

/** @param {State} state */
export function stopSheet({ race }) {
  const stop = race && yes("End it", () => stopRound(race));
  return question("End this round now?", "Those who are still guessing get no points.", stop);
}

/** @param {State} state */
export function removeSheet({ race, removing }) {
  const out = race && removing && yes("Remove", () => remove(race, removing));
  return question(`Remove ${removing?.name}?`, "They lose their place and their points.", out);
}

/** @param {State} state */
export function leaveSheet(state) {
  const giveUp = (/** @type {string} */ verb) => yes(verb, leave);
  if (state.race) {
    const { hosting, you } = state.race;
    const effects = [
      you?.status === "guessing" && "You get nothing for this round.",
      you?.points && "Your points stay in the standings.",
      you && "You can join again under the same name.",
      hosting && "Someone else becomes the host for good. To stay the host, close this tab instead.",
    ];
    return question("Leave this race?", effects.filter(Boolean).join(" "), giveUp("Leave"));
  }
  const timed = state.screen.name === "game" && state.screen.game.clock;
  if (!isSolo(state) || timed) return question("Leave this match?", "Leaving forfeits it.", giveUp("Leave"));
  const keep = button({ class: "primary", onclick: () => goHome() }, "Keep for later");
  return question("Leave this game?", "The computer will wait for 30 days.", keep, giveUp("Give up"));
}
