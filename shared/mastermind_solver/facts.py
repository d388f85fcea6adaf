"""Finds a plain fact about a symbol or a place, which earlier rows had shown and a guess ignored."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_
from typing import Literal, NamedTuple

import numpy as np

from mastermind_shared import Row

from .phrases import ORDINALS, number_or_none, rows_show, so_many, symbol_name
from .space import Array, Space


class Slip(NamedTuple):
    """Names something that a guess may have wrong."""

    kind: Literal["too many", "too few", "place"]
    about: int  # a colour, or a place


class IgnoredFact(NamedTuple):
    text: str
    cites: tuple[int, ...]  # the few rows that prove it, from 1


class _Proof(NamedTuple):
    slip: Slip
    cites: tuple[int, ...]
    codes_ruled_out: int


def ignored_fact(space: Space, earlier: Sequence[Row], guess: int) -> IgnoredFact | None:
    """Returns None if no one fact rules the guess out.

    A slip is proven if no code that shares it, such as every code with two 5s or more, fits some of the rows.
    """
    fitting = {number: _as_bits(space.fits(row, space.all)) for number, row in enumerate(earlier, 1)}
    proofs = []
    for slip, shares_it in _slips(space, guess):
        if cites := _rows_that_rule_out(_as_bits(shares_it), fitting):
            proofs.append(_Proof(slip, cites, codes_ruled_out=int(shares_it.sum())))
    if not proofs:
        return None
    # Of those that need the fewest rows, the one that rules out the most codes tells most.
    slip, cites, _ = min(proofs, key=lambda proof: (len(proof.cites), -proof.codes_ruled_out))
    digits = space.digits[:, space.possible(earlier[number - 1] for number in cites)]
    return IgnoredFact(f"{rows_show(cites)} that {_fact(space, slip, digits, guess)}.", cites)


def _as_bits(chosen: Array) -> int:
    """Returns a set of codes as one bit for each, which is the quickest form to intersect."""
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
        rest = tuple(other for other in needed if other != number)
        if enough(rest):
            needed = rest
    return needed


def _fact(space: Space, slip: Slip, digits: Array, guess: int) -> str:
    """Says the most that can be said on that point of all the codes with these digits."""
    names = [symbol_name(symbol, space.rules) for symbol in space.rules.symbols]
    if slip.kind == "place":
        peg = f"the secret's {ORDINALS[slip.about]} peg"
        colours_there = digits[slip.about]
        if (colours_there == colours_there[0]).all():
            return f"{peg} is {names[colours_there[0]]}"
        return f"{peg} is not {names[space.digits[slip.about, guess]]}"

    name = names[slip.about]
    counts = (digits == slip.about).sum(axis=0)
    least = int(counts.min())
    most = int(counts.max())
    if most == 0:
        has = f"no {name}"
    elif least == most:
        has = f"exactly {so_many(most, name)}"
    elif slip.kind == "too many":
        has = f"at most {so_many(most, name)}"
    else:
        has = f"at least {so_many(least, name)}"
    played = int((space.digits[:, guess] == slip.about).sum())
    return f"the secret has {has}, and this guess has {number_or_none(played)}"
