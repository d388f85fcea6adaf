"""Looks up guesses that a long search found, for games too large to search while someone waits.

A book maps the marks so far, such as "0,1 1,1", to the next guess, with colours numbered from 0.
`python -m tools.books` writes them.
"""

import json
from collections.abc import Sequence
from functools import cache
from itertools import permutations
from pathlib import Path

from mastermind_shared import Row, Rules


def book_file(rules: Rules) -> Path:
    shape = f"{rules.pegs}x{len(rules.symbols)}{'' if rules.repeats else '-no-repeats'}"
    return Path(__file__).with_name("books") / f"{shape}.json"


def book_key(rows: Sequence[Row]) -> str:
    return " ".join(f"{row.exact},{row.misplaced}" for row in rows)


@cache
def _book(file: Path) -> dict[str, str]:
    return json.loads(file.read_bytes()) if file.exists() else {}


def book_guess(rules: Rules, rows: Sequence[Row]) -> str | None:
    """Returns the book's next guess, if the rows are the book's own but for the colours and the order of
    places.
    """
    book = _book(book_file(rules))
    if book_key(rows) not in book:
        return None
    lines = [book[book_key(rows[:turn])] for turn in range(len(rows) + 1)]
    for order in permutations(range(rules.pegs)):
        *earlier, guess = ("".join(code[place] for place in order) for code in lines)
        pairs = set(zip("".join(earlier), "".join(row.code for row in rows), strict=True))
        names = dict(pairs)
        if len(pairs) == len(set(names.values())) == len(names):
            unused = (symbol for symbol in rules.symbols if symbol not in names.values())
            for colour in sorted(set(guess) - set(names)):
                names[colour] = next(unused)
            return "".join(names[colour] for colour in guess)
    return None
