"""Reading marks and rows as people type them."""

import re
import unicodedata

from mastermind_shared import BadCode, Marks, Row, Rules, parse_code

_COUNTS = re.compile(r"\W*(\d)\W*(\d)\W*")
_FILLER = re.compile(r"""[\s,;'"()\[\]-]|none""")


def signs(text: str) -> str | None:
    """Marks written as signs, as p and m in the order given; None if the text is something else."""
    letters = _FILLER.sub("", text.lower()).translate(str.maketrans("●○xo", "pmpm"))
    return None if letters.strip("pm") else letters


def counts(text: str) -> Marks | None:
    numbers = _COUNTS.fullmatch(unicodedata.normalize("NFKC", text))
    return Marks(int(numbers[1]), int(numbers[2])) if numbers else None


def parse_marks(text: str, rules: Rules) -> Marks:
    letters = signs(text) if text.strip() else None
    marks = counts(text) if letters is None else Marks(letters.count("p"), letters.count("m"))
    if marks is None:
        raise BadCode("marks are two numbers, exact and then misplaced, such as 1,2")
    if sum(marks) > rules.pegs:
        raise BadCode(f"{sum(marks)} marks are impossible with {rules.pegs} pegs")
    if marks == (rules.pegs - 1, 1):
        raise BadCode(f"{marks.exact},1 is impossible: the one peg left has no other place to go")
    return marks


def parse_row(text: str, rules: Rules) -> Row:
    code, equals, marks = text.partition("=")
    if not equals:
        raise BadCode(f"{text!r} needs its marks; write GUESS=EXACT,MISPLACED, such as 1123=1,0")
    return Row(parse_code(code, rules), *parse_marks(marks, rules))
