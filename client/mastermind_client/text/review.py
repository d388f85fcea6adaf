"""Words the coach's review of a game, line by line."""

import textwrap
from collections.abc import Collection, Iterator, Sequence

from mastermind_shared import Row, Rules
from mastermind_solver.phrases import listed
from mastermind_solver.results import Review

from . import verdicts
from .pegs import plain_marks, with_marks

NOTE_WIDTH = 74  # so that a review fits in 80 columns


def rows_reviewed(rules: Rules, rows: Sequence[Row], review: Review, hints: Collection[int]) -> Iterator[str]:
    marks = [_marks(row, rules) for row in rows]
    width = max(map(len, marks))
    digits = len(f"{rules.size:,}")
    yield review.headline or ""
    for number, row in enumerate(review.rows, 1):
        codes = f"{row.before:>{digits},} -> {row.after:<{digits},}"
        better = f"; {verdicts.better(row)}: {row.better}" if row.better else ""
        said = verdicts.verdict(row, number, hints) + better
        yield f"{number:2}. {row.code}  {marks[number - 1]:{width}}  {codes}  {said}"
        for note in row.notes:
            yield from textwrap.wrap(
                with_marks(note, rules), NOTE_WIDTH, initial_indent="    ", subsequent_indent="    "
            )
    yield "The numbers are the codes possible before and after each guess."


def _marks(row: Row, rules: Rules) -> str:
    if rules.preset == "kata":
        return " ".join(row.marks.kata()) or "(none)"
    return plain_marks(row.marks)


def figures(review: Review) -> Iterator[str]:
    """Yields the notes on par and skill, then what each row cost, and then the note on luck."""
    costs = [f"{verdicts.cost(row)} in row {number}" for number, row in enumerate(review.rows, 1) if row.lost]
    yield from review.notes[:2]
    if costs:
        yield from textwrap.wrap(f"That is {listed(costs)}.", NOTE_WIDTH)
    yield from review.notes[2:]
