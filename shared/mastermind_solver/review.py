"""How good each guess of a finished game was."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from mastermind_shared import Row, Rules, mark

from .advice import Contradiction, choose, conflict, search_for
from .search import OutOfBudget
from .space import Codes, Space, space_of
from .strategies import estimated_guesses
from .symmetry import Symmetry

NOISE = 0.03  # an estimated loss below this says nothing


class Verdict(NamedTuple):
    row: Row
    before: int
    after: int
    better: str | None
    better_is_probe: bool
    lost: float  # expected guesses, against optimal play
    proven: bool
    ruled_out_by: int | None  # an earlier row


def review(rules: Rules, rows: Sequence[Row]) -> Iterator[Verdict]:
    space = space_of(rules)
    if not len(space.possible(rows)):
        raise Contradiction(conflict(rules, rows))
    secrets, symmetry = space.all, Symmetry.of(space)
    for turn, row in enumerate(rows):
        guess = space.number(row.code)
        best, lost, proven = _judge(space, secrets, symmetry, guess)
        left = secrets[space.fits(row, secrets)]
        clashes = (
            n for n, earlier in enumerate(rows[:turn], 1) if mark(row.code, earlier.code) != earlier.marks
        )
        better = space.text(best) if lost else None
        yield Verdict(
            row, len(secrets), len(left), better, best not in secrets, lost, proven, next(clashes, None)
        )
        secrets, symmetry = left, symmetry.after(space, guess)


def _judge(space: Space, secrets: Codes, symmetry: Symmetry, guess: int) -> tuple[int, float, bool]:
    search = search_for(space)
    best, total = choose(search, secrets, symmetry)
    if total is not None:
        search.budget = 4 * search_for(space).budget  # a poor guess leaves more to search than a good one
        with suppress(OutOfBudget):
            return best, (search.total_after(guess, secrets, symmetry) - total) / len(secrets), True
    played, ideal = (
        estimated_guesses(space, space.part_sizes(secrets, np.array([code])))[0] for code in (guess, best)
    )
    return best, float(played - ideal) if played - ideal > NOISE else 0.0, False
