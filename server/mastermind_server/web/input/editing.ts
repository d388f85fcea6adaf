// Fills a row from the keyboard or the clipboard.

import { cross, edit, erase, guessesMade, hold, togglePencil } from "../flows/moves";
import { type Draft, type Entry, filled, moved, NO_PENCIL, type Pencil, withPeg } from "../model/draft";
import { isDrafting } from "../model/game";
import type { Rules } from "../model/protocol";
import { backspaced, character, pasted, typed } from "../model/typing";
import { palette } from "../model/words";
import { canCoach } from "../net/coach";
import { teaching, withTeaching } from "../net/teaching";
import { currentPuzzle, currentTable, isSolo, state, type Table, update, updateTable } from "../state";

const PAUSE = 1500; // after which typing on a finished row starts a new code

let typedAt = 0;

/** Returns the slot at the cursor, or the one before it if that is empty. */
const pegAtCursor = ({ slots, cursor }: Draft) => (slots[cursor] ? cursor : Math.max(0, cursor - 1));

function deletePeg(table: Table) {
  const slot = pegAtCursor(table.draft);
  edit(table, moved(withPeg(table.draft, slot, ""), slot));
}

function holdPeg(table: Table) {
  const slot = pegAtCursor(table.draft);
  hold(table, slot, table.draft.slots[slot]);
}

const EDITING_KEYS: Record<string, (table: Table) => void> = {
  Backspace: erase,
  Delete: deletePeg,
  ArrowLeft: (table) => edit(table, moved(table.draft, table.draft.cursor - 1)),
  ArrowRight: (table) => edit(table, moved(table.draft, table.draft.cursor + 1)),
  ArrowUp: (table) => edit(table, filled(table.game.rules.pegs, guessesMade(table.game).at(-1) ?? "")),
  ArrowDown: (table) => edit(table, filled(table.game.rules.pegs, table.pencil.held)),
};

const PENCIL_KEYS: Record<string, (table: Table) => void> = { "*": holdPeg, "!": togglePencil };

export const isPrintable = ({ key }: KeyboardEvent) => [...key].length === 1;

function withKey(event: KeyboardEvent, draft: Draft, rules: Rules, pencil: Pencil) {
  const paused = event.timeStamp - typedAt > PAUSE;
  typedAt = event.timeStamp;
  return typed(draft, character(event, rules), rules, pencil, paused);
}

/** An h is a peg if it is a symbol, or part of one in "white". */
function asksForHint(char: string, { game, draft }: Table) {
  const isPeg = game.rules.symbols.includes("h") || draft.typing?.text.endsWith("w");
  return char === "h" && !isPeg && isSolo(state) && canCoach(game.rules);
}

function crossByKey(table: Table, char: string) {
  const { rules } = table.game;
  if (rules.symbols.includes(char)) cross(table, char);
  else update({ trouble: `Only one of ${palette(rules)} can be crossed out.` });
  updateTable({ pencilling: false });
}

/** Edits a game's row, and returns whether the key was for it. */
export function editRow(event: KeyboardEvent, table: Table) {
  const { rules, role } = table.game;
  const char = character(event, rules);
  if (event.key in EDITING_KEYS) EDITING_KEYS[event.key](table);
  else if (!isPrintable(event)) return false;
  else if (role === "breaker" && char in PENCIL_KEYS) PENCIL_KEYS[char](table);
  else if (asksForHint(char, table)) withTeaching(({ askHint }) => askHint(table));
  else if (table.pencilling) crossByKey(table, char);
  else edit(table, withKey(event, table.draft, rules, table.pencil));
  return true;
}

/** Types into a row that is no game's, and returns whether the key was for it. */
export function typeInto(event: KeyboardEvent, { rules, draft, edit }: Entry) {
  if (event.key === "Backspace") edit(backspaced(draft, rules, NO_PENCIL));
  else if (isPrintable(event)) edit(withKey(event, draft, rules, NO_PENCIL));
  else return false;
  return true;
}

/** Returns the row that the screen is filling, if there is one. */
function openEntry(): Entry | undefined {
  const table = currentTable();
  const solving = currentPuzzle();
  if (table && isDrafting(table.game, state.unanswered))
    return { rules: table.game.rules, draft: table.draft, edit: (draft) => edit(table, draft) };
  return solving && teaching()?.answerEntry(solving);
}

export function onPaste(event: ClipboardEvent) {
  const entry = openEntry();
  if (!entry || state.sheet) return;
  event.preventDefault();
  const result = pasted(event.clipboardData?.getData("text") ?? "", entry.rules);
  if (typeof result === "string") update({ trouble: result });
  else entry.edit(result);
}
