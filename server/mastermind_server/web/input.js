// Handles the keyboard, pasting, the Back button, and taps on something that was not there when they began.

import { filled, moved, NO_PENCIL, withPeg } from "./model/draft.js";
import { isDrafting } from "./model/game.js";
import { backspaced, character, pasted, typed } from "./model/typing.js";
import { palette } from "./model/words.js";
import { $ } from "./screens/dom.js";
import { coaches, editSecondTry, stepDebrief, stepTo } from "./seat/coach.js";
import { goOn } from "./seat/host.js";
import { again, askHint, cross, edit, erase, guesses, hold, submit, togglePencil } from "./seat/moves.js";
import { letResultSettle } from "./seat/news.js";
import { askHelp, editAnswer, solving, stepBack } from "./seat/puzzles.js";
import { closeSheet, isScreen, isSolo, state, table, update, updateTable } from "./state.js";

/**
 * @import {Draft} from "./model/draft.js"
 * @import {Race} from "./model/protocol.js"
 * @import {Entry} from "./screens/entry.js"
 * @import {Reviewing, Solving, Table} from "./state.js"
 */

const DOUBLE_TAP = { time: 500, distance: 32 };
const PAUSE = 1500; // after which typing on a finished row starts a new code
const GO_ON_KEYS = [" ", "PageDown", "ArrowRight"]; // a presenter's clicker sends one of the last two

let typedAt = 0;

/** @type {Record<string, (table: Table) => void>} */
const EDITING_KEYS = {
  Backspace: erase,
  Delete: (table) => edit(table, moved(withPeg(table.draft, pegAtCursor(table), ""), pegAtCursor(table))),
  ArrowLeft: (table) => edit(table, moved(table.draft, table.draft.cursor - 1)),
  ArrowRight: (table) => edit(table, moved(table.draft, table.draft.cursor + 1)),
  ArrowUp: (table) => edit(table, filled(table.game.rules.pegs, guesses(table.game).at(-1) ?? "")),
  ArrowDown: (table) => edit(table, filled(table.game.rules.pegs, table.pencil.held)),
};

/** @type {Record<string, (table: Table) => void>} */
const PENCIL_KEYS = {
  "*": (table) => hold(table, pegAtCursor(table), table.draft.slots[pegAtCursor(table)]),
  "!": togglePencil,
};

/** @type {Record<string, number>} */
const REVIEW_KEYS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -99, End: 99 };

