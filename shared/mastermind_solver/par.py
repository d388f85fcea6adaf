"""Estimates roughly how many guesses best play needs, in a game too large to search."""

from functools import lru_cache

import numpy as np

from mastermind_shared import Row, Rules

from .book import book_guess
from .space import Codes, Space, space_of


@lru_cache(maxsize=16)
def estimated_par(rules: Rules, opening: int) -> float:
    space = space_of(rules)
    if book_guess(rules, ()):
        return _by_the_book(space, (), space.all) / space.size
    # As if each guess told as much as the opening, and then one more were needed to win.
    shares = np.unique_counts(space.against(opening, space.all)).counts / space.size
    return float(0.85 + np.log2(space.size) / -(shares * np.log2(shares)).sum())


def _by_the_book(space: Space, rows: tuple[Row, ...], secrets: Codes) -> int:
    count = len(secrets)
    if count <= 2:
        return 2 * count - 1
    code = book_guess(space.rules, rows)
    if code is None:  # so few are left that two more guesses nearly always tell them apart
        return 3 * count - 1 - max(len(set(marks)) for marks in space.marks(secrets, secrets).tolist())
    return count + sum(
        _by_the_book(space, (*rows, space.row(code, part[0])), part)
        for part in space.split(space.number(code), secrets)
    )
