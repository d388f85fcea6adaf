"""Holds small pieces of the coach's sentences. They are ASCII, so that every front end can show them."""

from collections.abc import Iterable, Sequence

from mastermind_shared import Marks, Rules
from mastermind_shared.rules import COLOURS

NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight"
ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def rows_show(numbers: Sequence[int]) -> str:
    return f"Row {numbers[0]} shows" if len(numbers) == 1 else f"Rows {listed(numbers)} show"


def marks_in_words(marks: Marks) -> str:
    """
    >>> marks_in_words(Marks(1, 2)), marks_in_words(Marks(0, 0))
    ('one in the right place and two in a wrong place', 'no marks')
    """
    kinds = zip(marks, ("the right", "a wrong"), strict=True)
    return " and ".join(f"{NUMBERS[count]} in {kind} place" for count, kind in kinds if count) or "no marks"


def symbol_name(symbol: str, rules: Rules) -> str:
    return COLOURS[symbol] if set(rules.symbols) <= set(COLOURS) else symbol


def so_many(count: int, name: str) -> str:
    """
    >>> so_many(0, "red"), so_many(2, "red"), so_many(2, "5"), so_many(2, "a")
    ('no red', 'two reds', 'two 5s', "two a's")
    """
    ending = "'s" if len(name) == 1 and name.isalpha() else "s"
    return f"{NUMBERS[count]} {name}{ending if count > 1 else ''}"


def one(name: str) -> str:
    """
    >>> one("red"), one("orange"), one("8"), one("r")
    ('a red', 'an orange', 'an 8', 'an r')
    """
    return f"{'an' if name in (*'8aefhilmnorsx', 'orange') else 'a'} {name}"
