"""Looks up the exact optimum in the first positions of the classic game, which take longest to search.

The table maps a position's `key` to its least total and a guess that reaches it.
`python -m tools.openings` writes it.
"""

import json
from collections.abc import Sequence
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from mastermind_shared import Row, Rules

FILE = Path(__file__).with_name("books") / "4x6-openings.json"
DEPTH = 2  # rows
COLOURS = "012345"


class Position(NamedTuple):
    """Names a position in the one way that all those like it share."""

    key: str
    places: tuple[int, ...]  # for each of the key's places, the real one
    symbols: str  # for each of the key's colours, the real one


class Entry(NamedTuple):
    total: int  # the least that the position allows
    code: str  # a guess that reaches it


def covers(rules: Rules) -> bool:
    return (rules.pegs, len(rules.symbols), rules.repeats) == (4, len(COLOURS), True)


def position(rules: Rules, rows: Sequence[Row]) -> Position:
    """Tries every order of the places, with colours numbered as they appear, and returns the lowest."""
    marks = "".join(f" {row.exact},{row.misplaced}" for row in rows)

    def named(places: tuple[int, ...]) -> Position:
        pegs = "".join(row.code[place] for row in rows for place in places)
        symbols = "".join(dict.fromkeys(pegs + rules.symbols))
        colours = pegs.translate(str.maketrans(symbols, COLOURS))
        return Position(key=colours + marks, places=places, symbols=symbols)

    return min(map(named, permutations(range(rules.pegs))))


@cache
def _table() -> dict[str, tuple[int, str]]:
    table: dict[str, tuple[int, str]] = json.loads(FILE.read_bytes())
    return table


def look_up(rules: Rules, rows: Sequence[Row]) -> Entry | None:
    """Returns the table's entry for this position, if it has one, in the rows' own symbols and places."""
    rows = list(dict.fromkeys(rows))  # a repeated guess changes nothing
    if not covers(rules) or len(rows) > DEPTH:
        return None
    key, places, symbols = position(rules, rows)
    if key not in _table():
        return None
    total, guess = _table()[key]
    colour_in = dict(zip(places, map(int, guess), strict=True))
    return Entry(total, "".join(symbols[colour_in[place]] for place in range(rules.pegs)))
