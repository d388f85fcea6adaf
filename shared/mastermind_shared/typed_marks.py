"""Reads marks as people write them: as two numbers, with labels, or as signs."""

import re

from .errors import BadCode
from .marking import Marks
from .rules import Rules

_TWO_NUMBERS = re.compile(r"\W*(\d)\W*(\d)\W*")
_BETWEEN_SIGNS = re.compile(r"""[\s,;.·'"()\[\]-]|none""")
_NO_MARKS = re.compile(
    r"\W*(none|no marks|nothing)( is| are)?( correct| right)?\W*"
    r"|\[ *\]|\( *\)|-"
    r"|[·.]( *[·.])+"  # the empty holes of a board
)
_NUMBER_THEN_LABEL = re.compile(r"(\d) *([a-z●○]+)(?:[ ,]*(?:and |& |\+ *)?(\d) *([a-z●○]+))?")
_SIGN_THEN_NUMBER = re.compile(r"([●○]) *(\d)[ ,]*([●○]) *(\d)")
_NUMBERS = {"no": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
# What people call the exact and the misplaced.
_LABELS = [
    *[("a", "b"), ("b", "w"), ("b", "c"), ("r", "w"), ("p", "m"), ("x", "o"), ("●", "○")],
    *[("black", "white"), ("red", "white"), ("bull", "cow"), ("exact", "misplaced")],
]
_HOW_TO_WRITE = "marks are two numbers, exact and then misplaced, such as 1,2"
_HOW_TO_WRITE_A_CLUE = (
    "write a clue as two numbers: how many are in the right place, and how many in a wrong one."
    ' So "one is correct but wrongly placed" is 0,1'
)


def signs(text: str) -> str | None:
    """Returns marks that are written as signs, as p and m in the order given, or None for other text."""
    letters = _BETWEEN_SIGNS.sub("", text.lower()).translate(str.maketrans("●○xo", "pmpm"))
    return None if letters.strip("pm") else letters


def marks_in(text: str) -> Marks | None:
    """Returns the marks that some plain text clearly gives, whether or not they are possible."""
    if _NO_MARKS.fullmatch(text):
        return Marks(0, 0)
    if counts := _labelled_counts(text):
        return _meaning_of(counts)
    if letters := signs(text):
        is_likelier_a_code = re.search("[pm]", text) and re.search("[xo]", text)
        return None if is_likelier_a_code else Marks(letters.count("p"), letters.count("m"))
    numbers = _TWO_NUMBERS.fullmatch(text)
    if numbers and not re.search("^-|[●○]", text):
        return Marks(int(numbers[1]), int(numbers[2]))
    return None


def parse_marks(text: str, rules: Rules) -> Marks:
    marks = marks_in(text) or _black_and_white(text, rules)
    if marks is None:
        is_a_sentence = len(re.findall(r"[^\W\d]{2,}", text)) > 3
        raise BadCode(_HOW_TO_WRITE_A_CLUE if is_a_sentence else _HOW_TO_WRITE)
    if sum(marks) > rules.pegs:
        raise BadCode(f"{sum(marks)} marks are impossible with {rules.pegs} pegs")
    if marks == (rules.pegs - 1, 1):
        raise BadCode(f"{marks.exact},1 is impossible: the one peg left has no other place to go")
    return marks


def _black_and_white(text: str, rules: Rules) -> Marks | None:
    """Reads a letter for each mark, as in BBW, unless those letters could be pegs."""
    letters = _BETWEEN_SIGNS.sub("", text)
    could_be_pegs = {"b", "w"} & set(rules.symbols.lower())
    if could_be_pegs or not re.fullmatch("[bw]+", letters):
        return None
    return Marks(letters.count("b"), letters.count("w"))


def _labelled_counts(text: str) -> list[tuple[str, int]]:
    text = re.sub(r"[a-z]+", lambda word: str(_NUMBERS.get(word[0], word[0])), text.rstrip(".,!"))
    if found := _NUMBER_THEN_LABEL.fullmatch(text):
        pairs = [(found[2], found[1]), (found[4], found[3])]
    elif found := _SIGN_THEN_NUMBER.fullmatch(text):
        pairs = [(found[1], found[2]), (found[3], found[4])]
    else:
        return []
    return [(label.removesuffix("s"), int(number)) for label, number in pairs if label]


def _meaning_of(counts: list[tuple[str, int]]) -> Marks | None:
    """One label is enough, unless it could be either kind of mark."""
    count_of = dict(counts)
    meanings = {
        Marks(count_of.get(exact, 0), count_of.get(misplaced, 0))
        for exact, misplaced in _LABELS
        if len(count_of.keys() & {exact, misplaced}) == len(counts)
    }
    return meanings.pop() if len(meanings) == 1 else None
