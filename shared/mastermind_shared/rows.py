"""Reads rows as people type them, or copy them from a newspaper or from our own output."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from .codes import parse_code, plain
from .errors import BadCode
from .game import Row
from .rules import PRESETS, RANGES, RuleChoices, Rules
from .typed_marks import marks_in, parse_marks

_BEFORE_MARKS = re.compile(r"\s*(?:-+>|=>|[=→⇒])\s*")  # These can mean nothing else.
_GAP = re.compile(r"[\s:|–—-]+?(?=[^\s:|–—-]|-$)")
_BETWEEN_ROWS = re.compile(r";|,(?=\w{2,}=)")
MOST_ROWS = max(RANGES["turns"])
MOST_CHARACTERS = 200  # in a row
_MOST_WORDS = 20  # in a row, which is enough for its number, eight pegs and eight marks

# What stands around a row in a list, on the board, in a review or in a solved game.
_IN_A_FRAME = re.compile(r"│([^│]*)│.*")
_ROW_NUMBER = re.compile(
    r"(?:(?:row|clue|guess) *\d\d?[.):]?|\d\d?[.)](?! +\d[.)]))\s+|\d\d?\s{2,}(?=.*[●○·pm]$)"
)
_OUR_REMARK = re.compile(r"\s{2,}(?:[\d,]+ -> [\d,]+|[\d,]+ codes? left|broken in \d).*")


def parse_row(text: str, rules: Rules, guess: str | None = None) -> Row:
    """Reads a guess and its marks. Marks alone are those of `guess`.

    >>> parse_row("1. 1123 ●○··", Rules.of()) == parse_row("1123 - 1 bull and 1 cow.", Rules.of())
    True
    """
    if len(text) > MOST_CHARACTERS:
        raise BadCode(f"a row is at most {MOST_CHARACTERS} characters")
    text = _bare(text)
    if guess and marks_in(text):
        return Row(guess, *parse_marks(text, rules))
    errors = []
    for reading in _with_and_without_a_number(text):
        try:
            return _read(reading, rules, guess)
        except BadCode as error:
            errors.append(error)
    raise errors[0]


def _bare(text: str) -> str:
    text = plain(text).strip()
    if framed := _IN_A_FRAME.fullmatch(text):
        text = framed[1].strip()
    return _OUR_REMARK.sub("", text)


def _with_and_without_a_number(text: str) -> list[str]:
    """Returns the ways to read a row. A number with only space after it may be the row's, or a peg."""
    number = _ROW_NUMBER.match(text)
    if not number:
        return [text]
    rest = text[number.end() :]
    return [text, rest] if number[0].strip().isdigit() else [rest]


def _read(text: str, rules: Rules, guess: str | None) -> Row:
    if sign := _BEFORE_MARKS.search(text):
        return Row(parse_code(text[: sign.start()], rules), *parse_marks(text[sign.end() :], rules))
    for gap in islice(_GAP.finditer(text), 2 * rules.pegs):
        if is_code(text[: gap.start()], rules):
            return Row(parse_code(text[: gap.start()], rules), *parse_marks(text[gap.end() :], rules))
    if is_code(text, rules):
        raise BadCode(f"{text!r} needs its marks; write GUESS=EXACT,MISPLACED, such as 1123=1,0")
    if guess:
        return Row(guess, *parse_marks(text, rules))
    code, *_ = _GAP.split(text)
    was_meant_as_a_code = len(code) > 1 and (code.isdigit() or len(code.strip(rules.symbols)) <= 1)
    if was_meant_as_a_code:
        parse_code(code, rules)  # This says what is wrong with the code.
    raise BadCode(f"{text!r} is not a row; write GUESS=EXACT,MISPLACED, such as 1123=1,0")


def parse_rows(texts: Sequence[str], rules: Rules) -> list[Row]:
    """Reads the rows in a command's arguments, or in lines. Those need not be one to a row."""
    lines = [_bare(line) for text in texts for line in text.splitlines()]
    lines = [line for line in lines if line]
    with suppress(BadCode):
        return [parse_row(line, rules) for line in lines]
    rows: list[Row] = []
    for text in _split_into_rows(lines, rules):
        if len(rows) == MOST_ROWS:
            raise BadCode(f"a game has at most {MOST_ROWS} rows")
        try:
            rows.append(parse_row(text, rules))
        except BadCode as error:
            raise BadCode(f"row {len(rows) + 1}: {error}") from None
    return rows


def _split_into_rows(lines: list[str], rules: Rules) -> Iterator[str]:
    """Yields the text of each row. A shell may have cut one row into many arguments, or none."""
    words: list[str] = []
    for line in lines:
        if " " in line and _is_row(line, rules):  # It stays in one piece, since its spacing can matter.
            yield from _rows_among(words, rules)
            yield line
            words = []
        else:
            words += _BETWEEN_ROWS.sub(" ", line).split()
    yield from _rows_among(words, rules)


def _rows_among(words: list[str], rules: Rules) -> Iterator[str]:
    """Each row is the most words that make one and are followed by another, or else those up to the next."""
    while words:
        reach = min(len(words), _MOST_WORDS)
        ends = [at for at in range(1, reach) if _begins_a_row(words[at : at + _MOST_WORDS], rules)] + [reach]
        end = next((end for end in reversed(ends) if _is_row(" ".join(words[:end]), rules)), ends[0])
        yield " ".join(words[:end])
        words = words[end:]


def _begins_a_row(words: list[str], rules: Rules) -> bool:
    """Says whether a row seems to begin here, even one with a mistake in its code."""
    first = words[0]
    if re.match(r"\w{2,}=|\d{3,}", first):
        return True
    if len(words) > 1 and _ROW_NUMBER.fullmatch(f"{first} "):
        return _begins_a_row(words[1:], rules)
    openings = (" ".join(words[:count]) for count in range(1, rules.pegs + 1))
    return any(is_code(opening.partition("=")[0], rules) for opening in openings)


def rules_that_fit(read: Callable[[Rules], object], rules: Rules) -> RuleChoices | None:
    """Returns other rules under which some rows can be `read`, if there are any that people often use."""
    likely = [RuleChoices(preset=name) for name in PRESETS]
    for symbols in rules.symbols, "0123456789":
        likely += [RuleChoices(symbols=symbols, pegs=pegs) for pegs in RANGES["pegs"]]
    for choices in likely:
        with suppress(BadCode):
            read(choices.resolve())
            return choices
    return None


def _is_row(text: str, rules: Rules) -> bool:
    with suppress(BadCode):
        return bool(parse_row(text, rules))
    return False


def is_code(text: str, rules: Rules) -> bool:
    with suppress(BadCode):
        return bool(parse_code(text, rules))
    return False
