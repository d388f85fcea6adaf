"""Finds a plain fact about a symbol or a place, which earlier rows had shown and a guess ignored."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_
from typing import Literal, NamedTuple

import numpy as np

from mastermind_shared import Row

from .phrases import NUMBERS, ORDINALS, rows_show, so_many, symbol_name
from .space import Array, Space


class Slip(NamedTuple):
    """Names something that a guess may have wrong."""

    kind: Literal["too many", "too few", "place"]
    about: int  # a colour, or a place


def ignored_fact(space: Space, earlier: Sequence[Row], guess: int) -> tuple[str, tuple[int, ...]] | None:
    """Returns a sentence and the few rows that prove it, or None if no one fact rules the guess out."""
    fitting = {number: _as_bits(space.fits(row, space.all)) for number, row in enumerate(earlier, 1)}
    proofs = [
        (numbers, slip, int(alike.sum()))
        for slip, alike in _slips(space, guess)
        if (numbers := _rows_that_rule_out(_as_bits(alike), fitting))
    ]
    if not proofs:
        return None
    # Of those that need the fewest rows, the one that rules out the most codes tells most.
    numbers, slip, _ = min(proofs, key=lambda proof: (len(proof[0]), -proof[2]))
    digits = space.digits[:, space.possible(earlier[number - 1] for number in numbers)]
    return f"{rows_show(numbers)} that {_fact(space, slip, digits, guess)}.", numbers


def _as_bits(chosen: Array) -> int:
    return int.from_bytes(np.packbits(chosen).tobytes())


def _slips(space: Space, guess: int) -> Iterator[tuple[Slip, Array]]:
    """Yields each possible slip, the easiest to see first, with the codes that share it."""
    counts = [(space.digits == colour).sum(axis=0, dtype=np.uint8) for colour in range(space.colours)]
    for colour, count in enumerate(counts):
        yield Slip("too many", colour), count >= count[guess]
    for colour, count in enumerate(counts):
        yield Slip("too few", colour), count <= count[guess]
    for place, digit in enumerate(space.digits):
        yield Slip("place", place), digit == digit[guess]


def _rows_that_rule_out(codes: int, fitting: dict[int, int]) -> tuple[int, ...]:
    """Returns rows that none of the codes fits, with none to spare, or no rows if even all are not enough."""

    def enough(numbers: tuple[int, ...]) -> bool:
        return not reduce(and_, (fitting[number] for number in numbers), codes)

    needed = tuple(fitting)
    if not enough(needed):
        return ()
    for size in 1, 2:
        if few := next(filter(enough, combinations(fitting, size)), None):
            return few
    for number in reversed(fitting):
        if enough(rest := tuple(other for other in needed if other != number)):
            needed = rest
    return needed


def _fact(space: Space, slip: Slip, digits: Array, guess: int) -> str:
    """Says the most that can be said on that point of all the codes with these digits."""
    names = [symbol_name(symbol, space.rules) for symbol in space.rules.symbols]
    if slip.kind == "place":
        there, peg = digits[slip.about], f"the secret's {ORDINALS[slip.about]} peg"
        if (there == there[0]).all():
            return f"{peg} is {names[there[0]]}"
        return f"{peg} is not {names[space.digits[slip.about, guess]]}"
    counts = (digits == slip.about).sum(axis=0)
    least, most, name = int(counts.min()), int(counts.max()), names[slip.about]
    played = int((space.digits[:, guess] == slip.about).sum())
    if least == most:
        has = f"{'exactly ' if most else ''}{so_many(most, name)}"
    else:
        has = (
            f"at most {so_many(most, name)}"
            if slip.kind == "too many"
            else f"at least {so_many(least, name)}"
        )
    return f"the secret has {has}, and this guess has {NUMBERS[played] if played else 'none'}"
