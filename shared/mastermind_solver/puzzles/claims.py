"""Numbers the simple claims about a secret, so that what is known of them is two sets of bits.

A claim is "this symbol is in that place", or "the secret has at least so many of this symbol".
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from mastermind_shared import Row, Rules


class Known(NamedTuple):
    yes: int = 0  # the claims that are true
    no: int = 0


class Tally(NamedTuple):
    """Says that exactly `total` of a row's claims are true. Each row gives two of these."""

    row: int  # from 1
    of_places: bool  # It counts pegs in the right place, and otherwise marks of either kind.
    claims: int
    total: int


class Claims:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.pegs = rules, rules.pegs
        self.places, self.symbols = range(rules.pegs), range(len(rules.symbols))
        self.in_place = [sum(self.at(place, symbol) for symbol in self.symbols) for place in self.places]
        self.places_of = [sum(self.at(place, symbol) for place in self.places) for symbol in self.symbols]
        self.about_places = sum(self.in_place)
        # `up_to[symbol][count]` claims one of that symbol, and two, and so on up to that count.
        self.up_to = [
            [((1 << count) - 1) << self.pegs * (len(self.symbols) + symbol) for count in range(self.pegs + 1)]
            for symbol in self.symbols
        ]
        self.copies = [counts[-1] for counts in self.up_to]
        self.start = Known(0, 0 if rules.repeats else sum(self.past(symbol, 1) for symbol in self.symbols))

    def at(self, place: int, symbol: int) -> int:
        return 1 << place * len(self.symbols) + symbol

    def past(self, symbol: int, count: int) -> int:
        """Returns the claims to more than so many of a symbol."""
        return self.copies[symbol] & ~self.up_to[symbol][count]

    def least(self, known: Known, symbol: int) -> int:
        return (known.yes & self.copies[symbol]).bit_count()

    def most(self, known: Known, symbol: int) -> int:
        return (~known.no & self.copies[symbol]).bit_count()

    def possible(self, known: Known, place: int) -> str:
        return "".join(
            self.rules.symbols[each] for each in self.symbols if not known.no & self.at(place, each)
        )

    def is_solved(self, known: Known) -> bool:
        return (known.yes & self.about_places).bit_count() == self.pegs

    def tallies(self, number: int, row: Row) -> tuple[Tally, Tally]:
        pegs = [self.rules.symbols.index(peg) for peg in row.code]
        anywhere = sum(self.up_to[symbol][count] for symbol, count in Counter(pegs).items())
        in_place = sum(self.at(place, symbol) for place, symbol in enumerate(pegs))
        return Tally(number, False, anywhere, row.exact + row.misplaced), Tally(
            number, True, in_place, row.exact
        )

    def learn(self, known: Known, news: Known) -> Known:
        """Adds news, and what is too plain to need a step: a place with one symbol left has that symbol."""
        yes, no = known.yes | news.yes, known.no | news.no
        for copies, up_to, places in zip(self.copies, self.up_to, self.places_of, strict=True):
            denied = no & copies
            no |= copies & -(denied & -denied) | (places if no & up_to[1] else 0)
            yes |= copies & (1 << (yes & copies).bit_length()) - 1
        for place in self.in_place:
            left = yes & place or place & ~no
            if left.bit_count() == 1:
                yes, no = yes | left, no | place & ~left
        for up_to, places in zip(self.up_to, self.places_of, strict=True):
            yes |= up_to[min(self.pegs, (yes & places).bit_count())]
        return Known(yes, no)


claims_of = lru_cache(maxsize=16)(Claims)
