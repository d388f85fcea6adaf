"""Numbers the simple claims about a secret, so that what is known of them is two sets of bits.

A claim is "this symbol is in that place", or "the secret has at least so many of this symbol". Each has one
bit, so a set of claims is an integer, `&` gives those in both of two sets, and `bit_count` counts them.
With two pegs and the symbols a and b, the bits are, from the lowest:

    a is first, b is first, a is second, b is second, one a, two a's, one b, two b's

Both kinds of mark then count true claims. The row `aa` has a peg in the right place for each of "a is first"
and "a is second" that is true, and a mark of some kind for each of "one a" and "two a's" that is.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mastermind_shared import Row, Rules

EVERY_CLAIM = -1  # It has every bit set.


def lowest(claims: int) -> int:
    """Returns the lowest of some claims, or 0 if there are none.

    >>> bin(lowest(0b0110))
    '0b10'
    """
    return claims & -claims


def from_lowest_up(claims: int) -> int:
    """Returns the lowest of some claims, and every claim above that."""
    return claims | -claims


def from_highest_down(claims: int) -> int:
    """Returns the highest of some claims, and every claim below that.

    >>> bin(from_highest_down(0b0100))
    '0b111'
    """
    return (1 << claims.bit_length()) - 1


def each_claim(claims: int) -> Iterator[int]:
    while claims:
        claim = lowest(claims)
        yield claim
        claims ^= claim


def lower_half(claims: int) -> int:
    each = list(each_claim(claims))
    return sum(each[: len(each) // 2])


class Known(NamedTuple):
    """Holds the claims that are true and those that are false. Only after a clash can one be both."""

    yes: int = 0
    no: int = 0

    @property
    def decided(self) -> int:
        return self.yes | self.no


NOTHING = Known()


class Tally(NamedTuple):
    """Says that exactly `total` of a row's claims are true. Each row gives two of these."""

    row: int  # from 1
    of_places: bool  # It counts pegs in the right place, and otherwise marks of either kind.
    claims: int
    total: int
    of_each_peg: tuple[int, ...]  # its claims, in the row's order
    marks: str  # those that it counts, as dots


class Claims:
    """Holds the useful sets of claims under some rules. Places and symbols are numbered from 0."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.pegs = rules.pegs
        self.places = range(rules.pegs)
        self.symbols = range(len(rules.symbols))

        # The claims about places: for each place, for each symbol, and all of them.
        self.in_place = [sum(self.at(place, symbol) for symbol in self.symbols) for place in self.places]
        self.places_of = [sum(self.at(place, symbol) for place in self.places) for symbol in self.symbols]
        self.about_places = sum(self.in_place)

        # The claims about counts. `up_to[symbol][2]` claims both one of that symbol and two of it.
        self.up_to = [self._up_to_each_count(symbol) for symbol in self.symbols]
        self.copies = [up_to[self.pegs] for up_to in self.up_to]
        self.about_counts = sum(self.copies)
        self.about_repeats = sum(self.more_than(symbol, 1) for symbol in self.symbols)

        self.start = NOTHING if rules.repeats else Known(no=self.about_repeats)

    def at(self, place: int, symbol: int) -> int:
        """Returns the claim that a symbol is in a place."""
        return 1 << (place * len(self.symbols) + symbol)

    def at_least(self, symbol: int, count: int) -> int:
        """Returns the claim that the secret has at least so many of a symbol, from 1."""
        claims_about_places = self.pegs * len(self.symbols)
        return 1 << (claims_about_places + symbol * self.pegs + count - 1)

    def _up_to_each_count(self, symbol: int) -> list[int]:
        sets = [0]
        for count in range(1, self.pegs + 1):
            sets.append(sets[-1] | self.at_least(symbol, count))
        return sets

    def more_than(self, symbol: int, count: int) -> int:
        """Returns the claims to more than so many of a symbol."""
        return self.copies[symbol] & ~self.up_to[symbol][count]

    def least(self, known: Known, symbol: int) -> int:
        """Returns how many of a symbol the secret must have."""
        return (self.copies[symbol] & known.yes).bit_count()

    def most(self, known: Known, symbol: int) -> int:
        """Returns how many of a symbol the secret can have."""
        return (self.copies[symbol] & ~known.no).bit_count()

    def possible(self, known: Known, place: int) -> str:
        """Returns the symbols that can still be in a place."""
        left = [symbol for symbol in self.symbols if not self.at(place, symbol) & known.no]
        return "".join(self.rules.symbols[symbol] for symbol in left)

    def is_solved(self, known: Known) -> bool:
        return (known.yes & self.about_places).bit_count() == self.pegs

    def placings(self, chosen: int) -> list[tuple[int, int]]:
        """Returns the place and the symbol of each claim about a place."""
        numbers = (claim.bit_length() - 1 for claim in each_claim(chosen & self.about_places))
        return [divmod(number, len(self.symbols)) for number in numbers]

    def counts(self, chosen: int, symbol: int) -> list[int]:
        """Returns the count of each claim to at least so many of a symbol, from the lowest."""
        return [count for count in range(1, self.pegs + 1) if chosen & self.at_least(symbol, count)]

    def symbols_in(self, chosen: int) -> list[int]:
        """Returns the symbol of each claim."""
        counted = [symbol for symbol in self.symbols for _ in self.counts(chosen, symbol)]
        return [symbol for _, symbol in self.placings(chosen)] + counted

    def _of_each_peg(self, code: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Returns the claim that each peg makes about a count, and the one that it makes about its place."""
        pegs = [self.rules.symbols.index(peg) for peg in code]
        anywhere = (self.at_least(peg, pegs[: place + 1].count(peg)) for place, peg in enumerate(pegs))
        in_place = (self.at(place, peg) for place, peg in enumerate(pegs))
        return tuple(anywhere), tuple(in_place)

    def true_of(self, code: str) -> int:
        anywhere, in_place = self._of_each_peg(code)
        return sum(anywhere + in_place)

    def tallies(self, number: int, row: Row) -> tuple[Tally, Tally]:
        def tally(pegs: tuple[int, ...], marks: str, *, of_places: bool) -> Tally:
            return Tally(number, of_places, sum(pegs), total=len(marks), of_each_peg=pegs, marks=marks)

        anywhere, in_place = self._of_each_peg(row.code)
        dots = row.marks.dots()
        return tally(anywhere, dots, of_places=False), tally(in_place, dots[: row.exact], of_places=True)

    def learn(self, known: Known, news: Known) -> Known:
        """Adds news, and with it whatever is too plain to need a step of its own."""
        yes = known.yes | news.yes
        no = known.no | news.no

        for copies, up_to, places in zip(self.copies, self.up_to, self.places_of, strict=True):
            # A secret without two of a symbol has no three either, and one with two also has one.
            if denied := copies & no:
                no |= copies & from_lowest_up(denied)
            if granted := copies & yes:
                yes |= copies & from_highest_down(granted)
            is_absent = up_to[1] & no
            if is_absent:
                no |= places

        # A place holds exactly one symbol: the one that is known to be there, or else the last one left.
        for in_place in self.in_place:
            left = (in_place & yes) or (in_place & ~no)
            if left.bit_count() == 1:
                yes |= left
                no |= in_place & ~left

        # A symbol that is in two places is in the secret at least twice.
        for up_to, places in zip(self.up_to, self.places_of, strict=True):
            yes |= up_to[(places & yes).bit_count()]
        return Known(yes, no)


claims_of = lru_cache(maxsize=16)(Claims)
