// Holds all that the page knows. It changes only through `update`, and is drawn whole each time.

import { filled, NO_PENCIL } from "./model/draft.js";
import { isAgainstComputer } from "./model/invitation.js";
import { absenceText } from "./model/words.js";

/**
 * @import {Draft, Pencil} from "./model/draft.js"
 * @import {Played} from "./model/history.js"
 * @import {Invitation} from "./model/invitation.js"
 * @import {Space} from "./model/layout.js"
 * @import {ChallengeLine, Game, Line, Lobby, Move, OpenSeat, Race, Role, Row, Rules, Standings, Target} from "./model/protocol.js"
 * @import {Puzzle, Rung, Said, Work} from "./model/puzzle.js"
 * @import {Debrief, Help, Par, Review} from "./model/review.js"
 * @import {Choices, Ranges} from "./model/rules.js"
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
 * @property {boolean} [hinted]
 * @property {string[]} [advice] the coach's guess, by turn, where it has given one
 * @property {Said} [hint] what the coach has just said
 * @property {Help & {turn: number}} [help]
 * @property {Par} [par]
 */

/**
 * @typedef {object} Tile One game on the wall.
 * @property {string} id of the game that was asked for; the match may have gone on to another
 * @property {number} listed when the lobby last had it
 * @property {Game} [game]
 * @property {number} [clock] its deadline
 */

/**
 * @typedef {object} Reviewing
 * @property {{rules: Rules, rows: Row[], secret?: string, advice?: string[]}} game
 * @property {"stats" | "replay" | null} from the sheet to go back to
 * @property {number} step the row being shown, counted from 1, or 0 for the figures
 * @property {Draft} [trying] another guess for that row, as it is being filled in
 * @property {Reviewing} [first] the review of the real game, while this is of a second try
 * @property {Review | string} [answer] or why there is none
 */

/**
 * @typedef {object} Visit A look at a challenge's standings.
 * @property {Target} target
 * @property {Standings} [standings]
 * @property {boolean} [wall]
 * @property {boolean} [arriving] whether to go on to this browser's unfinished game there
 * @property {string} [expected] the id of the game that has just been played
 * @property {string} [taken] a name that was refused, whose line is shown
 * @property {string} [guest] the name being typed by someone who is not this browser's usual player
 * @property {boolean} [revealed] whether the secret is shown
 */

/**
 * @typedef {{puzzle: Puzzle, work: Work, draft: Draft, said?: Said, done?: boolean}} Solving
 *   A puzzle is done once it is solved in this visit, so an old one can be tried again.
 * @typedef {{url: string, qr?: string[], reachable: boolean, copied?: "link" | "shared"}} Share
 * @typedef {{name: "home", invitation: Invitation | null, word?: string}
 *   | {name: "wall", room?: string, tiles: Tile[]}
 *   | {name: "connecting"}
 *   | {name: "waiting", others: OpenSeat[]}
 *   | {name: "race"}
 *   | {name: "opening"}
 *   | {name: "puzzle", solving?: Solving, retry?: () => void}
 *   | {name: "worksheet", seed: string, puzzles?: Puzzle[]}
 *   | {name: "challenge"} & Visit
 *   | {name: "game"} & Table} Screen
 * @typedef {"help" | "rules" | "terms" | "stats" | "review" | "resign" | "leave" | "newcomer" | "host"
 *   | "invite" | "stop" | "finish" | "restart" | "afresh" | "remove" | "replay" | "ladder" | "debrief"} Sheet
 */

/**
 * Holds what the server has written into the page.
 * @type {{presets: Rules[], ranges: Ranges, coach: boolean, ladder: Rung[], enough: number, version: string}}
 */
export const setup = JSON.parse(document.getElementById("setup")?.textContent ?? "");

const current = {
  screen: /** @type {Screen} */ ({ name: "connecting" }),
  sheet: /** @type {Sheet | null} */ (null),
  trouble: "",
  announcement: "",
  settling: false, // whether a result is too new to be dismissed
  reviewing: /** @type {Reviewing | null} */ (null),
  removing: /** @type {Line | null} */ (null),
  replay: /** @type {{line: ChallengeLine, rules: Rules, secret?: string, step: number} | null} */ (null),
  debrief: /** @type {{answer: Debrief, entrants: string[], step: number} | null} */ (null),
  inviting: false, // whether a race's screen shows its QR code in place of the results

  // From the server
  presets: setup.presets,
  place: /** @type {Place | null} */ (null),
  lobby: /** @type {Lobby | null} */ (null),
  race: /** @type {Race | null} */ (null),
  roundEnds: /** @type {number | undefined} */ (undefined),
  share: /** @type {Share | null} */ (null),
  unanswered: /** @type {Move[]} */ ([]),
  offline: false,

  // From this browser
  name: "",
  room: "",
  days: 7, // for which a new challenge is open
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

/** @param {Game} game @param {Seat["progress"]} progress as it was saved @returns {Table} */
export function newTable(game, progress) {
  const { pencil = NO_PENCIL, hinted, advice, row, guesses } = progress ?? {};
  const draft = filled(game.rules.pegs, (guesses === game.rows.length && row) || pencil.held);
  return { game, deadlines: {}, draft, pencil, hinted, advice, pencilling: false, revealed: false };
}

/** Closes the sheet, or goes back to the one that opened it. */
export function closeSheet() {
  const reviewing = state.sheet === "review" ? state.reviewing : null;
  if (reviewing?.trying) update({ reviewing: { ...reviewing, trying: undefined }, trouble: "" });
  else if (reviewing?.first) update({ reviewing: reviewing.first });
  else update({ sheet: reviewing?.from ?? null, announcement: "" });
}

/** @param {State} state */
export const isSolo = ({ place }) => Boolean(place && isAgainstComputer(place.request));

/** @param {State} state */
export const isScreen = ({ place }) => place?.request.type === "enter" && !place.request.playing;

/** @param {number | undefined} seconds */
export const deadline = (seconds) => (seconds === undefined ? undefined : Date.now() + seconds * 1000);

/** @param {State} state @param {number | undefined} deadline */
export const secondsTo = ({ now }, deadline) => deadline && Math.max(0, Math.ceil((deadline - now) / 1000));

/** @param {State} state @param {Table} table */
export function absence(state, { game, deadlines }) {
  return absenceText(game, {
    setter: secondsTo(state, deadlines.setter),
    breaker: secondsTo(state, deadlines.breaker),
  });
}
