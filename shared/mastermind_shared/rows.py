"""Reading marks and rows as people type them."""

import re
import unicodedata
from contextlib import suppress

from .codes import parse_code
from .errors import BadCode
from .game import Row
from .marking import Marks
from .rules import Rules

_COUNTS = re.compile(r"\W*(\d)\W*(\d)\W*")
_FILLER = re.compile(r"""[\s,;'"()\[\]-]|none""")
_NO_MARKS = re.compile(r"\W*none\W*|\[ *\]|\( *\)|-")
_LABELLED = re.compile(r"(\d) *([a-z●○]+)[ ,]*(\d) *([a-z●○]+)|([●○]) *(\d)[ ,]*([●○]) *(\d)")
# What people call the exact and the misplaced.
_LABELS = ["a b", "b w", "b c", "r w", "p m", "x o", "● ○", "black white", "bulls cows", "exact misplaced"]


def signs(text: str) -> str | None:
    """Marks written as signs, as p and m in the order given; None if the text is something else."""
    letters = _FILLER.sub("", text.lower()).translate(str.maketrans("●○xo", "pmpm"))
    return None if letters.strip("pm") else letters


def counts(text: str) -> Marks | None:
    numbers = _COUNTS.fullmatch(unicodedata.normalize("NFKC", text))
    return Marks(int(numbers[1]), int(numbers[2])) if numbers else None


def _typed_marks(text: str) -> Marks | None:
    if found := _LABELLED.fullmatch(text):
        count = {found[2] or found[5]: found[1] or found[6], found[4] or found[7]: found[3] or found[8]}
        labels = next((pair for pair in map(str.split, _LABELS) if set(pair) == set(count)), None)
        return Marks(*(int(count[label]) for label in labels)) if labels else None
    if letters := signs(text):
        mixed = re.search("[pm]", text) and re.search("[xo]", text)  # more likely a code
        return None if mixed else Marks(letters.count("p"), letters.count("m"))
    if _NO_MARKS.fullmatch(text):
        return Marks(0, 0)
    return None if re.search("^-|[●○]", text) else counts(text)


def parse_marks(text: str, rules: Rules) -> Marks:
    marks = _typed_marks(_plain(text))
    if marks is None:
        raise BadCode("marks are two numbers, exact and then misplaced, such as 1,2")
    if sum(marks) > rules.pegs:
        raise BadCode(f"{sum(marks)} marks are impossible with {rules.pegs} pegs")
    if marks == (rules.pegs - 1, 1):
        raise BadCode(f"{marks.exact},1 is impossible: the one peg left has no other place to go")
    return marks


def parse_row(text: str, rules: Rules, guess: str | None = None) -> Row:
    """A guess and its marks, with `=` or a space between them. Marks alone are those of `guess`."""
    text = _plain(text)
    code, equals, marks = text.partition("=")
    if equals:
        return Row(parse_code(code, rules), *parse_marks(marks, rules))
    if guess and _typed_marks(text):
        return Row(guess, *parse_marks(text, rules))
    for gap in re.finditer(r"\s+", text):
        if _is_code(code := text[: gap.start()], rules):
            return Row(parse_code(code, rules), *parse_marks(text[gap.end() :], rules))
    if guess and not _is_code(text, rules):
        return Row(guess, *parse_marks(text, rules))
    raise BadCode(f"{text!r} needs its marks; write GUESS=EXACT,MISPLACED, such as 1123=1,0")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()


def _is_code(text: str, rules: Rules) -> bool:
    with suppress(BadCode):
        return bool(parse_code(text, rules))
    return False
