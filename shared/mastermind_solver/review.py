"""Says how good each guess of a game was, and why.

A guess's loss is how many more guesses the game takes on average than after the best guess, with best play
from then on. It depends only on the rows before it, so luck has no part in it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mastermind_shared import Row, Rules

from . import notes
from .advice import Contradiction, choose, is_last_turn, possible_after, search_for, total_after
from .facts import ignored_fact
from .par import estimated_par
from .presses import Press, rows_lit
from .results import POOR, Conflict, Review, ReviewedRow, Verdict
from .search import OutOfBudget
from .space import Codes, Space, space_of
from .strategies import estimated_guesses
from .symmetry import Symmetry

# These are losses, in guesses.
NOISE = 0.03  # A smaller one teaches nothing, and if it is an estimate it means nothing.
WEAK = 0.1
MISTAKE = 0.4

POOR_GUESS_BUDGET = 4  # times that of a hint, since a poor guess leaves more to search


class Grade(NamedTuple):
    best: int
    expected: float | None  # guesses to go with best play, where proven
    lost: float
    proven: bool


def review_game(rules: Rules, rows: Sequence[Row]) -> Review:
    """Raises `TooLarge`, or `Contradiction` for rows that no game could have."""
    space = space_of(rules)
    check_game(rules, rows)
    reviewed = tuple(_review_rows(space, rows))
    opening = _grade_opening(rules, _pattern(rules, rows[0].code) if rows else None)
    par = opening.expected or estimated_par(rules, opening.best)
    par_proven = opening.expected is not None
    summary = [notes.par_note(par, proven=par_proven)]
    if not rows:
        return Review(par=par, par_proven=par_proven, lost=0.0, notes=tuple(summary), rows=())

    lost = sum(row.lost for row in reviewed)
    lost_proven = all(row.proven for row in reviewed)
    broken = rows[-1].exact == rules.pegs
    summary.append(notes.skill_note(lost, proven=lost_proven))
    if broken:
        summary.append(
            notes.luck_note(par=par, lost=lost, guesses=len(rows), proven=par_proven and lost_proven)
        )
    worst = _worst_row(reviewed)
    return Review(
        par=par,
        par_proven=par_proven,
        lost=lost,
        luck=par + lost - len(rows) if broken else None,
        headline=notes.headline(
            len(rows), broken=broken, worst=worst, by_a_long_shot=reviewed[-1].verdict in POOR and broken
        ),
        worst=worst,
        notes=tuple(summary),
        rows=reviewed,
    )


def check_game(rules: Rules, rows: Sequence[Row]) -> None:
    possible_after(rules, rows)
    for number, row in enumerate(rows[:-1], 1):
        if row.exact == rules.pegs:
            raise Contradiction(f"row {number} broke the code, so no row can follow it")


def _worst_row(reviewed: Sequence[ReviewedRow]) -> int | None:
    """Returns the number of the first row that cost most, of those with a slip.

    A last turn can be a mistake at no cost.
    """
    poor = {number: row for number, row in enumerate(reviewed, 1) if row.slip}
    return max(poor, key=lambda number: (poor[number].verdict == "mistake", poor[number].lost), default=None)


class _Grader:
    """Searches a position once, for any number of guesses made in it."""

    def __init__(self, space: Space, earlier: Sequence[Row], secrets: Codes, symmetry: Symmetry) -> None:
        self._space = space
        self._earlier = earlier
        self._secrets = secrets
        self._symmetry = symmetry
        self._search = search_for(space)
        best, self._total = choose(self._search, earlier, secrets, symmetry)
        expected = None if self._total is None else self._total / len(secrets)
        self.perfect = Grade(best, expected, lost=0.0, proven=expected is not None)

    def grade(self, guess: int) -> Grade:
        if guess == self.perfect.best:
            return self.perfect
        if self._total is not None:
            self._search.budget = POOR_GUESS_BUDGET * search_for(self._space).budget
            with suppress(OutOfBudget):
                total = total_after(self._search, self._earlier, guess, self._secrets, self._symmetry)
                return self.perfect._replace(lost=(total - self._total) / len(self._secrets))
        lost = self._estimate(guess) - self._estimate(self.perfect.best)
        return self.perfect._replace(lost=lost if lost > NOISE else 0.0, proven=False)

    def _estimate(self, guess: int) -> float:
        sizes = self._space.part_sizes(self._secrets, np.array([guess]))
        return float(estimated_guesses(self._space, sizes)[0])


class Judged(NamedTuple):
    """Holds a row's figures, from which both its review and a debrief's award are made."""

    guess: int
    secrets: Codes  # that were possible before it
    left: Codes
    grade: Grade
    conflict: Conflict | None
    hopeless: bool  # It was the last turn, and the guess could not win.

    @property
    def verdict(self) -> Verdict:
        return "mistake" if self.hopeless else _verdict(self.grade.lost)


def judge_rows(space: Space, rows: Sequence[Row]) -> Iterator[Judged]:
    """Yields each row's figures, and searches no further than it is asked to."""
    secrets = space.all
    symmetry = Symmetry.of(space)
    grader = None
    for turn, row in enumerate(rows):
        guess = space.number(row.code)
        earlier = rows[:turn]
        if earlier:
            grader = grader or _Grader(space, earlier, secrets, symmetry)
            grade = grader.grade(guess)
        else:
            grade = _grade_opening(space.rules, _pattern(space.rules, row.code))

        conflict = notes.conflict_of(row.code, earlier)
        hopeless = False
        if is_last_turn(space.rules, earlier):  # Only winning counts now, and every code that fits may win.
            hopeless = conflict is not None
            if hopeless:
                grade = grade._replace(best=int(secrets[0]))
            else:
                grade = Grade(best=guess, expected=None, lost=0.0, proven=True)

        left = secrets[space.fits(row, secrets)]
        yield Judged(guess, secrets, left, grade, conflict, hopeless)
        if len(left) < len(secrets):  # Otherwise the same search serves the next row.
            grader = None
        secrets = left
        symmetry = symmetry.after(space, guess)


