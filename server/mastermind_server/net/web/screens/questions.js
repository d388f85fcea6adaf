// The sheets that ask before something is given up.

import { resign } from "../seat/moves.js";
import { goHome, leave } from "../seat/session.js";
import { isSolo } from "../state.js";
import { h } from "./dom.js";
import { button, opens } from "./parts.js";

/**
 * @import {State} from "../state.js"
 * @import {Child} from "./dom.js"
 */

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
export function resignSheet({ screen }) {
  const onclick = () => screen.name === "game" && resign(screen.game);
  return question(
    "Resign this game?",
    "It counts as lost.",
    button({ id: "yes", class: "danger", onclick }, "Resign"),
  );
}

/** @param {State} state */
export function leaveSheet(state) {
  const giveUp = (/** @type {string} */ verb) => button({ id: "yes", class: "danger", onclick: leave }, verb);
  const timed = state.screen.name === "game" && state.screen.game.clock;
  if (!isSolo(state) || timed) return question("Leave this match?", "Leaving forfeits it.", giveUp("Leave"));
  const keep = button({ class: "primary", onclick: () => goHome() }, "Keep for later");
  return question("Leave this game?", "The computer will wait for 30 days.", keep, giveUp("Give up"));
}
