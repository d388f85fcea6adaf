"""The solver. Importing this much is free; the modules that need NumPy are imported when they are used."""

from mastermind_shared import MastermindError, Rules

MAX_CODES = 1_000_000
MAX_ROWS = 50  # the longest game that the rules allow
LEVELS = "easy", "fair", "perfect"
STRATEGIES = "best", "optimal", "most-parts", "expected-size", "entropy", "knuth", "simple"


class TooLarge(MastermindError):
    pass


def check_size(rules: Rules) -> None:
    if rules.size > MAX_CODES:
        raise TooLarge(
            f"this game is too large to analyse: {rules.size:,} codes, and the limit is {MAX_CODES:,};"
            " try fewer pegs or symbols"
        )
