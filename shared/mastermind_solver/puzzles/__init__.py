"""Makes puzzles and proves their answers, by steps that a person could take. Only `make` needs NumPy."""

from random import randrange
from typing import NamedTuple

from mastermind_shared import Rules

from ..results import Level

PUZZLE_LEVELS: tuple[Level, ...] = "easy", "medium", "hard"
MOST_PUZZLES = 1000  # in one run
ENOUGH = 3  # puzzles solved on one rung, after which the next is suggested


class Rung(NamedTuple):
    name: str
    rules: Rules
    level: Level


_SMALL, _CLASSIC = Rules.of(pegs=3, symbols="1234"), Rules.of()
LADDER = (
    Rung("First steps", _SMALL, "easy"),
    Rung("Two rows at once", _SMALL, "medium"),
    Rung("The padlock", Rules.of("bulls", pegs=3), "easy"),
    Rung("Classic, easy", _CLASSIC, "easy"),
    Rung("Classic, medium", _CLASSIC, "medium"),
    Rung("Classic, hard", _CLASSIC, "hard"),
)


def new_seed() -> int:
    """Returns one that is short enough to copy from a worksheet."""
    return randrange(1, 1_000_000)


def kind_of(rules: Rules, level: Level | None) -> str:
    """Returns what solved puzzles are counted under.

    >>> kind_of(LADDER[2].rules, "easy")
    '3 of 10, no repeats, easy'
    """
    return (
        f"{rules.pegs} of {len(rules.symbols)}, {'' if rules.repeats else 'no repeats, '}{level or 'other'}"
    )
