"""Decides how the computer guesses at each level."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement
from random import Random

from mastermind_shared import Row, Rules
from mastermind_shared.marking import count_pairs

from . import MAX_CODES

EASY_MEMORY = 2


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
    handfuls = list(
        (combinations_with_replacement if rules.repeats else combinations)(rules.symbols, rules.pegs)
    )
    random.shuffle(handfuls)
    if not rows:
        handfuls.sort(key=lambda pegs: len(set(pegs)) * 2 <= rules.pegs)  # nobody opens with 1111
    for pegs in handfuls:
        fits = all(sum(count_pairs(pegs, row.code)) == row.exact + row.misplaced for row in rows)
        if fits and (code := _arrange("", Counter(random.sample(pegs, len(pegs))), rows)):
            return code
    raise ValueError("no code fits those marks")


def _arrange(start: str, pegs: Counter[str], rows: Sequence[Row]) -> str | None:
    for row in rows:
        exact = sum(a == b for a, b in zip(start, row.code, strict=False))
        if not exact <= row.exact <= exact + pegs.total():
            return None
    if not pegs:
        return start
    return next(filter(None, (_arrange(start + peg, pegs - Counter(peg), rows) for peg in pegs)), None)
