"""Draws the board: the secret, the rows and the tray."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from mastermind_shared import Marks
from mastermind_shared.protocol import State
from mastermind_shared.text import plural

from ...text import tally
from ..widgets.drawing import (
    BAD,
    BRIGHT,
    FAINT,
    GOLD,
    HOLE,
    LARGE,
    WOOD,
    Block,
    Scale,
    cell,
    code_cells,
    colours,
    empty_row,
    goal,
    label,
    marks,
    side_by_side,
)
from .draft import GAP, Draft

BAR = 6  # cells for the bar of codes left, when all are


class Picture(NamedTuple):
    """Holds all that the board shows."""

    state: State
    draft: Draft
    drafting: bool
    revealed: bool  # the setter's own secret
    codes_left: Sequence[int] | None  # after each row, as far as they are counted; None for no such column
    sent: str | None = None  # a guess that has no marks yet


def _draft(draft: Draft, scale: Scale, hidden: bool) -> Block:
    slots, cursor, _ = draft.layout
    cells = []
    for slot, peg in enumerate(slots):
        if peg == GAP:
            face = "_"
            paint = (BRIGHT, HOLE)
        elif peg not in draft.rules.symbols:
            face = peg if peg.isascii() and not hidden else "✕"
            paint = (BAD, HOLE)
        else:
            face, paint = ("◆", (BRIGHT, WOOD)) if hidden else (peg, colours(peg, draft.rules, draft.crossed))
        left, right = "[]" if slot == cursor else "  "
        cells.append(cell(left + face + ("*" if slot in draft.held else right), *paint, scale, slot=slot))
    return side_by_side(cells, scale.gap)


def _codes_left(picture: Picture, index: int, scale: Scale) -> Text:
    """Draws the count, and a bar as long as the information still missing."""
    size = picture.state.rules.size
    counts = picture.codes_left
    if counts is None:
        return Text()
    digits = max(4, len(f"{size:,}"))
    longest = 0 if picture.state.phase == "over" and scale.width == 3 else BAR  # the result needs the room
    if index >= len(counts):
        return Text(" " * (digits + longest + 2))
    bar = "▬" * math.ceil(longest * math.log(max(1, counts[index]), size))
    return Text.assemble((f" {counts[index]:>{digits},} ", BRIGHT), (bar.ljust(longest), GOLD))


def _line(before: Text, code: Block, after: Text, scale: Scale) -> Block:
    return side_by_side([label(before, scale), code, label(after, scale)], scale.gap)


def _row(picture: Picture, index: int, scale: Scale) -> Block:
    state = picture.state
    draft = picture.draft
    rules = picture.state.rules
    row = state.rows[index] if index < len(state.rows) else None
    sent = picture.sent if index == len(state.rows) else None
    current = index == len(state.rows) + bool(picture.sent) and state.phase != "over"
    turn = Text(f"{index + 1:2} ", BRIGHT if row or sent else FAINT)
    if current and state.phase == "guessing":
        turn = Text(f"{index + 1:2}▶", f"bold {GOLD}")
    if row:
        code = code_cells(row.code, rules, scale, draft.crossed if picture.drafting else ())
    elif sent:
        code = code_cells(sent, rules, scale)
    elif current and picture.drafting and state.role == "breaker":
        code = _draft(draft, scale, hidden=False)
    else:
        code = label(empty_row(rules, scale), scale)
    keys = marks(row.marks if row else Marks(0, 0), rules)
    keys = goal(tally.goal_at(state, index + 1), in_place_of=keys)
    if sent:
        keys = Text("…".ljust(keys.cell_len), GOLD)
    return _line(turn, code, Text.assemble(" ", keys, _codes_left(picture, index, scale)), scale)


def lines_needed(state: State, scale: Scale) -> int:
    """Returns the lines that the rows need. With large pegs, the last unplayed ones are only counted."""
    if scale is not LARGE:
        return (state.rules.turns - 1) * scale.pitch + 1
    in_use = min(max(len(state.rows) + (state.phase != "over"), 8), state.rules.turns)
    return in_use * scale.pitch + (in_use < state.rules.turns)


def rows(picture: Picture, scale: Scale, lines: int) -> Block:
    """Overflows `lines` only if the scale needs more."""
    turns = picture.state.rules.turns
    shown = turns if scale is not LARGE or turns * scale.pitch <= lines else (lines - 1) // scale.pitch
    drawn: Block = []
    for index in range(shown):
        gap = scale.pitch - scale.height if index else 0
        drawn += [Text()] * gap + _row(picture, index, scale)
    if shown < turns:
        drawn.append(Text(plural(turns - shown, "more turn").center(drawn[0].cell_len), FAINT))
    return drawn


def secret_row(picture: Picture, scale: Scale) -> Block:
    state = picture.state
    rules = picture.state.rules
    choosing = picture.drafting and state.role == "setter"
    if choosing:
        code = _draft(picture.draft, scale, hidden=not picture.revealed)
    elif state.secret and (picture.revealed or state.phase == "over"):
        code = code_cells(state.secret, rules, scale)
    else:
        code = side_by_side(
            [cell("?" if state.commitment else "", BRIGHT, WOOD, scale)] * rules.pegs, scale.gap
        )
    after = Text(" secret".ljust(2 * rules.pegs), GOLD if choosing else FAINT)
    if picture.codes_left is not None:
        room = _codes_left(picture, rules.turns, scale).cell_len
        after.append(("codes left" if room > 10 else "left").center(room), FAINT)
    return _line(Text("  ▶" if choosing else "   ", GOLD), code, after, scale)


def tray(picture: Picture, scale: Scale) -> Block:
    rules = picture.state.rules
    crossed = picture.draft.crossed if picture.drafting else ()
    scale = scale._replace(width=min(scale.width, 5))
    buttons = [
        cell(f"✕{peg}" if peg in crossed else peg, *colours(peg, rules, crossed), scale, symbol=peg)
        for peg in rules.symbols
    ]
    buttons.append(cell("←", BRIGHT, WOOD, scale, press="backspace"))
    buttons.append(cell("OK", BRIGHT, WOOD, scale._replace(width=scale.width + 1), press="enter"))
    return side_by_side(buttons, 1)


def width(picture: Picture, scale: Scale) -> int:
    parts = _row(picture, 0, scale), secret_row(picture, scale), tray(picture, scale)
    return max(part[0].cell_len for part in parts)
