// Draws a `state` message. The rules and the marks all come from the server.

import { $, el, setText } from "./dom.js";
import { detailText, ROLES, rowText, rulesText, statusText } from "./words.js";

/**
 * @import {Draft} from "./draft.js"
 * @import {Game} from "./protocol.js"
 * @import {Deadlines} from "./state.js"
 */

/** @type {Record<string, string>} */
const NAMED = { r: "red", y: "yellow", g: "green", b: "blue", p: "purple", o: "orange", c: "cyan", w: "white" };

// Colour letters keep their own colour, and other symbols take those that are left.
/** @param {string} symbol @param {string} symbols */
function colour(symbol, symbols) {
  const spare = [...Object.keys(NAMED).filter((letter) => !symbols.includes(letter)).map((letter) => NAMED[letter]), "pink", "brown"];
  return NAMED[symbol] ?? spare[[...symbols].filter((each) => !NAMED[each]).indexOf(symbol)] ?? "white";
}

/** @param {string} symbol @param {string} symbols */
export const peg = (symbol, symbols, tag = "span") => el(tag, `peg ${colour(symbol, symbols)}`, symbol);
/** @template T @param {number} count @param {(index: number) => T} make */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @param {HTMLElement} node */
function silent(node) {
  node.setAttribute("aria-hidden", "true");
  return node;
}

/** @param {Draft} draft @param {string} symbols */
function slots(draft, symbols, covered = false) {
  return draft.slots.map((symbol, index) => {
    const slot = !symbol ? el("button", "peg hole") : covered ? el("button", "peg covered", "◆") : peg(symbol, symbols, "button");
    slot.classList.toggle("cursor", index === draft.cursor);
    slot.dataset.slot = `${index}`;
    slot.tabIndex = -1; // the arrow keys move between slots
    slot.setAttribute("aria-label", `Peg ${index + 1}: ${!symbol ? "empty" : covered ? "hidden" : symbol}`);
    return slot;
  });
}

/** @param {Game} state @param {Draft | null} draft @param {boolean} revealed */
function drawSecret(state, draft, revealed) {
  const { pegs, symbols } = state.rules;
  const shown = (revealed || state.phase === "over") && state.secret;
  const cover = () => (state.commitment ? el("span", "peg covered", "?") : el("span", "peg hole"));
  const code = draft ? slots(draft, symbols, !revealed) : shown ? [...shown].map((symbol) => peg(symbol, symbols)) : times(pegs, cover);
  $("secret").classList.toggle("now", Boolean(draft));
  $("secret").replaceChildren(el("span", "turn", el("span", "unseen", "Secret")), el("div", "pegs", ...code));
}

/** @param {Game} state @param {Draft | null} draft */
function drawRows(state, draft) {
  const { pegs, symbols, turns } = state.rules;
  const rows = times(turns, (index) => {
    const row = state.rows[index];
    const now = index === state.rows.length && state.phase === "guessing";
    const editing = now && draft;
    const code = row ? [...row.code].map((symbol) => peg(symbol, symbols)) : editing ? slots(draft, symbols) : times(pegs, () => el("span", "peg hole"));
    const kind = (/** @type {number} */ key) => (!row || key >= row.exact + row.misplaced ? "none" : key < row.exact ? "exact" : "misplaced");
    const keys = el("div", "keys", ...times(pegs, (key) => el("i", `key ${kind(key)}`)));
    const parts = [el("span", "turn", `${index + 1}`), el("div", "pegs", ...code), keys];
    const item = el("li", now ? "row now" : "row", ...(row ? [...parts.map(silent), el("span", "unseen", rowText(row, index + 1))] : parts));
    return row || editing ? item : silent(item);
  });
  const scrolled = $("rows").scrollTop;
  $("rows").replaceChildren(...rows);
  $("rows").scrollTop = scrolled;
}

/** @param {Game} state */
export function scrollToTurn(state) {
  $("rows").children[Math.min(state.rows.length, state.rules.turns - 1)].scrollIntoView({ block: "nearest" });
}

/** @param {Game} state @param {Draft | null} draft @param {boolean} revealed */
export function drawBoard(state, draft, revealed) {
  const { rules, match } = state;
  const layout = { pegs: rules.pegs, half: Math.ceil(rules.pegs / 2), turns: rules.turns, column: Math.ceil(rules.turns / 2) };
  for (const [name, value] of Object.entries(layout)) $("game").style.setProperty(`--${name}`, `${value}`);
  $("game").className = `${rules.preset}-rules ${state.role === "spectator" ? "watching" : ""}`;
  drawSecret(state, state.role === "setter" ? draft : null, revealed);
  drawRows(state, state.role === "breaker" ? draft : null);
  setText("match", match.games > 1 ? `Game ${match.number} of ${match.games}${rules.repeats ? "" : " · no repeats"}` : rulesText(rules));
  setText("status", statusText(state));
  setText("detail", detailText(state));
  /** @param {string} kind @param {string} meaning */
  const entry = (kind, meaning) => el("span", "", el("i", `key ${kind}`), ` ${meaning}`);
  $("legend").replaceChildren(entry("exact", "right place"), " ", entry("misplaced", "wrong place"));
}

/** The parts that count down. @param {Game} state @param {Deadlines} deadlines */
export function drawTimes(state, deadlines) {
  const left = (deadline = Infinity) => Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  const clock = (/** @type {number} */ seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  setText("clock", deadlines.clock ? `Clock ${clock(left(deadlines.clock))}` : "");
  $("clock").classList.toggle("low", left(deadlines.clock) <= 10);
  const mover = { setting: "setter", guessing: "breaker", over: null }[state.phase];
  const cards = ROLES.map((role) => {
    const { name, score, connected } = state.players[role];
    const away = deadlines[role] ? `away ${clock(left(deadlines[role]))}` : "away";
    const about = !connected ? away : role === state.role ? `${role} · you` : role;
    const kind = `player ${role === mover ? "moving" : ""} ${connected ? "" : "away"}`;
    return el("div", kind, el("b", "", name), el("small", "", about), el("span", "score", `${score}`, el("span", "unseen", " points")));
  });
  if (cards.map((card) => card.outerHTML).join("") !== [...$("players").children].map((card) => card.outerHTML).join("")) {
    $("players").replaceChildren(...cards);
  }
}
