"""Says which row a code, or the start of one, does not fit. The page is held to the same cases."""

from collections.abc import Sequence
from typing import NamedTuple

from mastermind_shared import Marks, Row
from mastermind_shared.marking import count_pairs

from .phrases import drawn

FITS = "Your row fits every row above it, so it could be the secret."


class Misfit(NamedTuple):
    row: int  # from 1
    text: str


def cannot_be(code: str, number: int, row: Row) -> str:
    would = drawn(Marks(*count_pairs(code, row.code)))
    return f"If {code} were the secret, row {number} would get {would}, but it got {drawn(row.marks)}."


def misfit(pegs: str, rows: Sequence[Row]) -> Misfit | None:
    """Returns the first row that these pegs contradict, whatever goes in the places that hold a space."""
    gaps = pegs.count(" ")
    for number, row in enumerate(rows, 1):
        exact, misplaced = count_pairs(pegs, row.code)
        if not gaps and (exact, misplaced) != row.marks:
            return Misfit(number, cannot_be(pegs, number, row))
        for what, so_far, wanted in (
            ("●", exact, row.exact),
            ("marks", exact + misplaced, row.exact + row.misplaced),
        ):
            if not so_far <= wanted <= so_far + gaps:
                amount = "too many" if so_far > wanted else "too few"
                text = f"With these pegs, row {number} would get {amount} {what}."
                return Misfit(number, text)
    return None
