"""Decides how the computer guesses at each level."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement
from random import Random

from mastermind_shared import Row, Rules
from mastermind_shared.marking import count_pairs

from . import MAX_CODES

EASY_MEMORY = 2  # rows


def computer_guess(level: str, rules: Rules, rows: Sequence[Row], random: Random) -> str:
    """`easy` remembers its last two rows, `fair` all of them, and `perfect` plays the hint."""
    if level == "perfect" and rules.size <= MAX_CODES:
        from .advice import hint

        return hint(rules, rows).code
    if level == "easy":
        code = _fitting_code(rules, rows[-EASY_MEMORY:], random)
        if all(code != row.code for row in rows):
            return code
    return _fitting_code(rules, rows, random)


def _fitting_code(rules: Rules, rows: Sequence[Row], random: Random) -> str:
    """Picks first the pegs and then their places, which never lists the codes and so suits any game."""
    pick = combinations_with_replacement if rules.repeats else combinations
    handfuls = list(pick(rules.symbols, rules.pegs))
    random.shuffle(handfuls)
    if not rows:
        handfuls.sort(key=_is_mostly_repeats)  # Nobody opens with 1111.
    for pegs in handfuls:
        gives_the_marks = all(sum(count_pairs(pegs, row.code)) == sum(row.marks) for row in rows)
        if gives_the_marks:
            shuffled = random.sample(pegs, len(pegs))
            if code := _arrange("", Counter(shuffled), rows):
                return code
    raise ValueError("no code fits those marks")


def _is_mostly_repeats(pegs: Sequence[str]) -> bool:
    return 2 * len(set(pegs)) <= len(pegs)


def _arrange(start: str, pegs: Counter[str], rows: Sequence[Row]) -> str | None:
    """Places the pegs after `start`, one by one, so that each row has its pegs in the right place."""
    for row in rows:
        exact = sum(a == b for a, b in zip(start, row.code, strict=False))
        if not exact <= row.exact <= exact + pegs.total():
            return None
    if not pegs:
        return start
    for peg in pegs:
        if code := _arrange(start + peg, pegs - Counter(peg), rows):
            return code
    return None
