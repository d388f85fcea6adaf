// The games that can be watched.

import { rulesText } from "../model/words.js";
import { goHome, take } from "../seat/session.js";
import { h } from "./dom.js";
import { bar, button, heading, icon, leaveButton, trouble } from "./parts.js";

/**
 * @import {LiveGame} from "../model/protocol.js"
 * @import {State} from "../state.js"
 */

/** @param {State} state @param {string | undefined} room */
export function lobbyScreen(state, room) {
  const games = state.lobby?.games;
  const choice = (/** @type {LiveGame} */ { game, players, rules }) =>
    button(
      { key: game, class: "setting", onclick: () => take({ request: { type: "watch", game, room } }) },
      h(
        "span",
        {},
        `${players.setter.name} sets, ${players.breaker.name} breaks`,
        h("small", {}, rulesText(rules)),
      ),
      icon("next"),
    );
  return h(
    "div",
    { class: "page" },
    bar(
      state,
      leaveButton(() => goHome()),
    ),
    h(
      "div",
      { class: "cards" },
      heading(room ? `Games in room ${room}` : "Watch a game"),
      trouble(state),
      games?.length === 0 &&
        h("p", { class: "card soft centred" }, "No game is being played. The next will appear here."),
      // Oldest first, so that a new game does not move the one under a finger.
      h("div", { id: "games", class: "stack" }, ...(games ?? []).map(choice).reverse()),
    ),
  );
}
