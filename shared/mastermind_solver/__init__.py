"""Holds the solver. Importing this much is free; the modules that need NumPy are imported when used."""

from collections.abc import Sequence
from urllib.parse import urlencode

import msgspec

from mastermind_shared import BadCode, BadRules, MastermindError, Row, Rules
from mastermind_shared.codes import read_symbols
from mastermind_shared.rules import RuleChoices
from mastermind_shared.text import printable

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


def read_position(fields: Sequence[tuple[str, str]]) -> tuple[Rules, tuple[Row, ...]]:
    """Reads the rules and the rows in a URL's query. Raises `MastermindError` if they are unusable."""
    from mastermind_shared.rows import (
        parse_row,
        rules_that_fit,
    )  # Only the coach needs it, and it slows a start.

    rows = [value for name, value in fields if name == "row"]
    if len(rows) > MAX_ROWS:
        raise TooLarge(f"a game has at most {MAX_ROWS} rows")
    choices = {name: value.lower() for name, value in fields if name != "row"}
    if "symbols" in choices:
        choices["symbols"] = read_symbols(choices["symbols"])
    try:
        rules = msgspec.convert(choices, RuleChoices, strict=False).resolve()
    except msgspec.ValidationError as error:
        raise BadRules(f"those rules cannot be read: {printable(str(error))}") from None
    check_size(rules)

    def read(rules: Rules) -> tuple[Row, ...]:
        return tuple(parse_row(row, rules) for row in rows)

    try:
        return rules, read(rules)
    except BadCode as error:
        if fitting := rules_that_fit(read, rules):
            query = urlencode(msgspec.to_builtins(fitting))
            raise BadCode(f"{error}. These rows would fit with &{query} in the link") from None
        raise