/** @type {Record<string, number>} */
const DEBRIEF_KEYS = { " ": 1, PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

/**
 * Returns the slot at the cursor, or the one before it if that is empty.
 * @param {Table} table
 */
const pegAtCursor = ({ draft: { slots, cursor } }) => (slots[cursor] ? cursor : Math.max(0, cursor - 1));

/** @param {KeyboardEvent} event */
function onKey(event) {
  const shown = table();
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  const reviewing = state.sheet === "review" && !shortcut ? state.reviewing : null;
  if (reviewing?.trying) return onSecondTryKey(event, reviewing, reviewing.trying);
  if (state.sheet === "debrief" && !shortcut && event.key in DEBRIEF_KEYS) {
    if (!event.repeat) stepDebrief(DEBRIEF_KEYS[event.key]);
    $("said")?.focus(); // so that letting go of Space presses no button
    return event.preventDefault();
  }
  if (reviewing && event.key in REVIEW_KEYS) {
    stepTo(reviewing.step + REVIEW_KEYS[event.key]);
    return event.preventDefault();
  }
  if (state.sheet || shortcut) return;
  const puzzle = solving();
  if (puzzle) return onPuzzleKey(event, puzzle);
  if (GO_ON_KEYS.includes(event.key) && state.race?.hosting && isScreen(state))
    return onRaceKey(event, state.race);
  if (pressesControl(event)) return;
  if (state.race && shown?.game.phase !== "guessing") return onRaceKey(event, state.race);
  if (!shown) return;
  const printable = [...event.key].length === 1;
  if (event.key === "Enter") (shown.game.phase === "over" ? again : submit)(shown);
  else if (event.key === "?") update({ sheet: "help" });
  else if (printable && state.settling && shown.game.phase === "over") letResultSettle();
  else if (isDrafting(shown.game, state.unanswered) && (printable || event.key in EDITING_KEYS)) {
    onEditingKey(event, shown);
    $("board")?.focus({ preventScroll: true }); // so that Enter plays the row, and Space presses nothing
  } else return;
  event.preventDefault();
}

/**
 * A host who plays may still be typing a guess when a round ends, so only a screen takes Space.
 * @param {KeyboardEvent} event
 * @param {Race} race
 */
function onRaceKey(event, race) {
  if (event.key === "Enter" || (GO_ON_KEYS.includes(event.key) && isScreen(state))) {
    $("heading")?.focus(); // so that letting go of Space presses no button
    if (!event.repeat) goOn(race);
    event.preventDefault();
  } else if (event.key === "?") update({ sheet: "help" });
  else if (event.key.length === 1 && state.settling) letResultSettle();
}

/**
 * Types into a row that is no game's, and returns whether the key was for it.
 * @param {KeyboardEvent} event
 * @param {Entry} entry
 */
function typeInto(event, { rules, draft, edit }) {
  const paused = event.timeStamp - typedAt > PAUSE;
  if (event.key === "Backspace") edit(backspaced(draft, rules, NO_PENCIL));
  else if ([...event.key].length === 1) edit(typed(draft, character(event, rules), rules, NO_PENCIL, paused));
  else return false;
  typedAt = event.timeStamp;
  return true;
}

/** @param {KeyboardEvent} event @param {Reviewing} reviewing @param {Draft} draft */
function onSecondTryKey(event, reviewing, draft) {
  if (pressesControl(event) || !typeInto(event, { rules: reviewing.game.rules, draft, edit: editSecondTry }))
    return;
  $("judge")?.focus(); // so that Enter asks the coach
  event.preventDefault();
}

/**
 * A presenter's clicker steps through the proof.
 * @param {KeyboardEvent} event
 * @param {Solving} shown
 */
function onPuzzleKey(event, shown) {
  if (pressesControl(event)) return;
  if (event.key === "Enter") (shown.done ? $("onward") : $("check"))?.click();
  else if (["?", "PageDown", "ArrowRight"].includes(event.key)) askHelp(shown);
  else if (["PageUp", "ArrowLeft"].includes(event.key)) stepBack(shown);
  else if (typeInto(event, { rules: shown.puzzle.rules, draft: shown.draft, edit: editAnswer }))
    $("clues")?.focus({ preventScroll: true });
  else return;
  event.preventDefault();
}

/** @param {KeyboardEvent} event */
const pressesControl = ({ target, key }) =>
  target instanceof Element && target.closest("button, summary, a") && (key === "Enter" || key === " ");

/** @param {KeyboardEvent} event @param {Table} shown */
function onEditingKey(event, shown) {
  const { rules, role } = shown.game;
  const char = character(event, rules);
  const action = EDITING_KEYS[event.key] ?? (role === "breaker" && PENCIL_KEYS[char]);
  if (action) return action(shown);
  // An h is a peg if it is a symbol, or part of one in "white".
  const hint = char === "h" && !rules.symbols.includes("h") && !shown.draft.typing?.text.endsWith("w");
  if (hint && isSolo(state) && coaches(rules)) return askHint(shown);
  const paused = event.timeStamp - typedAt > PAUSE;
  typedAt = event.timeStamp;
  if (!shown.pencilling) return edit(shown, typed(shown.draft, char, rules, shown.pencil, paused));
  if (rules.symbols.includes(char)) cross(shown, char);
  else update({ trouble: `Only one of ${palette(rules)} can be crossed out.` });
  updateTable({ pencilling: false });
}

/** @param {ClipboardEvent} event */
function onPaste(event) {
  const shown = table();
  const rules =
    shown && isDrafting(shown.game, state.unanswered) ? shown.game.rules : solving()?.puzzle.rules;
  if (!rules || state.sheet) return;
  event.preventDefault();
  const result = pasted(event.clipboardData?.getData("text") ?? "", rules);
  if (typeof result === "string") update({ trouble: result });
  else if (shown) edit(shown, result);
  else editAnswer(result);
}

let lastTap = { scene: "", time: 0, x: 0, y: 0 };

/**
 * The second half of a double tap is dropped if the first half changed what is under it.
 * @param {MouseEvent} event
 */
function onTap(event) {
  if (!event.detail) return; // a key pressed the button
  const { game, draft } = table() ?? {};
  const scene = [
    state.screen.name,
    state.sheet,
    state.race?.phase,
    game?.game,
    game?.phase,
    draft?.warned,
    solving()?.done,
    Boolean(state.reviewing?.trying),
  ].join();
  const tap = { scene, time: event.timeStamp, x: event.clientX, y: event.clientY };
  const near = Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP.distance;
  if (near && tap.time - lastTap.time < DOUBLE_TAP.time && scene !== lastTap.scene) {
    event.preventDefault();
    event.stopPropagation();
  } else lastTap = tap;
}

// Back closes a sheet, or presses Leave. Only from the start screen does it leave the site.
function onBack() {
  if (state.sheet) closeSheet();
  else if (state.screen.name === "home") history.back();
  else $("leave")?.click();
}

export function listenForInput() {
  window.addEventListener("popstate", ({ state: entry }) => entry || onBack());
  document.addEventListener("keydown", onKey);
  document.addEventListener("paste", onPaste);
  document.addEventListener("click", onTap, { capture: true });
}
