"""Writes the solver's opening books: python -m tools.books [PRESET...]. It needs the `books` extra."""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mastermind_shared import Row, Rules
from mastermind_solver.book import book_file, book_key
from mastermind_solver.search import least_totals
from mastermind_solver.space import Array, Codes, Space
from mastermind_solver.symmetry import Symmetry, in_order_of_use

from .book_search import Memo, Tables, new_memo, search, shortlist

SMALL = 20  # codes; from here the solver needs no book
NO_LIMIT = 1 << 40


Book = dict[str, str]
Heats = list[tuple[int, int]]  # how many guesses are still in, and the width of the search that each gets


class Plan(NamedTuple):
    opening: str
    heats: list[Heats]  # for the second guess, and perhaps the third
    margin: float  # as in `Tables`


PLANS = {
    "bulls": Plan("0123", [[(20, 4), (4, 24), (2, 256)], [(500, 8), (16, 256)]], margin=1.5),
    "super": Plan("00112", [[(96, 1), (12, 8), (3, 48)]], margin=0.45),
}


class Position(NamedTuple):
    secrets: Codes
    rows: tuple[Row, ...]


class Author:
    def __init__(self, rules: Rules, plan: Plan) -> None:
        self.space = Space(rules)
        self.plan = plan
        self.tables = _tables(self.space, plan.margin)
        self.memos: dict[int, Memo] = defaultdict(new_memo)

    def after(self, position: Position, guess: int) -> Iterator[Position]:
        code = self.space.text(guess)
        for part in self.space.split(guess, position.secrets):
            yield Position(part, (*position.rows, self.space.row(code, part[0])))

    def best(self, position: Position, width: int) -> tuple[int, int]:
        """Returns the least total found, and its guess."""
        used = sum(1 << int(colour) for colour in {peg for row in position.rows for peg in row.code})
        return search(self.tables, self.memos[width], position.secrets, used, width, NO_LIMIT)

    def walk(self, position: Position, width: int, above: int) -> Iterator[tuple[Position, int, int]]:
        """Yields each position of more than `above` codes in best play, with its total and guess."""
        if len(position.secrets) > above:
            total, guess = self.best(position, width)
            yield position, total, guess
            for part in self.after(position, guess):
                yield from self.walk(part, width, above)

    def learn_curve(self, positions: list[Position]) -> None:
        """Fits the usual total for each number of codes to a narrow search of these positions."""
        solved = [
            (len(each.secrets), total) for start in positions for each, total, _ in self.walk(start, 2, 0)
        ]
        sizes, totals = np.array(solved).T
        bands = np.round(2 * np.log2(sizes))
        means = [
            (np.log(sizes[bands == band]).mean(), (totals / sizes)[bands == band].mean())
            for band in np.unique(bands)
        ]
        counts = np.arange(self.space.size + 1)
        curve = counts * np.interp(np.log(np.maximum(counts, 1)), *np.array(means).T)
        self.tables = self.tables._replace(curve=curve)
        self.memos.clear()

    def write(self, position: Position, later: list[Heats], width: int) -> tuple[int, Book]:
        """Returns the least total found, and its book.

        Many guesses get a narrow search, and the best a wide one.
        """
        if not later or len(position.secrets) <= SMALL:
            lines = self.walk(position, width, SMALL)
            book = {book_key(each.rows): self.space.text(guess) for each, _, guess in lines}
            return self.best(position, width)[0], book
        *heats, (finalists, width) = later[0]
        symmetry = Symmetry.of(self.space, [self.space.number(row.code) for row in position.rows])
        guesses = symmetry.guesses(self.space, position.secrets)
        ranked = shortlist(self.tables, position.secrets, guesses, heats[0][0], np.inf)
        for entrants, narrow in heats:
            totals = [
                (sum(self.best(part, narrow)[0] for part in self.after(position, guess)), guess)
                for guess in ranked[:entrants]
            ]
            ranked = [guess for _, guess in sorted(totals)]
        finals = {guess: self.follow(position, guess, later[1:], width) for guess in ranked[:finalists]}
        return finals[min(finals, key=lambda guess: (finals[guess][0], guess))]

    def follow(self, position: Position, guess: int, later: list[Heats], width: int) -> tuple[int, Book]:
        total = len(position.secrets)
        book = {book_key(position.rows): self.space.text(guess)}
        for part in self.after(position, guess):
            subtotal, lines = self.write(part, later, width)
            total += subtotal
            book |= lines
            if not position.rows:
                print(
                    f"  after {book_key(part.rows)}: {subtotal:,} for {len(part.secrets):,} codes", flush=True
                )
        return total, book

    def book(self) -> tuple[int, Book]:
        start = Position(self.space.all, rows=())
        opening = self.space.number(self.plan.opening)
        self.learn_curve(list(self.after(start, opening)))
        _, widest = self.plan.heats[0][-1]
        return self.follow(start, opening, self.plan.heats, widest)


def _tables(space: Space, margin: float) -> Tables:
    marks = np.empty((space.size, space.size), np.uint8)
    for code in range(space.size):
        marks[code] = space.against(code, space.all)
    in_order = np.zeros((1 << space.colours, space.size), bool)
    for bits, row in enumerate(in_order):
        colours = tuple(colour for colour in range(space.colours) if bits & (1 << colour))
        row[in_order_of_use(space, colours)] = True
    counts: Array = np.arange(space.size + 1)
    return Tables(
        marks=marks,
        win=space.win,
        colours=np.bitwise_or.reduce(1 << space.digits.astype(np.int64)),
        in_order=in_order,
        keys=np.random.default_rng(0).integers(1 << 62, size=space.size),
        floors=least_totals(space.pegs * (space.pegs + 3) // 2 - 1, space.size),
        curve=counts * (1 + np.log(np.maximum(counts, 1)) / 2),  # a first idea, until one is learnt
        margin=margin,
    )


def main(presets: list[str]) -> None:
    if unknown := set(presets) - set(PLANS):
        sys.exit(f"there is no plan for {', '.join(unknown)}; choose from {', '.join(PLANS)}")
    for preset in presets or PLANS:
        begun = time.process_time()
        rules = Rules.of(preset)
        print(f"{preset}:")
        numbered = Rules.of(preset, symbols="0123456789"[: len(rules.symbols)])
        total, book = Author(numbered, PLANS[preset]).book()
        book_file(rules).write_text(json.dumps(book, indent=0) + "\n", encoding="ascii")
        seconds = time.process_time() - begun
        print(f"  {total:,} in all; {len(book)} positions written after {seconds:.0f} s of processor time")


if __name__ == "__main__":
    main(sys.argv[1:])
