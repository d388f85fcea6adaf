"""Prints pegs and marks as text. A peg always carries its letter or digit, so colour is never needed."""

from collections.abc import Sequence

from mastermind_shared import Marks, Row, Rules
from mastermind_shared.command import can_print, colour_is_on

# Background and text, from the 256-colour palette, so that a terminal's theme cannot change them.
_COLOURS = {
    "r": (160, 231),
    "y": (220, 16),
    "g": (28, 231),
    "c": (44, 16),
    "p": (92, 231),
    "o": (208, 16),
    "b": (26, 231),
    "w": (252, 16),
    "pink": (211, 16),
    "brown": (94, 231),
}
_IN_TURN = "r", "y", "g", "b", "p", "o", "c", "w", "pink", "brown"


def peg_colours(symbol: str, rules: Rules) -> tuple[int, int]:
    """Returns a peg's paint and ink. Colour letters keep their own, and other symbols take what is left."""
    if symbol in _COLOURS:
        return _COLOURS[symbol]
    spare = [name for name in _IN_TURN if name not in set(rules.symbols)]
    others = [each for each in rules.symbols if each not in _COLOURS]
    return _COLOURS[spare[others.index(symbol)] if symbol in others else "w"]


def show_code(code: str, rules: Rules) -> str:
    if not colour_is_on():
        return code
    return "".join("\x1b[1;48;5;{};38;5;{}m {} \x1b[0m".format(*peg_colours(peg, rules), peg) for peg in code)


def plain_marks(marks: Marks, kata: bool = False) -> str:
    if kata:
        return str(marks.kata())
    dots = marks.dots() or "(none)"
    return dots if can_print(dots) else "X" * marks.exact + "O" * marks.misplaced


def show_marks(marks: Marks, rules: Rules) -> str:
    text = plain_marks(marks, rules.preset == "kata")
    if rules.preset == "board" and colour_is_on() and any(marks):
        # On grey, so that white shows on a light terminal too.
        return f"\x1b[48;5;238;38;5;203m{text[: marks.exact]}\x1b[38;5;231m{text[marks.exact :]}\x1b[0m"
    return text


def legend(rules: Rules) -> tuple[str, str]:
    """Returns the sign for an exact peg, and for a misplaced one."""
    return (
        ("p", "m")
        if rules.preset == "kata"
        else (show_marks(Marks(1, 0), rules), show_marks(Marks(0, 1), rules))
    )


def with_marks(sentence: str, rules: Rules) -> str:
    """Gives the marks in one of the coach's sentences the signs that the rows have."""
    signs = "pm" if rules.preset == "kata" else plain_marks(Marks(1, 1))
    return sentence.translate(str.maketrans("●○", signs))


def show_row(turn: int, row: Row, rules: Rules) -> str:
    return f"{turn:2}. {show_code(row.code, rules)}  {show_marks(row.marks, rules)}"


def show_rows(rows: Sequence[Row], rules: Rules) -> list[str]:
    return [show_row(turn, row, rules) for turn, row in enumerate(rows, 1)]
