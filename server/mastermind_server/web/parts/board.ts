// Draws the board: the secret, and a row for each turn. The rules and the marks all come from the server.

import { hold, tapSlot } from "../flows/moves";
import { isDrafting, mover, unmarked } from "../model/game";
import type { Move, Row } from "../model/protocol";
import { goalAt } from "../model/tally";
import { joined, rowText, spelled } from "../model/words";
import type { Table } from "../state";
import { button, shortcut } from "./controls";
import { $, type Attributes, type Child, classes, HIDDEN, h, times } from "./dom";
import { lighting, lightOn } from "./lit";
import { marksOrGoal, peg, rowTag } from "./pegs";

const line = (children: Child[], attributes: Attributes = HIDDEN) =>
  h("span", { class: "pegs", ...attributes }, ...children);

const holes = (count: number) => line(times(count, () => h("span", { class: "peg hole" })));

function slotLabel(symbol: string, covered: boolean) {
  if (!symbol) return "empty";
  return covered ? "hidden" : spelled(symbol);
}

function draftSlots(table: Table, { covered = false } = {}) {
  const { game, draft, pencil } = table;
  const slots = draft.slots.map((symbol, index) => {
    const held = Boolean(symbol) && pencil.held[index] === symbol;
    const attributes = {
      key: symbol,
      class: classes("slot", index === draft.cursor && !table.pencilling && "cursor", held && "held"),
      tabindex: -1, // The arrow keys move between slots.
      "aria-label": joined([`Peg ${index + 1}: ${slotLabel(symbol, covered)}`, held && "held"], ", "),
      onclick: () => tapSlot(table, index),
      oncontextmenu: game.role === "breaker" ? shortcut(() => hold(table, index, symbol)) : undefined,
    };
    if (symbol && !covered)
      return peg(symbol, game.rules.symbols, { type: "button", ...attributes }, "button");
    return button({ ...attributes, class: classes("peg", symbol ? "covered" : "hole", attributes.class) });
  });
  return line(slots, {});
}

function secretRow(table: Table, unanswered: Move[]) {
  const { game, revealed } = table;
  const { pegs, symbols } = game.rules;
  const choosing = game.role === "setter" && mover(game) === "setter";
  const secret = (revealed || game.phase === "over") && game.secret;
  let code = holes(pegs);
  if (secret) code = line([...secret].map((symbol) => peg(symbol, symbols, { key: symbol, class: "slot" })));
  else if (choosing) code = draftSlots(table, { covered: !revealed });
  else if (game.commitment) code = line(times(pegs, () => h("span", { class: "peg covered" }, "?")));
  return h(
    "div",
    {
      id: "secret",
      class: classes("row", choosing && "now"),
      inert: choosing && !isDrafting(game, unanswered),
    },
    h(
      "span",
      { class: "turn" },
      h("span", { class: "unseen" }, secret ? `The secret: ${spelled(secret)}` : "The secret"),
    ),
    code,
    rowTag(pegs, "secret"),
  );
}

function playedPegs(table: Table, code: string, turn: number) {
  const { game, pencil, pencilling } = table;
  const playing = game.phase !== "over" && game.role === "breaker";
  const each = [...code].map((symbol, slot) =>
    peg(symbol, game.rules.symbols, {
      class:
        lightOn(table.hint, turn, slot) ?? classes(playing && pencil.crossed.includes(symbol) && "crossed"),
      onclick: playing && pencilling ? () => hold(table, slot, symbol) : undefined,
      oncontextmenu: playing ? shortcut(() => hold(table, slot, symbol)) : undefined,
    }),
  );
  return line(each);
}

function guessRow(table: Table, unanswered: Move[], index: number) {
  const { game } = table;
  const sent = unmarked(unanswered);
  const row: Row | undefined = game.rows[index];
  const guess = sent.find(({ turn }) => turn === index + 1);
  const now = game.phase === "guessing" && index === game.rows.length + sent.length;
  const { lit, order } = lighting(table.hint, index + 1);
  const item = (kind: string, code: Child, said = "") =>
    h(
      "li",
      {
        class: classes("row", kind, now && "now", row && lit),
        "--order": order,
        "aria-hidden": kind ? undefined : true,
      },
      h("span", { class: "turn", ...HIDDEN }, `${index + 1}`),
      code,
      guess && !row
        ? h("span", { class: "marks", "--half": Math.ceil(game.rules.pegs / 2), ...HIDDEN }, "…")
        : marksOrGoal(game.rules.pegs, row, goalAt(game, index + 1)),
      h("span", { class: "unseen" }, said),
    );
  if (row) return item("marked", playedPegs(table, row.code, index + 1), rowText(row, index + 1));
  if (guess)
    return item("sent", playedPegs(table, guess.code, index + 1), `Guess ${index + 1} is on its way.`);
  return now && isDrafting(game, unanswered)
    ? item("draft", draftSlots(table))
    : item("", holes(game.rules.pegs));
}

export function board(table: Table, unanswered: Move[]) {
  const rows = times(table.game.rules.turns, (index) => guessRow(table, unanswered, index));
  return h(
    "div",
    { id: "board", key: table.game.game, class: "wood", tabindex: -1, role: "group", "aria-label": "Board" },
    secretRow(table, unanswered),
    h("ol", { id: "rows", tabindex: 0, "aria-label": "Guesses" }, ...rows),
  );
}

let lastView = "";

/** Scrolls only when the turn or the space has changed, so that a player can look back. */
export function keepTurnInView() {
  const rows = $("rows");
  const turn = [...(rows?.querySelectorAll(".marked, .sent, .now") ?? [])].at(-1);
  if (!rows || !(turn instanceof HTMLElement)) return;
  const view = [turn.offsetTop, turn.textContent, rows.clientHeight].join();
  if (view === lastView) return;
  lastView = view;
  rows.scrollTop = turn.offsetTop + turn.offsetHeight * 1.1 - rows.clientHeight;
}
