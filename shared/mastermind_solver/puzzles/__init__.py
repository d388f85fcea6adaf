"""Makes puzzles and proves their answers, by steps that a person could take. Only `make` needs NumPy."""

from random import randrange
from typing import NamedTuple

from mastermind_shared import MastermindError, Rules

from .. import check_size
from ..results import Level

PUZZLE_LEVELS: tuple[Level, ...] = "easy", "medium", "hard"
MOST_PUZZLES = 1000  # in one run
ON_A_SHEET = 6  # puzzles
ENOUGH = 3  # puzzles solved on one rung, after which the next is suggested

# The least that a game needs to have a medium or a hard puzzle, as found by searching the small games.
_SYMBOLS_FOR_TWO_PEGS = {"medium": 5, "hard": 3}
_CODES_FOR_MORE_PEGS = 8


class Rung(NamedTuple):
    name: str
    rules: Rules
    level: Level


_SMALL = Rules.of(pegs=3, symbols="1234")
_CLASSIC = Rules.of()
LADDER = (
    Rung("First steps", _SMALL, "easy"),
    Rung("Two rows at once", _SMALL, "medium"),
    Rung("The padlock", Rules.of("bulls", pegs=3), "easy"),
    Rung("Classic, easy", _CLASSIC, "easy"),
    Rung("Classic, medium", _CLASSIC, "medium"),
    Rung("Classic, hard", _CLASSIC, "hard"),
)
SUMMIT = Rung("Master's puzzles", Rules.of("super"), "hard")  # for those who have climbed the whole ladder


def check_level(rules: Rules, level: Level) -> None:
    """Refuses a game that is too large, or so small that easier reasoning solves all its puzzles."""
    check_size(rules)
    if level == "easy":
        return
    if rules.pegs == 2:
        too_small = len(rules.symbols) < _SYMBOLS_FOR_TWO_PEGS[level]
    else:
        too_small = rules.size < _CODES_FOR_MORE_PEGS
    if too_small:
        raise MastermindError(f"a game this small has no {level} puzzles; try more pegs or symbols")


def new_seed() -> int:
    """Returns one that is short enough to copy from a worksheet."""
    return randrange(1, 1_000_000)


def kind_of(rules: Rules, level: Level | None) -> str:
    """Returns what solved puzzles are counted under.

    >>> kind_of(LADDER[2].rules, "easy")
    '3 of 10, no repeats, easy'
    """
    repeats = "" if rules.repeats else "no repeats, "
    return f"{rules.pegs} of {len(rules.symbols)}, {repeats}{level or 'other'}"
