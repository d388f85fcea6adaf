"""Estimates roughly how many guesses best play needs, in a game too large to search."""

from functools import lru_cache

import numpy as np

from mastermind_shared import Row, Rules

from .book import book_guess
from .search import total_after_possible_code, total_of_few
from .space import Codes, Space, space_of

WINNING_GUESS = 0.85  # It is under one, since a lucky guess sometimes wins early.


@lru_cache(maxsize=16)
def estimated_par(rules: Rules, opening: int) -> float:
    space = space_of(rules)
    if book_guess(rules, ()):
        return _by_the_book(space, (), space.all) / space.size
    # As if each guess told as much as the opening, and then one more were needed to win.
    shares = np.unique_counts(space.against(opening, space.all)).counts / space.size
    bits_a_guess = -(shares * np.log2(shares)).sum()
    return float(WINNING_GUESS + np.log2(space.size) / bits_a_guess)


def _by_the_book(space: Space, rows: tuple[Row, ...], secrets: Codes) -> int:
    """Returns the total of guesses for these secrets, following the book for as long as it goes."""
    count = len(secrets)
    if count <= 2:
        return total_of_few(count)
    code = book_guess(space.rules, rows)
    if code is None:  # so few are left that two more guesses nearly always tell them apart
        return total_after_possible_code(count, max(space.outcomes(secrets)))
    return count + sum(
        _by_the_book(space, (*rows, space.row(code, part[0])), part)
        for part in space.split(space.number(code), secrets)
    )
