"""Defines the ways to reason about rows. Each says what `follows` from what is known."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from msgspec import Struct

from .claims import Claims, Known, Tally

NOTHING = Known()


class Method(Struct, frozen=True):
    tallies: tuple[Tally, ...] = ()
    symbol: int = 0
    wanted: int = -1  # the claims among its conclusions that a proof needs

    def follows(self, claims: Claims, known: Known) -> Known:
        raise NotImplementedError

    def news(self, claims: Claims, known: Known) -> Known:
        """Returns only what is not settled already."""
        yes, no = self.follows(claims, known)
        unsettled = self.wanted & ~(known.yes | known.no)
        return Known(yes & unsettled, no & unsettled) if yes or no else NOTHING


class UsedUp(Method, frozen=True):
    """What is known already earns all of a row's marks, so its other pegs earn none."""

    def follows(self, claims: Claims, known: Known) -> Known:
        tally = self.tallies[0]
        return Known(0, tally.claims) if (tally.claims & known.yes).bit_count() == tally.total else NOTHING


class JustEnough(Method, frozen=True):
    """A row has as many marks as pegs that can still earn one, so they all do."""

    def follows(self, claims: Claims, known: Known) -> Known:
        tally = self.tallies[0]
        return Known(tally.claims, 0) if (tally.claims & ~known.no).bit_count() == tally.total else NOTHING


class Share(Method, frozen=True):
    """A symbol that a row repeats earns the marks that the row's other pegs do not."""

    def follows(self, claims: Claims, known: Known) -> Known:
        tally, symbol = self.tallies[0], self.symbol
        others = tally.claims & ~claims.copies[symbol]
        least = max(0, tally.total - (others & ~known.no).bit_count())
        most = max(0, tally.total - (others & known.yes).bit_count())
        return Known(claims.up_to[symbol][least] & tally.claims, claims.past(symbol, most) & tally.claims)


class Overlap(Method, frozen=True):
    """One row needs so many marks from what it shares with another that the other has none to spare."""

    def needed(self, known: Known) -> int:
        first, second = self.tallies
        return first.total - (first.claims & ~second.claims & ~known.no).bit_count()

    def follows(self, claims: Claims, known: Known) -> Known:
        first, second = self.tallies
        own, theirs, needed = first.claims & ~second.claims, second.claims & ~first.claims, self.needed(known)
        return (
            Known(own, theirs) if 0 < needed == second.total - (theirs & known.yes).bit_count() else NOTHING
        )


class AllFound(Method, frozen=True):
    """The marks of rows with nothing in common, and the other known pegs, add up to a whole code."""

    def others(self, claims: Claims) -> int:
        return ~(claims.about_places | sum(tally.claims for tally in self.tallies))

    def follows(self, claims: Claims, known: Known) -> Known:
        others = self.others(claims)
        found = sum(tally.total for tally in self.tallies) + (others & known.yes).bit_count()
        return Known(0, others & sum(claims.copies)) if found == claims.pegs else NOTHING


class OnlyPlaces(Method, frozen=True):
    """A symbol has as many copies as places left, so it fills them."""

    def follows(self, claims: Claims, known: Known) -> Known:
        places = claims.places_of[self.symbol] & ~known.no
        return Known(places, 0) if places.bit_count() == claims.least(known, self.symbol) else NOTHING


class AllPlaced(Method, frozen=True):
    """Every copy of a symbol has its place, so it is nowhere else."""

    def follows(self, claims: Claims, known: Known) -> Known:
        places = claims.places_of[self.symbol]
        return (
            Known(0, places)
            if (places & known.yes).bit_count() == claims.most(known, self.symbol)
            else NOTHING
        )


class FewPlaces(Method, frozen=True):
    """A symbol has no more copies than places left. That is worth saying only of a few."""

    def follows(self, claims: Claims, known: Known) -> Known:
        left = (claims.places_of[self.symbol] & ~known.no).bit_count()
        return Known(0, claims.past(self.symbol, left)) if left < 3 else NOTHING


class MustFill(Method, frozen=True):
    """The other symbols cannot fill the code, so this one fills the rest."""

    def others(self, claims: Claims, known: Known) -> int:
        return sum(claims.copies) & ~claims.copies[self.symbol] & ~known.no

    def follows(self, claims: Claims, known: Known) -> Known:
        rest = claims.pegs - self.others(claims, known).bit_count()
        return Known(claims.up_to[self.symbol][rest], 0) if rest > 0 else NOTHING


def easy_methods(claims: Claims, tallies: Sequence[Tally]) -> list[list[Method]]:
    """Returns the methods that need at most one row, in groups from the plainest on."""
    marks = [tally for tally in tallies if not tally.of_places]
    repeats = [
        (tally, each) for tally in marks for each in claims.symbols if tally.claims & claims.past(each, 1)
    ]
    return [
        [method((tally,)) for tally in tallies for method in (UsedUp, JustEnough)],
        [method((), symbol) for symbol in claims.symbols for method in (OnlyPlaces, AllPlaced)]
        + [AllFound()],
        [Share((tally,), symbol) for tally, symbol in repeats] + [AllFound((tally,)) for tally in marks],
        [method((), symbol) for symbol in claims.symbols for method in (FewPlaces, MustFill)],
    ]


def pair_methods(tallies: Sequence[Tally]) -> Iterator[Method]:
    for first, second in permutations(tallies, 2):
        if first.claims & second.claims:
            yield Overlap((first, second))
    for first, second in combinations([tally for tally in tallies if not tally.of_places], 2):
        if not first.claims & second.claims:
            yield AllFound((first, second))
