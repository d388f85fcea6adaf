"""Marks a guess."""

from collections.abc import Sequence
from typing import NamedTuple

from .codes import read_any_pegs
from .errors import BadCode
from .rules import COLOURS

_LETTERS = {name: letter for letter, name in COLOURS.items()}


class Marks(NamedTuple):
    exact: int
    misplaced: int

    def dots(self) -> str:
        return "●" * self.exact + "○" * self.misplaced

    def kata(self) -> list[str]:
        return ["p"] * self.exact + ["m"] * self.misplaced


def mark(secret: Sequence[object] | int, guess: Sequence[object] | int) -> Marks:
    """Marks a guess. Each code is a string as typed, a number, or a sequence of any symbols.

    >>> mark("1121", "1241"), mark((1, 1, 2, 1), "1241")
    (Marks(exact=2, misplaced=1), Marks(exact=2, misplaced=1))
    >>> mark("r y g b", "r b c y").kata()
    ['p', 'm', 'm']
    """
    if isinstance(secret, str) and isinstance(guess, str):
        secret, guess = read_any_pegs(secret, guess)
    elif isinstance(secret, str | int) or isinstance(guess, str | int) or _cannot_pair(secret, guess):
        secret, guess = _as_text(secret), _as_text(guess)
    if len(secret) != len(guess):
        raise BadCode(f"the secret has {len(secret)} pegs and the guess has {len(guess)}")
    return Marks(*count_pairs(secret, guess))


def _cannot_pair(secret: Sequence[object], guess: Sequence[object]) -> bool:
    """Says whether one code is all text and the other has none."""
    if not len(secret) or not len(guess) or isinstance(secret[0], str) == isinstance(guess[0], str):
        return False
    return all(len({isinstance(peg, str) for peg in code}) == 1 for code in (secret, guess))


def _as_text(code: Sequence[object] | int) -> list[str]:
    """Returns the pegs as they would be typed, so that 1 pairs with "1", and "Red" with "r"."""
    pegs = read_any_pegs(_text(code))[0] if isinstance(code, str | int) else map(_text, code)
    return [_LETTERS.get(peg, peg) for peg in pegs]


def _text(value: object) -> str:
    return (value if isinstance(value, str) else str(value)).lower()  # str() would give an enum's name


def count_pairs(secret: Sequence[object], guess: Sequence[object]) -> tuple[int, int]:
    """Counts the exact and the misplaced pairs between two codes of one length."""
    unpaired = list(secret)
    exact = 0
    for place, peg in enumerate(guess):
        if peg == secret[place]:
            exact += 1
        if peg in unpaired:
            unpaired.remove(peg)
    # Which pegs pair up does not change how many do, so the misplaced are simply the rest.
    return exact, len(secret) - len(unpaired) - exact
