"""Makes puzzles, and explains rows from anywhere."""

import time
from collections.abc import Iterator, Sequence
from random import Random

from mastermind_shared import MastermindError, Row, Rules
from mastermind_shared.codes import random_code
from mastermind_shared.marking import count_pairs

from .. import check_size
from ..advice import possible_after
from ..results import Explanation, Level, Puzzle, Step
from ..space import space_of
from .proof import Reasoner, fewest
from .reasons import explained

PATIENCE = 10  # seconds without a new puzzle
MOST_ROWS = 30  # that are tried for one secret


class NoPuzzle(MastermindError):
    pass


def explain(rules: Rules, rows: Sequence[Row]) -> Explanation:
    """Raises `TooLarge`, or `Contradiction` if no code fits the rows."""
    secrets = possible_after(rules, rows)
    steps, level = prove(rules, rows)
    answer = space_of(rules).text(secrets[0]) if len(secrets) == 1 else None
    return Explanation(rules, tuple(rows), len(secrets), steps, answer, level)


def prove(rules: Rules, rows: Sequence[Row]) -> tuple[tuple[Step, ...], Level | None]:
    """Returns the steps that the answer needs and their level or, if they do not reach it, all the steps."""
    reasoner = Reasoner(rules, rows)
    methods = reasoner.steps("hard")
    if not reasoner.claims.is_solved(reasoner.after(methods)):
        return explained(reasoner, methods), None
    steps = explained(reasoner, reasoner.needed(methods, reasoner.claims.is_solved))
    kinds = {step.kind for step in steps}
    return steps, "hard" if "suppose" in kinds else "medium" if "pair" in kinds else "easy"


def puzzles(rules: Rules, level: Level, seed: int) -> Iterator[Puzzle]:
    """Yields different puzzles without end, and raises `NoPuzzle` when it finds no more."""
    check_size(rules)
    random, made, deadline = Random(f"{level} {seed}"), set(), time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        answer = random_code(rules, random)
        rows = _rows_for(answer, rules, level, random, deadline)
        if rows and frozenset(rows) not in made and (proof := prove(rules, rows))[1] == level:
            made.add(frozenset(rows))
            yield Puzzle(rules, level, tuple(rows), answer, proof[0])
            deadline = time.monotonic() + PATIENCE
    which = f"only {len(made):,}" if made else "no"
    advice = f"try {'more' if rules.size < 10_000 else 'fewer'} pegs or symbols"
    raise NoPuzzle(f"{PATIENCE} seconds of looking found {which} {level} puzzles for these rules; {advice}")


def _rows_for(answer: str, rules: Rules, level: Level, random: Random, deadline: float) -> list[Row]:
    """Adds random rows until the level's methods reach the answer, and then drops the spare ones."""

    def enough(rows: list[Row]) -> bool:
        if level != "hard":
            return Reasoner(rules, rows).solves(level)
        # Supposing is slow, and counting the codes rules most attempts out at once.
        hopeful = time.monotonic() < deadline and len(space_of(rules).possible(rows)) == 1
        return hopeful and Reasoner(rules, rows).solves(level)

    rows: list[Row] = []
    for _ in range(MOST_ROWS):
        code = random_code(rules, random)
        if code != answer:
            rows.append(Row(code, *count_pairs(answer, code)))
            if len(rows) > 1 and enough(rows):
                rows = fewest(rows, enough)
                return rows if time.monotonic() < deadline else []
    return []
