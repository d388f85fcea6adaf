"""Holds the solver. Importing this much is free; the modules that need NumPy are imported when used."""

from mastermind_shared import MastermindError, Rules

MAX_CODES = 1_000_000
MAX_ROWS = 50  # the longest game that the rules allow
LEVELS = "easy", "fair", "perfect"
STRATEGIES = "best", "optimal", "most-parts", "expected-size", "entropy", "knuth", "simple"

# By pegs, symbols and repeats: the guesses that best play needs on average, and whether that is proven.
_PARS = {(4, 6, True): (4.3403, True), (5, 8, True): (5.4568, False), (4, 10, False): (5.2161, False)}


class TooLarge(MastermindError):
    pass


def known_par(rules: Rules) -> tuple[float, bool] | None:
    """Returns par and whether it is proven, for the presets' shapes, with no search and no NumPy."""
    return _PARS.get((rules.pegs, len(rules.symbols), rules.repeats))


def check_size(rules: Rules) -> None:
    if rules.size > MAX_CODES:
        raise TooLarge(
            f"this game is too large to analyse: {rules.size:,} codes, and the limit is {MAX_CODES:,};"
            " try fewer pegs or symbols"
        )
