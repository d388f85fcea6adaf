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
    ending = "" if rules.repeats else "-no-repeats"
    return Path(__file__).with_name("books") / f"{rules.pegs}x{len(rules.symbols)}{ending}.json"


def book_key(rows: Sequence[Row]) -> str:
    return " ".join(f"{row.exact},{row.misplaced}" for row in rows)


@cache
def _book(file: Path) -> dict[str, str]:
    return json.loads(file.read_bytes()) if file.exists() else {}


def book_guess(rules: Rules, rows: Sequence[Row]) -> str | None:
    """Returns the book's next guess, if the rows are its own but for the colours and the order of places."""
    book = _book(book_file(rules))
    if book_key(rows) not in book:
        return None
    book_codes = [book[book_key(rows[:turn])] for turn in range(len(rows) + 1)]
    played = "".join(row.code for row in rows)
    for order in permutations(range(rules.pegs)):
        *earlier, guess = ("".join(code[place] for place in order) for code in book_codes)
        symbol_of = _renaming("".join(earlier), played)
        if symbol_of is None:
            continue
        unused = (symbol for symbol in rules.symbols if symbol not in played)
        for colour in sorted(set(guess) - set(symbol_of)):
            symbol_of[colour] = next(unused)
        return "".join(symbol_of[colour] for colour in guess)
    return None


def _renaming(colours: str, symbols: str) -> dict[str, str] | None:
    """Returns the one-to-one renaming that turns these colours into those symbols, if there is one."""
    pairs = set(zip(colours, symbols, strict=True))
    is_one_to_one = len(pairs) == len(set(colours)) == len(set(symbols))
    return dict(pairs) if is_one_to_one else None
