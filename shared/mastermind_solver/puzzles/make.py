"""Makes puzzles, and explains rows from anywhere.

A puzzle is found by trial. Random rows are added for a random secret until the level's deductions reach it,
and the spare rows are dropped. What is left is a puzzle of that level, unless easier deductions reach it too.
"""

import time
from collections.abc import Iterator, Sequence
from random import Random

from mastermind_shared import MastermindError, Row, Rules
from mastermind_shared.codes import random_code
from mastermind_shared.marking import count_pairs

from ..advice import possible_after
from ..results import Explanation, Level, Puzzle, Step
from ..space import space_of
from . import check_level
from .proof import Reasoner, without_spares
from .steps import steps_for

PATIENCE = 10  # seconds without a new puzzle
MOST_SUPPOSITIONS = 3
MOST_ROWS = 30  # that are tried for one secret


class OutOfPatience(MastermindError):
    """The search took too long. Another try may end in time, on a machine that is less busy."""


def explain(rules: Rules, rows: Sequence[Row]) -> Explanation:
    """Raises `TooLarge`, or `Contradiction` if no code fits the rows."""
    secrets = possible_after(rules, rows)
    steps, level = prove(rules, rows)
    answer = space_of(rules).text(secrets[0]) if len(secrets) == 1 else None
    return Explanation(rules, tuple(rows), remaining=len(secrets), steps=steps, answer=answer, level=level)


def prove(rules: Rules, rows: Sequence[Row]) -> tuple[tuple[Step, ...], Level | None]:
    """Returns the steps that the answer needs and their level or, if they do not reach it, all the steps."""
    reasoner = Reasoner(rules, rows)
    deductions = reasoner.proof()
    steps = steps_for(reasoner.claims, deductions)
    return steps, _level_of(steps) if reasoner.claims.is_solved(reasoner.after(deductions)) else None


def _level_of(steps: Sequence[Step]) -> Level:
    kinds = {step.kind for step in steps}
    if "suppose" in kinds:
        return "hard"
    return "medium" if "pair" in kinds else "easy"


def puzzles(rules: Rules, level: Level, seed: int) -> Iterator[Puzzle]:
    """Yields different puzzles without end, and raises `OutOfPatience` when it finds no more."""
    check_level(rules, level)
    random = Random(f"{level} {seed}")
    made = set[frozenset[Row]]()
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        answer = random_code(rules, random)
        rows = _rows_for(answer, rules, level, random, deadline)
        if not rows or frozenset(rows) in made:
            continue
        steps, level_needed = prove(rules, rows)
        suppositions = sum(step.kind == "suppose" for step in steps)
        if level_needed == level and suppositions <= MOST_SUPPOSITIONS:
            made.add(frozenset(rows))
            yield Puzzle(rules, level, tuple(rows), answer, steps)
            deadline = time.monotonic() + PATIENCE
    how_many = f"only {len(made):,}" if made else "no"
    change = "more" if rules.size < 10_000 else "fewer"
    raise OutOfPatience(
        f"{PATIENCE} seconds of looking found {how_many} {level} puzzles for these rules;"
        f" try {change} pegs or symbols"
    )


def _rows_for(answer: str, rules: Rules, level: Level, random: Random, deadline: float) -> list[Row]:
    """Returns rows from which the level's deductions reach the answer, or none if this try fails."""

    def enough(rows: list[Row]) -> bool:
        if level == "hard":
            # Supposing is slow, and counting the codes rules most attempts out at once.
            if time.monotonic() >= deadline:
                return False
            if len(space_of(rules).possible(rows)) > 1:
                return False
        return Reasoner(rules, rows).solves(level)

    rows: list[Row] = []
    for _ in range(MOST_ROWS):
        code = random_code(rules, random)
        if code == answer:
            continue
        rows.append(Row(code, *count_pairs(answer, code)))
        if len(rows) > 1 and enough(rows):
            rows = without_spares(rows, enough)
            # Past the deadline nothing was enough, so spare rows may have stayed.
            return rows if time.monotonic() < deadline else []
    return []
