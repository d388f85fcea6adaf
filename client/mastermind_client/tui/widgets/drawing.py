"""Draws pegs and marks as text, at several sizes. A style's `meta` says what a click on it means."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from mastermind_shared import Marks, Rules

from ...text.pegs import peg_colours
from ...text.words import minutes

FAINT = "#a08a70"
GOLD = "#f2c14e"
BRIGHT = "#fff6e6"
GOOD = "#7ed491"
BAD = "#ff8a7a"
HOLE = "#1a120a"
WOOD = "#7a4f2b"
CITED = "#24506b"
SURFACE = "#2f2114"  # any lighter, and 256 colours would round it to red
HIDDEN_ROW = "■"  # stands for a guess whose marks are withheld


class Scale(NamedTuple):
    width: int  # of a peg
    height: int
    gap: int
    pitch: int  # the lines that a row takes


LARGE = Scale(7, 3, 2, 3)
MEDIUM = Scale(5, 1, 2, 2)
AIRY = Scale(3, 1, 1, 2)
SMALL = Scale(3, 1, 1, 1)

Block = list[Text]  # lines of one width


def cell(face: str, ink: str, paint: str, scale: Scale, **meta: object) -> Block:
    lines = [Text(face.center(scale.width), f"bold {ink} on {paint}")]
    if scale.height == 3:
        top, bottom = (Text(half * scale.width, paint) for half in "▄▀")
        lines = [top, *lines, bottom]
    for line in lines if meta else ():
        line.stylize(Style(meta=meta))
    return lines


def label(text: Text | str, scale: Scale) -> Block:
    text = Text(text) if isinstance(text, str) else text
    blank = [Text(" " * text.cell_len)] * (scale.height // 2)
    return [*blank, text, *blank]


def side_by_side(blocks: Sequence[Block], gap: int = 0) -> Block:
    return [Text(" " * gap).join(lines) for lines in zip(*blocks, strict=True)]


def colours(symbol: str, rules: Rules, crossed: Collection[str] = ()) -> tuple[str, str]:
    if symbol in crossed:
        return FAINT, HOLE
    paint, ink = peg_colours(symbol, rules)
    return f"color({ink})", f"color({paint})"


def code_cells(code: str, rules: Rules, scale: Scale, crossed: Collection[str] = ()) -> Block:
    return side_by_side([cell(peg, *colours(peg, rules, crossed), scale) for peg in code], scale.gap)


def pegs(code: str, rules: Rules, gap: int = 1) -> Text:
    return code_cells(code, rules, SMALL._replace(gap=gap))[0]


def code_block(text: str, rules: Rules, large: bool) -> Block:
    return code_cells(text, rules, LARGE if large else SMALL)


def logo(large: bool) -> Text:
    scale = Scale(5, 3, 2, 3) if large else SMALL
    rules = Rules.of("bulls")
    cells = [cell(letter, *colours(str(index), rules), scale) for index, letter in enumerate("MASTERMIND")]
    return Text("\n").join(side_by_side(cells, scale.gap))


def key_pegs(rules: Rules) -> tuple[Text, Text]:
    """Returns the exact and the misplaced mark, which differ by shape."""
    exact, misplaced = "pm" if rules.preset == "kata" else "●○"
    return Text(exact, f"bold {'#ff5f5f' if rules.preset == 'board' else BRIGHT}"), Text(misplaced, BRIGHT)


def marks(given: Marks, rules: Rules, gap: int = 1) -> Text:
    exact, misplaced = key_pegs(rules)
    keys = [exact] * given.exact + [misplaced] * given.misplaced
    return Text(" " * gap).join(keys + [Text("·", FAINT)] * (rules.pegs - len(keys)))


def empty_row(rules: Rules, scale: Scale) -> Text:
    return Text((" " * scale.gap).join(["·".center(scale.width)] * rules.pegs), FAINT)


def goal(word: str, *, in_place_of: Text) -> Text:
    """Flags a row that would win or draw, in the place of its marks. With no word, or no room, they stay."""
    width = in_place_of.cell_len
    fitting = [flag for flag in (f"to {word}", word) if len(flag) <= width]
    if not word or not fitting:
        return in_place_of
    return Text(fitting[0].ljust(width), f"bold {GOOD if word in ('win', 'lead') else GOLD}")


def withheld_marks(rules: Rules, gap: int = 1) -> Text:
    return Text((" " * gap).join("?" * rules.pegs), FAINT)


def clue(number: int, code: Text, ending: Text, cited: bool, number_style: str = "") -> Text:
    """Draws a row to reason from, which stands out while a reason cites it."""
    line = Text.assemble((f"{'»' if cited else ' '}{number:2}  ", number_style), code, "  ", ending)
    line.stylize_before(Style(bgcolor=CITED if cited else None))
    return line


def reason(sentence: str, rules: Rules, style: str = "") -> Text:
    """Draws marks as the rows have them, and paints each mention of a row as the cited rows are painted."""
    keys = dict(zip("●○", key_pegs(rules), strict=True))
    text = Text.assemble(*(keys.get(character, character) for character in sentence), style=style)
    text.highlight_regex(r"\b[Rr]ows? \d+((, | and )\d+\b)*", f"bold on {CITED}")
    return text


def clock(seconds_left: float | None, whole: int | None) -> Text:
    if seconds_left is None or not whole:
        return Text()
    left = math.ceil(seconds_left)
    bar = min(12, math.ceil(12 * seconds_left / whole))
    style = f"bold {BAD}" if left <= 10 else GOLD
    return Text.assemble((f"Clock {minutes(left)} {'━' * bar}", style), ("─" * (12 - bar), FAINT))
