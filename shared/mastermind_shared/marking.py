"""The marker."""

from collections.abc import Sequence
from typing import NamedTuple

from .codes import read_any_pegs
from .errors import BadCode


class Marks(NamedTuple):
    exact: int
    misplaced: int

    def dots(self) -> str:
        return "●" * self.exact + "○" * self.misplaced

    def kata(self) -> list[str]:
        return ["p"] * self.exact + ["m"] * self.misplaced


def mark(secret: Sequence[object], guess: Sequence[object]) -> Marks:
    """Mark a guess. Each code is a string as typed, or a sequence of any symbols.

    >>> mark("1121", "1241")
    Marks(exact=2, misplaced=1)
    >>> mark("r y g b", "r b c y").kata()
    ['p', 'm', 'm']
    """
    typed = iter(read_any_pegs(*[code for code in (secret, guess) if isinstance(code, str)]))
    secret = next(typed) if isinstance(secret, str) else secret
    guess = next(typed) if isinstance(guess, str) else guess
    if len(secret) != len(guess):
        raise BadCode(f"the secret has {len(secret)} pegs and the guess has {len(guess)}")
    return Marks(*count_pairs(secret, guess))


def count_pairs(secret: Sequence[object], guess: Sequence[object]) -> tuple[int, int]:
    """The exact and the misplaced pairs between two codes of one length."""
    unpaired = list(secret)
    exact = 0
    for place, peg in enumerate(guess):
        if peg == secret[place]:
            exact += 1
        if peg in unpaired:
            unpaired.remove(peg)
    # Which pegs pair up does not change how many do, so the misplaced are simply the rest.
    return exact, len(secret) - len(unpaired) - exact
