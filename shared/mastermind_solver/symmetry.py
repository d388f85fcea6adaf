"""Thins out guesses that differ only by renaming colours and swapping places, as they are equally good.

Before any guess, 1123 is as good as 4456 or 2311. After 1123, swapping the first two places still changes
nothing, and nor does swapping the last two while 2 and 3 trade names. Each guess leaves fewer such changes.
Of the codes that they turn into each other, only the lowest need be tried.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple, Self

import numpy as np

from .space import Array, Codes, Space

Order = tuple[int, ...]
UNNAMED = 255


class Symmetry(NamedTuple):
    """Holds the changes that leave every guess so far as it is."""

    unused: tuple[int, ...]  # colours in no guess yet, which can be swapped freely
    swaps: tuple[tuple[Order, Order], ...]  # a new order of places, and the renaming that undoes it

    @classmethod
    def of(cls, space: Space, guesses: Iterable[int] = ()) -> Self:
        unnamed = (UNNAMED,) * space.colours
        swaps = tuple((order, unnamed) for order in _orders(space.pegs))
        symmetry = cls(unused=tuple(range(space.colours)), swaps=swaps)
        for guess in guesses:
            symmetry = symmetry.after(space, guess)
        return symmetry

    def after(self, space: Space, guess: int) -> Self:
        if not self.unused and not self.swaps:
            return self
        pegs = space.digits[:, guess].tolist()
        swaps = []
        for order, earlier in self.swaps:
            if names := _renaming_that_undoes(order, pegs, earlier):
                swaps.append((order, names))
        unused = tuple(colour for colour in self.unused if colour not in pegs)
        return type(self)(unused=unused, swaps=tuple(swaps))

    def lowest(self, space: Space) -> Codes:
        """Returns codes that include the lowest of each class."""
        return _lowest(space, self)

    def guesses(self, space: Space, secrets: Codes) -> Codes:
        """Returns the guesses that are worth trying against these secrets."""
        return space.without_spares(self.lowest(space), secrets)


def _renaming_that_undoes(order: Order, pegs: list[int], earlier: Order) -> Order | None:
    """Extends a renaming so that it turns these pegs, in that order, back into themselves, if any can."""
    names = list(earlier)
    for peg, place in zip(pegs, order, strict=True):
        moved_here = pegs[place]
        if names[moved_here] == UNNAMED and peg not in names:
            names[moved_here] = peg
        elif names[moved_here] != peg:
            return None
    return tuple(names)


def _orders(pegs: int) -> list[Order]:
    """Returns new orders of the places."""
    if pegs <= 5:
        return list(permutations(range(pegs)))[1:]
    # Any subset of the orders is sound, and swapping two places finds most of what there is.
    pairs = combinations(range(pegs), 2)
    return [tuple({a: b, b: a}.get(place, place) for place in range(pegs)) for a, b in pairs]


@lru_cache(maxsize=256)
def _lowest(space: Space, symmetry: Symmetry) -> Codes:
    codes = in_order_of_use(space, symmetry.unused)
    place_values = space.colours ** np.arange(space.pegs)[::-1]
    for order, names in symmetry.swaps:
        digits = space.digits[:, codes]
        changed = _renamed(digits[list(order)], names, symmetry.unused)
        codes = codes[place_values @ digits <= place_values @ changed]
    return codes


def in_order_of_use(space: Space, unused: tuple[int, ...]) -> Codes:
    """Returns the codes that bring in unused colours from the lowest up."""
    if len(unused) < 2:
        return space.all
    ranks = np.zeros(space.colours, np.uint8)
    ranks[list(unused)] = np.arange(1, len(unused) + 1)
    highest = np.zeros(space.size, np.uint8)
    keep = np.ones(space.size, bool)
    for digit in space.digits:
        rank = ranks.take(digit)
        keep &= rank <= highest + 1
        np.maximum(highest, rank, out=highest)
    return np.flatnonzero(keep)


def _renamed(digits: Array, names: Order, unused: tuple[int, ...]) -> Array:
    """Gives used colours their new names, and names unused ones in order of appearance."""
    renamed = np.array(names, np.uint8).take(digits)
    if not unused:
        return renamed
    spare = np.array([*unused, 0], np.uint8)  # The extra one is read, but never used, once all are taken.
    taken = np.zeros(digits.shape[1], np.intp)
    for peg in range(len(digits)):
        new = renamed[peg] == UNNAMED
        np.copyto(renamed, spare.take(taken), where=new & (digits == digits[peg]))
        taken += new
    return renamed
