"""The board as text, at the largest size that fits. A style's `meta` says what a click on it means."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from mastermind_shared import Marks, Rules
from mastermind_shared.protocol import State
from mastermind_shared.text import plural

from ..text.pegs import peg_colours
from .draft import GAP, Draft

FAINT = "#a08a70"
GOLD = "#f2c14e"
BRIGHT = "#fff6e6"
GOOD = "#7ed491"
BAD = "#ff8a7a"
HOLE = "#1a120a"
WOOD = "#7a4f2b"
SURFACE = "#2f2114"  # any lighter, and 256 colours would round it to red
BAR = 6  # cells for the bar of codes left, when all are


class Scale(NamedTuple):
    width: int  # of a peg
    height: int
    gap: int
    pitch: int  # the lines that a row takes


LARGE, MEDIUM, AIRY, SMALL = Scale(7, 3, 2, 3), Scale(5, 1, 2, 2), Scale(3, 1, 1, 2), Scale(3, 1, 1, 1)

Block = list[Text]  # lines of one width


class Picture(NamedTuple):
    """All that the board shows."""

    state: State
    draft: Draft
    drafting: bool
    revealed: bool  # the setter's own secret
    codes_left: Sequence[int] | None  # after each row, as far as they are counted; None for no such column
    sent: str | None = None  # a guess that has no marks yet


def _cell(face: str, ink: str, paint: str, scale: Scale, **meta: object) -> Block:
    lines = [Text(face.center(scale.width), f"bold {ink} on {paint}")]
    if scale.height == 3:
        top, bottom = (Text(half * scale.width, paint) for half in "▄▀")
        lines = [top, *lines, bottom]
    for line in lines if meta else ():
        line.stylize(Style(meta=meta))
    return lines


def _label(text: Text | str, scale: Scale) -> Block:
    text = Text(text) if isinstance(text, str) else text
    blank = [Text(" " * text.cell_len)] * (scale.height // 2)
    return [*blank, text, *blank]


def _beside(blocks: Sequence[Block], gap: int = 0) -> Block:
    return [Text(" " * gap).join(lines) for lines in zip(*blocks, strict=True)]


def _colours(symbol: str, rules: Rules, crossed: Collection[str] = ()) -> tuple[str, str]:
    if symbol in crossed:
        return FAINT, HOLE
    paint, ink = peg_colours(symbol, rules)
    return f"color({ink})", f"color({paint})"


def _code(code: str, rules: Rules, scale: Scale, crossed: Collection[str] = ()) -> Block:
    return _beside([_cell(peg, *_colours(peg, rules, crossed), scale) for peg in code], scale.gap)


def pegs(code: str, rules: Rules, gap: int = 1) -> Text:
    return _code(code, rules, SMALL._replace(gap=gap))[0]


def code_block(text: str, rules: Rules, large: bool) -> Block:
    return _code(text, rules, LARGE if large else SMALL)


def logo(large: bool) -> Text:
    scale, rules = Scale(5, 3, 2, 3) if large else SMALL, Rules.of("bulls")
    cells = [_cell(letter, *_colours(str(index), rules), scale) for index, letter in enumerate("MASTERMIND")]
    return Text("\n").join(_beside(cells, scale.gap))


def key_pegs(rules: Rules) -> tuple[Text, Text]:
    """Exact and misplaced, which differ by shape."""
    exact, misplaced = "pm" if rules.preset == "kata" else "●○"
    return Text(exact, f"bold {'#ff5f5f' if rules.preset == 'board' else BRIGHT}"), Text(misplaced, BRIGHT)


def marks(given: Marks, rules: Rules, gap: int = 1) -> Text:
    exact, misplaced = key_pegs(rules)
    keys = [exact] * given.exact + [misplaced] * given.misplaced
    return Text(" " * gap).join(keys + [Text("·", FAINT)] * (rules.pegs - len(keys)))


def _draft(draft: Draft, scale: Scale, hidden: bool) -> Block:
    slots, cursor, _ = draft.layout
    cells = []
    for slot, peg in enumerate(slots):
        if peg == GAP:
            face, colours = "_", (BRIGHT, HOLE)
        elif peg not in draft.rules.symbols:
            face, colours = peg if peg.isascii() and not hidden else "✕", (BAD, HOLE)
        else:
            face, colours = (
                ("◆", (BRIGHT, WOOD)) if hidden else (peg, _colours(peg, draft.rules, draft.crossed))
            )
        left, right = "[]" if slot == cursor else "  "
        cells.append(_cell(left + face + ("*" if slot in draft.held else right), *colours, scale, slot=slot))
    return _beside(cells, scale.gap)


def _codes_left(picture: Picture, index: int, scale: Scale) -> Text:
    """The count, and a bar as long as the information still missing."""
    size, counts = picture.state.rules.size, picture.codes_left
    if counts is None:
        return Text()
    digits = max(4, len(f"{size:,}"))
    longest = 0 if picture.state.phase == "over" and scale.width == 3 else BAR  # the result needs the room
    if index >= len(counts):
        return Text(" " * (digits + longest + 2))
    bar = "▬" * math.ceil(longest * math.log(max(1, counts[index]), size))
    return Text.assemble((f" {counts[index]:>{digits},} ", BRIGHT), (bar.ljust(longest), GOLD))


def _line(label: Text, code: Block, after: Text, scale: Scale) -> Block:
    return _beside([_label(label, scale), code, _label(after, scale)], scale.gap)


def _row(picture: Picture, index: int, scale: Scale) -> Block:
    state, draft, rules = picture.state, picture.draft, picture.state.rules
    row = state.rows[index] if index < len(state.rows) else None
    sent = picture.sent if index == len(state.rows) else None
    current = index == len(state.rows) + bool(picture.sent) and state.phase != "over"
    label = Text(f"{index + 1:2} ", BRIGHT if row or sent else FAINT)
    if current and state.phase == "guessing":
        label = Text(f"{index + 1:2}▶", f"bold {GOLD}")
    if row:
        code = _code(row.code, rules, scale, draft.crossed if picture.drafting else ())
    elif sent:
        code = _code(sent, rules, scale)
    elif current and picture.drafting and state.role == "breaker":
        code = _draft(draft, scale, hidden=False)
    else:
        code = _label(Text((" " * scale.gap).join(["·".center(scale.width)] * rules.pegs), FAINT), scale)
    keys = marks(row.marks if row else Marks(0, 0), rules)
    if sent:
        keys = Text("…".ljust(keys.cell_len), GOLD)
    return _line(label, code, Text.assemble(" ", keys, _codes_left(picture, index, scale)), scale)


def lines_needed(state: State, scale: Scale) -> int:
    """For the rows. With large pegs, the last of the unplayed ones are only counted."""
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
        drawn += [Text()] * (scale.pitch - scale.height) * bool(index) + _row(picture, index, scale)
    if shown < turns:
        drawn.append(Text(plural(turns - shown, "more turn").center(drawn[0].cell_len), FAINT))
    return drawn


def secret_row(picture: Picture, scale: Scale) -> Block:
    state, rules = picture.state, picture.state.rules
    choosing = picture.drafting and state.role == "setter"
    if choosing:
        code = _draft(picture.draft, scale, hidden=not picture.revealed)
    elif state.secret and (picture.revealed or state.phase == "over"):
        code = _code(state.secret, rules, scale)
    else:
        code = _beside([_cell("?" if state.commitment else "", BRIGHT, WOOD, scale)] * rules.pegs, scale.gap)
    after = Text(" secret".ljust(2 * rules.pegs), GOLD if choosing else FAINT)
    if picture.codes_left is not None:
        room = _codes_left(picture, rules.turns, scale).cell_len
        after.append(("codes left" if room > 10 else "left").center(room), FAINT)
    return _line(Text("  ▶" if choosing else "   ", GOLD), code, after, scale)


def tray(picture: Picture, scale: Scale) -> Block:
    rules, crossed = picture.state.rules, picture.draft.crossed if picture.drafting else ()
    scale = scale._replace(width=min(scale.width, 5))
    buttons = [
        _cell(f"✕{peg}" if peg in crossed else peg, *_colours(peg, rules, crossed), scale, symbol=peg)
        for peg in rules.symbols
    ]
    buttons.append(_cell("←", BRIGHT, WOOD, scale, press="backspace"))
    buttons.append(_cell("OK", BRIGHT, WOOD, scale._replace(width=scale.width + 1), press="enter"))
    return _beside(buttons, 1)


def width(picture: Picture, scale: Scale) -> int:
    parts = _row(picture, 0, scale), secret_row(picture, scale), tray(picture, scale)
    return max(part[0].cell_len for part in parts)
