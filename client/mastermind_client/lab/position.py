"""Reads the rows that `hint`, `review` and `explain` are given."""

import sys
from collections.abc import Sequence
from functools import partial

from mastermind_shared import BadCode, Row, Rules
from mastermind_shared.command import open_input, read_line
from mastermind_shared.rows import parse_rows, rules_that_fit
from mastermind_shared.rules import RuleChoices, palette
from mastermind_solver import TooLarge

NO_ROWS = "No rows were given, so this is for the start of a game. To pipe rows in, add -."
MOST_CHARACTERS = 10_000


def read_rows(arguments: Sequence[str], rules: Rules) -> list[Row]:
    """Reads the arguments or, for a lone -, standard input."""
    piped = list(arguments) == ["-"]
    texts = _lines_of_input() if piped else arguments
    if sum(map(len, texts)) > MOST_CHARACTERS:
        raise TooLarge(
            f"that is too much text for a game's rows; the limit is {MOST_CHARACTERS:,} characters"
        )
    try:
        rows = parse_rows(texts, rules)
    except BadCode as error:
        if fitting := rules_that_fit(partial(parse_rows, texts), rules):
            raise BadCode(f"{error}. These rows would fit with {_as_flags(fitting)}") from None
        raise
    if piped and not rows:
        raise BadCode("the input has no rows; write one to a line, such as 1123=1,0")
    return rows


def say_if_none(rows: Sequence[Row], as_json: bool) -> None:
    if not rows:
        print(NO_ROWS, file=sys.stderr if as_json else sys.stdout)


def _lines_of_input() -> list[str]:
    stream = open_input()
    lines: list[str] = []
    size = 0
    while size <= MOST_CHARACTERS and (line := read_line(stream)):
        lines.append(line)
        size += len(line)
    return lines


def _as_flags(choices: RuleChoices) -> str:
    if choices.preset:
        return f"--rules {choices.preset}"
    symbols = palette(choices.resolve()).replace(" ", "")
    return f"--pegs {choices.pegs} --symbols {symbols}"
