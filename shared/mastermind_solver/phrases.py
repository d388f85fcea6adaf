"""Holds small pieces of the coach's sentences. They are ASCII, but for the marks ● and ○."""

from collections.abc import Iterable

from mastermind_shared import Marks, Rules
from mastermind_shared.rules import COLOURS

NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight"
ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"
_SAID_WITH_A_VOWEL_FIRST = {*"8aefhilmnorsx", "orange"}


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def drawn(marks: Marks) -> str:
    return marks.dots() or "no marks"


def symbol_name(symbol: str, rules: Rules) -> str:
    are_colours = set(rules.symbols) <= set(COLOURS)
    return COLOURS[symbol] if are_colours else symbol


def plural_name(name: str) -> str:
    is_a_letter = len(name) == 1 and name.isalpha()
    return f"{name}'s" if is_a_letter else f"{name}s"


def counted(count: int, noun: str) -> str:
    """
    >>> counted(0, "mark"), counted(1, "mark")
    ('no marks', 'one mark')
    """
    return f"{NUMBERS[count]} {noun}{'' if count == 1 else 's'}"


def number_or_none(count: int) -> str:
    return NUMBERS[count] if count else "none"


def so_many(count: int, name: str) -> str:
    """
    >>> so_many(0, "red"), so_many(2, "red"), so_many(2, "5"), so_many(2, "a")
    ('no red', 'two reds', 'two 5s', "two a's")
    """
    return f"{NUMBERS[count]} {plural_name(name) if count > 1 else name}"


def one(name: str) -> str:
    """
    >>> one("red"), one("orange"), one("8"), one("r")
    ('a red', 'an orange', 'an 8', 'an r')
    """
    return f"an {name}" if name in _SAID_WITH_A_VOWEL_FIRST else f"a {name}"
