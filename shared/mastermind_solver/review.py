"""Says how good each guess of a game was, and why."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mastermind_shared import Row, Rules

from . import notes
from .advice import Contradiction, choose, is_last_turn, possible_after, search_for, total_after
from .facts import ignored_fact
from .par import estimated_par
from .results import POOR, Conflict, Review, ReviewedRow, Verdict
from .search import OutOfBudget
from .space import Codes, Space, space_of
from .strategies import estimated_guesses
from .symmetry import Symmetry

NOISE = 0.03  # a smaller loss teaches nothing, and if it is an estimate it means nothing
WEAK, MISTAKE = 0.1, 0.4  # guesses lost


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
    par, par_proven = opening.expected or estimated_par(rules, opening.best), opening.expected is not None
    lost = sum((row.lost for row in reviewed), 0.0)
    won_in = len(rows) if rows and rows[-1].exact == rules.pegs else None
    summary = notes.skill_and_luck(par, par_proven, lost, all(row.proven for row in reviewed), won_in)
    poor = [
        (row.verdict == "mistake", row.lost, -turn)
        for turn, row in enumerate(reviewed, 1)
        if row.verdict in POOR
    ]
    worst = -max(poor)[2] if poor else None
    return Review(
        par=par,
        par_proven=par_proven,
        lost=lost,
        luck=par + lost - won_in if won_in else None,
        headline=notes.headline(len(rows), won_in is not None, worst) if rows else None,
        worst=worst,
        notes=tuple(summary if rows else summary[:1]),
        rows=reviewed,
    )


def check_game(rules: Rules, rows: Sequence[Row]) -> None:
    possible_after(rules, rows)
    for number, row in enumerate(rows[:-1], 1):
        if row.exact == rules.pegs:
            raise Contradiction(f"row {number} broke the code, so no row can follow it")


def _review_rows(space: Space, rows: Sequence[Row]) -> Iterator[ReviewedRow]:
    secrets, symmetry, grader = space.all, Symmetry.of(space), None
    for turn, row in enumerate(rows):
        guess, earlier = space.number(row.code), rows[:turn]
        if earlier:
            grader = grader or _grader(space, earlier, secrets, symmetry)
            grade = grader(guess)
        else:
            grade = _grade_opening(space.rules, _pattern(space.rules, row.code))
        left = secrets[space.fits(row, secrets)]
        clash = notes.conflict_of(row.code, earlier)
        hopeless = clash is not None and is_last_turn(space.rules, earlier)
        if is_last_turn(space.rules, earlier):  # Only winning counts now, and every code that fits may win.
            grade = grade._replace(best=int(secrets[0])) if clash else Grade(guess, None, 0.0, True)
        said, cites = _explain(space, earlier, secrets, guess, grade, clash, hopeless)
        if turn == len(rows) - 1 and row.exact < space.pegs and len(left) <= min(notes.FEW, len(secrets) - 1):
            said.append(notes.codes_after(space, left))
        yield ReviewedRow(
            code=row.code,
            verdict="mistake" if hopeless else _verdict(grade.lost),
            before=len(secrets),
            after=len(left),
            lost=grade.lost,
            proven=grade.proven,
            better=space.text(grade.best) if grade.lost or hopeless else None,
            notes=tuple(said),
            cites=tuple(sorted(cites)),
            conflict=clash,
        )
        if len(left) < len(secrets):  # or else the row taught nothing, and the same search serves the next
            grader = None
        secrets, symmetry = left, symmetry.after(space, guess)


def _verdict(lost: float) -> Verdict:
    return "best" if not lost else "good" if lost < WEAK else "weak" if lost < MISTAKE else "mistake"


def _explain(
    space: Space,
    earlier: Sequence[Row],
    secrets: Codes,
    guess: int,
    grade: Grade,
    clash: Conflict | None,
    hopeless: bool,
) -> tuple[list[str], set[int]]:
    """Returns notes on one guess, and the rows that they name."""
    fact = None
    said, cites, costly = [], set(), grade.lost >= NOISE or hopeless
    if clash:
        said.append(notes.why_impossible(space.text(guess), clash, earlier))
        cites.add(clash.row)
        if not costly:
            said.insert(0, notes.good_probe(free=grade.proven and not grade.lost))
        elif clash.exact < space.pegs and (fact := ignored_fact(space, earlier, guess)):
            said.append(fact[0])
            cites.update(fact[1])
    if costly and len(secrets) <= notes.FEW:
        said.append(notes.codes_before(space, secrets))
    if hopeless:
        said.append(notes.LAST_TURN)
    elif costly and len(secrets) > 1 and not fact:  # One reason is enough.
        said.append(notes.why_better(space, secrets, guess, grade.best, grade.lost, grade.proven))
    return said, cites


def _pattern(rules: Rules, code: str) -> str:
    """Returns the lowest code that is as good an opening as this one."""
    counts = sorted(Counter(code).values(), reverse=True)
    return "".join(symbol * count for symbol, count in zip(rules.symbols, counts, strict=False))


@lru_cache(maxsize=64)
def _grade_opening(rules: Rules, pattern: str | None) -> Grade:
    """Grades an opening once, since it is the same for many games."""
    space = space_of(rules)
    return _grader(space, (), space.all, Symmetry.of(space))(space.number(pattern) if pattern else None)


def _grader(
    space: Space, earlier: Sequence[Row], secrets: Codes, symmetry: Symmetry
) -> Callable[[int | None], Grade]:
    """Searches a position once, for any number of guesses made in it."""
    search = search_for(space)
    best, total = choose(search, earlier, secrets, symmetry)
    expected = None if total is None else total / len(secrets)

    def grade(guess: int | None) -> Grade:
        if guess is None or guess == best:
            return Grade(best, expected, 0.0, total is not None)
        if total is not None:
            search.budget = 4 * search_for(space).budget  # a poor guess leaves more to search
            with suppress(OutOfBudget):
                lost = (total_after(search, earlier, guess, secrets, symmetry) - total) / len(secrets)
                return Grade(best, expected, lost, True)
        played, ideal = (
            estimated_guesses(space, space.part_sizes(secrets, np.array([code])))[0] for code in (guess, best)
        )
        return Grade(best, expected, float(played - ideal) if played - ideal > NOISE else 0.0, False)

    return grade
