// Draws the colours to choose from, and the buttons under them.

import { cross, erase, submit, tapTray, togglePencil } from "../flows/moves";
import { isDrafting } from "../model/game";
import type { Game } from "../model/protocol";
import { spelled } from "../model/words";
import { canCoach } from "../net/coach";
import { withTeaching } from "../net/teaching";
import { isSolo, type State, type Table, updateTable } from "../state";
import { button, captionedButton, shortcut } from "./controls";
import { $, classes, h } from "./dom";
import { peg } from "./pegs";

export const verb = ({ role }: Game) => (role === "setter" ? "Set" : "Guess");

export function trayControls(state: State, table: Table) {
  const { game, draft, revealed, pencilling } = table;
  const toggleSecret = () => updateTable({ revealed: !revealed });
  const reveal = (what = "") =>
    button({ id: "reveal", onclick: toggleSecret }, `${revealed ? "Hide" : "Show"}${what}`);
  if (game.role === "setter" && game.phase === "guessing")
    return [h("div", { class: "actions" }, reveal(" secret"))];
  // The tray stays while there is nothing to fill, so that nothing jumps when there is.
  const inert = !isDrafting(game, state.unanswered);
  const pencil = { id: "pencil", "aria-pressed": pencilling, onclick: () => togglePencil(table) };
  const hint = () => {
    withTeaching(({ askHint }) => askHint(table));
    $("board")?.focus({ preventScroll: true }); // so that Enter plays the row, and does not ask again
  };
  const main = {
    id: "submit",
    class: classes("primary", draft.slots.includes("") && "unready"),
    onclick: () => submit(table),
  };
  return [
    h(
      "div",
      { id: "tray", role: "group", "aria-label": "Colours", inert },
      ...[...game.rules.symbols].map((symbol) => trayPeg(table, symbol)),
    ),
    h(
      "div",
      { class: "actions", inert },
      game.role === "setter" ? reveal() : captionedButton("pencil", "Pencil", pencil),
      isSolo(state) &&
        canCoach(game.rules) &&
        captionedButton("hint", table.hint?.picture ? "More" : "Hint", { id: "hint", onclick: hint }),
      captionedButton("erase", "Delete", { id: "erase", onclick: () => erase(table) }),
      button(main, verb(game)),
    ),
  ];
}

function trayPeg(table: Table, symbol: string) {
  const crossed = table.pencil.crossed.includes(symbol);
  const attributes = {
    type: "button",
    class: classes(crossed && "crossed"),
    "aria-label": `${spelled(symbol)}${crossed ? ", crossed out" : ""}`,
    onclick: () => tapTray(table, symbol),
    oncontextmenu: table.game.role === "breaker" ? shortcut(() => cross(table, symbol)) : undefined,
  };
  return peg(symbol, table.game.rules.symbols, attributes, "button");
}
