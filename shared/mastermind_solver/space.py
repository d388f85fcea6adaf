"""Numbers every code of a game from the lowest, and marks them in bulk.

Each code is kept as two sets of bits. One has a bit for each peg's colour and place, and the other a bit for
the first, the second and each further copy of a colour. Two codes share one bit of the first set for each
exact pair, and one of the second for each pair of any kind, so marking is an `&` and a count of bits.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mastermind_shared import Row, Rules
from mastermind_shared.marking import count_pairs

from . import check_size

Array = NDArray[Any]
Codes = NDArray[np.intp]  # code numbers, ascending

TABLE_UP_TO = 2401  # codes; such a table takes 6 MB
MAX_GUESSES = 60_000  # weighed at once, since each takes about a kilobyte
CHUNK = 1 << 16  # pairs marked at once: few enough to stay in the processor's cache


class Space:
    """A mark is one number here: `exact * (pegs + 1) + misplaced`. The highest is `win`."""

    def __init__(self, rules: Rules) -> None:
        check_size(rules)
        self.rules = rules
        self.pegs = rules.pegs
        self.colours = len(rules.symbols)
        self.size = rules.size
        self.win = self.pegs * (self.pegs + 1)
        self.all: Codes = np.arange(self.size)
        self.digits = self._enumerate()  # one row for each peg
        self._most_copies = self.pegs if rules.repeats else 1

        one = np.uint64(1)
        words = 1 if self.pegs * self.colours <= 64 else 2  # Places can need 80 bits.
        self._places = np.zeros((words, self.size), np.uint64)
        self._counts = np.zeros(self.size, np.uint64)
        for peg, digit in enumerate(self.digits):
            place, word = divmod(peg, words)
            self._places[word] |= one << (digit + place * self.colours)
            earlier_copies = (self.digits[:peg] == digit).sum(axis=0, dtype=np.uint8)
            self._counts |= one << (digit * self._most_copies + earlier_copies)
        self._table = self._mark(self.all, self.all) if self.size <= TABLE_UP_TO else None

    def _enumerate(self) -> Array:
        colours = np.arange(self.colours, dtype=np.uint8)
        digits = colours[None]
        for _ in range(self.pegs - 1):
            last = np.tile(colours, digits.shape[1])
            digits = np.vstack([np.repeat(digits, self.colours, axis=1), last])
            if not self.rules.repeats:
                digits = digits[:, (digits[:-1] != last).all(axis=0)]
        return digits

    def text(self, code: int) -> str:
        return "".join(self.rules.symbols[digit] for digit in self.digits[:, code])

    def number(self, text: str) -> int:
        symbols = list(self.rules.symbols)
        number = 0
        for peg in text:
            number = number * len(symbols) + symbols.index(peg)
            if not self.rules.repeats:
                symbols.remove(peg)
        return number

    def row(self, code: str, secret: int) -> Row:
        return Row(code, *count_pairs(self.text(secret), code))

    def marks(self, secrets: Codes, guesses: Codes) -> Array:
        """Returns one row for each secret and one column for each guess."""
        if self._table is None:
            return self._mark(secrets, guesses)
        rows = self._table.take(secrets, axis=0)
        return rows if len(guesses) == self.size else rows.take(guesses, axis=1)

    def _mark(self, secrets: Codes, guesses: Codes) -> Array:
        # Every pair counts one, and an exact pair `pegs` more.
        marks: Array = np.bitwise_count(self._counts[secrets, None] & self._counts[guesses])
        for word in self._places:
            marks += np.bitwise_count(word[secrets, None] & word[guesses]) * np.uint8(self.pegs)
        return marks

    def against(self, guess: int, secrets: Codes) -> Array:
        if self._table is None:
            return self._mark(self.all[guess : guess + 1], secrets).ravel()
        marks: Array = self._table[guess].take(secrets)
        return marks

    def part_sizes(self, secrets: Codes, guesses: Codes) -> Array:
        """Returns how many of the secrets give each mark (rows) to each guess (columns)."""
        at_once = len(guesses) if self._table is not None else max(64, CHUNK // len(secrets))
        sizes = []
        for start in range(0, len(guesses), at_once):
            some = guesses[start : start + at_once]
            # Each pair gets the number of its cell in the result, so that one count fills them all.
            cells = self.marks(secrets, some) * np.intp(len(some))
            cells += self.all[: len(some)]
            counts = np.bincount(cells.ravel(), minlength=(self.win + 1) * len(some))
            sizes.append(counts.reshape(-1, len(some)))
        return sizes[0] if len(sizes) == 1 else np.hstack(sizes)

    def outcomes(self, secrets: Codes) -> list[int]:
        """Returns, for each secret, how many different marks it can get as a guess at them all."""
        return [len(set(marks)) for marks in self.marks(secrets, secrets).tolist()]

    def split(self, guess: int, secrets: Codes) -> list[Codes]:
        """Returns the secrets that a guess leaves unbroken, in one part for each mark."""
        marks = self.against(guess, secrets)
        return [secrets[marks == mark] for mark in sorted(set(marks.tolist()) - {self.win})]

    def fits(self, row: Row, secrets: Codes) -> Array:
        mark = row.exact * (self.pegs + 1) + row.misplaced
        return np.asarray(self.against(self.number(row.code), secrets) == mark)

    def possible(self, rows: Iterable[Row]) -> Codes:
        codes = self.all
        for row in rows:
            codes = codes[self.fits(row, codes)]
        return codes

    def without_spares(self, guesses: Codes, secrets: Codes) -> Codes:
        """Keeps one of the colours that no secret has, as they all mark alike where repeats are allowed."""
        present = int(np.bitwise_or.reduce(self._counts[secrets]))
        first_copies = (1 << (colour * self._most_copies) for colour in range(self.colours))
        absent = [bit for bit in first_copies if not present & bit]
        if len(absent) < 2 or not self.rules.repeats:
            return guesses
        spares = np.uint64(sum(absent[1:]))
        has_no_spare = (self._counts[guesses] & spares) == 0
        return guesses[np.flatnonzero(has_no_spare)]


@lru_cache(maxsize=2)
def space_of(rules: Rules) -> Space:
    return Space(rules)
