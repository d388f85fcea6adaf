"""Reads marks and rows as people type them."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from .codes import parse_code
from .errors import BadCode
from .game import Row
from .marking import Marks
from .rules import Rules

_COUNTS = re.compile(r"\W*(\d)\W*(\d)\W*")
_FILLER = re.compile(r"""[\s,;'"()\[\]-]|none""")
_NO_MARKS = re.compile(r"\W*none\W*|\[ *\]|\( *\)|-")
_LABELLED = re.compile(r"(\d) *([a-z●○]+)(?:[ ,]*(?:and )?(\d) *([a-z●○]+))?|([●○]) *(\d)[ ,]*([●○]) *(\d)")
# What people call the exact and the misplaced.
_LABELS = ["a b", "b w", "b c", "r w", "p m", "x o", "● ○"]
_LABELS += ["black white", "red white", "bull cow", "exact misplaced"]
_BETWEEN_ROWS = re.compile(r";|,(?=\w{2,}=)")
_ROW_WORDS = 20  # enough for eight pegs and eight marks, each by itself


def signs(text: str) -> str | None:
    """Returns marks that are written as signs, as p and m in the order given, or None for other text."""
    letters = _FILLER.sub("", text.lower()).translate(str.maketrans("●○xo", "pmpm"))
    return None if letters.strip("pm") else letters


def _counts(text: str) -> Marks | None:
    numbers = _COUNTS.fullmatch(text)
    return Marks(int(numbers[1]), int(numbers[2])) if numbers else None


def _labelled(found: re.Match[str]) -> Marks | None:
    """Reads marks with labels. One is enough, unless it could be either kind of mark."""
    given = [(found[2] or found[5], found[1] or found[6]), (found[4] or found[7], found[3] or found[8])]
    given = [(label.removesuffix("s"), number) for label, number in given if label]
    count = dict(given)
    meanings = {
        Marks(*(int(count.get(label, 0)) for label in pair))
        for pair in map(str.split, _LABELS)
        if len(given) == len(count.keys() & pair)
    }
    return meanings.pop() if len(meanings) == 1 else None


def _typed_marks(text: str) -> Marks | None:
    if found := _LABELLED.fullmatch(text):
        return _labelled(found)
    if letters := signs(text):
        mixed = re.search("[pm]", text) and re.search("[xo]", text)  # more likely a code
        return None if mixed else Marks(letters.count("p"), letters.count("m"))
    if _NO_MARKS.fullmatch(text):
        return Marks(0, 0)
    return None if re.search("^-|[●○]", text) else _counts(text)


def _parse_marks(text: str, rules: Rules) -> Marks:
    marks = _typed_marks(_plain(text))
    if marks is None:
        raise BadCode("marks are two numbers, exact and then misplaced, such as 1,2")
    if sum(marks) > rules.pegs:
        raise BadCode(f"{sum(marks)} marks are impossible with {rules.pegs} pegs")
    if marks == (rules.pegs - 1, 1):
        raise BadCode(f"{marks.exact},1 is impossible: the one peg left has no other place to go")
    return marks


def parse_row(text: str, rules: Rules, guess: str | None = None) -> Row:
    """Reads a guess and its marks, with `=` or a space between them. Marks alone are those of `guess`."""
    text = _plain(text)
    code, equals, marks = text.partition("=")
    if equals:
        return Row(parse_code(code, rules), *_parse_marks(marks, rules))
    if guess and _typed_marks(text):
        return Row(guess, *_parse_marks(text, rules))
    for gap in re.finditer(r"[\s:]+", text):
        if is_code(code := text[: gap.start()], rules):
            return Row(parse_code(code, rules), *_parse_marks(text[gap.end() :], rules))
    if guess and not is_code(text, rules):
        return Row(guess, *_parse_marks(text, rules))
    raise BadCode(f"{text!r} needs its marks; write GUESS=EXACT,MISPLACED, such as 1123=1,0")


def parse_rows(texts: Sequence[str], rules: Rules) -> list[Row]:
    """Reads the rows in a command's arguments, which need not be one to a row."""
    with suppress(BadCode):
        return [parse_row(text, rules) for text in texts]
    rows = list[Row]()
    words = _BETWEEN_ROWS.sub(" ", " ".join(texts)).split()
    while words:
        length = _row_length(words, rules)
        try:
            rows.append(parse_row(" ".join(words[:length]), rules))
        except BadCode as error:
            raise BadCode(f"row {len(rows) + 1}: {error}") from None
        del words[:length]
    return rows


def _row_length(words: list[str], rules: Rules) -> int:
    """Returns the most words that make a row or, if none do, those up to where the next seems to begin."""
    for length in range(min(len(words), _ROW_WORDS), 0, -1):
        with suppress(BadCode):
            parse_row(" ".join(words[:length]), rules)
            return length
    begins = (at for at in range(1, len(words)) if is_code(words[at].partition("=")[0], rules))
    return next(begins, len(words))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()


def is_code(text: str, rules: Rules) -> bool:
    with suppress(BadCode):
        return bool(parse_code(text, rules))
    return False