def _review_rows(space: Space, rows: Sequence[Row]) -> Iterator[ReviewedRow]:
    for turn, judged in enumerate(judge_rows(space, rows)):
        row = rows[turn]
        grade = judged.grade
        presses = _explain(space, rows[:turn], judged)
        told_something = len(judged.left) < len(judged.secrets)
        ends_unbroken = turn == len(rows) - 1 and row.exact < space.pegs
        if ends_unbroken and told_something and len(judged.left) <= notes.FEW:
            presses.append(notes.codes_after(space, judged.left))
        # Nobody takes a lesson from the guess that won, however long its odds were.
        is_a_slip = judged.verdict in POOR and row.exact < space.pegs
        yield ReviewedRow(
            code=row.code,
            verdict=judged.verdict,
            before=len(judged.secrets),
            after=len(judged.left),
            lost=grade.lost,
            proven=grade.proven,
            better=space.text(grade.best) if grade.lost or judged.hopeless else None,
            notes=tuple(press.text for press in presses),
            cites=rows_lit(presses),
            conflict=judged.conflict,
            presses=tuple(presses),
            slip=notes.slip_of(judged.conflict, rows) if is_a_slip else None,
        )


def _verdict(lost: float) -> Verdict:
    if lost >= MISTAKE:
        return "mistake"
    if lost >= WEAK:
        return "weak"
    return "good" if lost else "best"


def _explain(space: Space, earlier: Sequence[Row], judged: Judged) -> list[Press]:
    guess, secrets, _, grade, conflict, hopeless = judged
    code = space.text(guess)
    presses = []
    fact = []
    costly = grade.lost >= NOISE or hopeless
    if conflict:
        if not costly:
            presses.append(notes.good_probe(space, secrets, guess, free=grade.proven and not grade.lost))
        presses.append(notes.why_impossible(code, conflict.row, earlier))
        is_a_repeat = conflict.exact == space.pegs
        if costly and not is_a_repeat:
            if grade.best not in secrets:  # The better guess may well ignore the same fact.
                presses.append(notes.better_probe(space, secrets, grade.best))
            elif judged.verdict in POOR:  # A good guess is not worth a proof of what it ignored.
                fact = ignored_fact(space.rules, earlier, code, conflict.row)
    presses += fact
    if costly and len(secrets) <= notes.FEW:
        presses.append(notes.codes_before(space, secrets))
    if hopeless:
        presses.append(notes.LAST_TURN)
    elif costly and len(secrets) > 1 and not fact:  # One reason is enough.
        presses.append(
            notes.why_better(
                space, secrets, guess=guess, best=grade.best, lost=grade.lost, proven=grade.proven
            )
        )
    return presses


def _pattern(rules: Rules, code: str) -> str:
    """Returns the lowest code that is as good an opening as this one."""
    counts = sorted(Counter(code).values(), reverse=True)
    return "".join(symbol * count for symbol, count in zip(rules.symbols, counts, strict=False))


@lru_cache(maxsize=64)
def _grade_opening(rules: Rules, pattern: str | None) -> Grade:
    """Grades an opening, or with none the best one. It is remembered, since it is the same for many games."""
    space = space_of(rules)
    grader = _Grader(space, (), space.all, Symmetry.of(space))
    return grader.grade(space.number(pattern)) if pattern else grader.perfect
