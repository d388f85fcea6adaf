// All that the page knows. It changes only through `update`, and is drawn whole each time.

import { filled, NO_PENCIL } from "./model/draft.js";
import { absenceText } from "./model/words.js";

/**
 * @import {Draft, Pencil} from "./model/draft.js"
 * @import {Played} from "./model/history.js"
 * @import {Invitation} from "./model/invitation.js"
 * @import {Space} from "./model/layout.js"
 * @import {Game, Lobby, Move, OpenSeat, Role, Rules} from "./model/protocol.js"
 * @import {Par} from "./model/results.js"
 * @import {Choices} from "./model/rules.js"
 * @import {Place, Seat} from "./seat/saved.js"
 */

/**
 * @typedef {object} Table A game, and what this player is doing with it.
 * @property {Game} game
 * @property {Partial<Record<Role | "clock", number>>} deadlines times on this device's clock
 * @property {Draft} draft
 * @property {Pencil} pencil
 * @property {boolean} pencilling whether a peg that is tapped or typed is marked, not placed
 * @property {boolean} revealed whether the setter's secret is shown
 * @property {boolean} settling whether the result is too new to be dismissed
 * @property {Par} [par]
 */

/**
 * @typedef {{url: string, qr?: string[], reachable: boolean, copied?: boolean}} Share
 * @typedef {{name: "home", invitation: Invitation | null}
 *   | {name: "lobby", room?: string}
 *   | {name: "connecting"}
 *   | {name: "waiting", others: OpenSeat[], share?: Share}
 *   | {name: "game"} & Table} Screen
 * @typedef {"help" | "rules" | "stats" | "resign" | "leave"} Sheet
 */

const current = {
  screen: /** @type {Screen} */ ({ name: "connecting" }),
  sheet: /** @type {Sheet | null} */ (null),
  trouble: "",
  announcement: "",

  // From the server
  presets: /** @type {Rules[]} */ ([]),
  place: /** @type {Place | null} */ (null),
  lobby: /** @type {Lobby | null} */ (null),
  unanswered: /** @type {Move[]} */ ([]),
  offline: false,

  // From this browser
  name: "",
  room: "",
  choices: /** @type {Choices} */ ({}),
  seats: /** @type {Seat[]} */ ([]),
  history: /** @type {Played[]} */ ([]),
  taught: false,
  forgetful: false,
  space: /** @type {Space} */ ({ width: 0, height: 0, rem: 16 }),
  now: 0,
};

/** @typedef {Readonly<typeof current>} State */

/** @type {State} */
export const state = current;

/** @type {(state: State) => void} */
let draw = () => {};

/** @param {(state: State) => void} view */
export function drawWith(view) {
  draw = view;
  update({});
}

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(current, changes, { now: Date.now() });
  draw(current);
}

export const table = () => (state.screen.name === "game" ? state.screen : null);

/** @param {Partial<Table>} changes @param {Partial<State>} more */
export function updateTable(changes, more = {}) {
  if (state.screen.name === "game") update({ ...more, screen: { ...state.screen, ...changes } });
}

/** @param {Game} game @returns {Table} */
export function newTable(game, pencil = NO_PENCIL) {
  const draft = filled(game.rules.pegs, pencil.held);
  return { game, deadlines: {}, draft, pencil, pencilling: false, revealed: false, settling: false };
}

/** @param {State} state */
export const isSolo = ({ place }) => place?.request.type === "play" && place.request.opponent === "computer";

/** @param {State} state @param {number | undefined} deadline */
export const secondsTo = ({ now }, deadline) => deadline && Math.max(0, Math.ceil((deadline - now) / 1000));

/** @param {State} state @param {Table} table */
export function absence(state, { game, deadlines }) {
  return absenceText(game, {
    setter: secondsTo(state, deadlines.setter),
    breaker: secondsTo(state, deadlines.breaker),
  });
}
