// All that the page knows. It changes only through `update`, and is drawn whole each time.

/**
 * @import {Draft} from "./draft.js"
 * @import {Game, LiveGame, Look, OpenSeat, Play, Role} from "./protocol.js"
 * @typedef {{request: Play | Look, seated?: boolean}} Seat
 * @typedef {Partial<Record<Role | "clock", number>>} Deadlines times on this device's clock
 */

export const state = {
  screen: /** @type {"home" | "waiting" | "lobby" | "game"} */ ("home"),
  seat: /** @type {Seat | null} */ (null),
  others: /** @type {OpenSeat[]} */ ([]),
  games: /** @type {LiveGame[]} */ ([]),
  game: /** @type {Game | null} */ (null),
  draft: /** @type {Draft} */ ({ slots: [], cursor: 0 }),
  deadlines: /** @type {Deadlines} */ ({}),
  revealed: false,
  sending: false,
  leaving: false,
  offline: false,
  trouble: "",
  announcement: "",
};

/** @typedef {Readonly<typeof state>} State */

/** @type {((state: State) => void)[]} */
export const views = [];

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const draw of views) draw(state);
}
