"""Defines the ways to reason about rows.

A deduction is one way of reasoning, applied to certain rows or a certain symbol. It holds no conclusion, but
says what `follows` from whatever is known. So a proof can be replayed with a deduction left out, to see
whether the rest still reach the answer.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from msgspec import Struct

from .claims import EVERY_CLAIM, NOTHING, Claims, Known, Tally

FEW_PLACES = 2  # It is not worth a step to say that a symbol with three places left has at most three copies.


class Deduction(Struct, frozen=True):
    tallies: tuple[Tally, ...] = ()
    symbol: int = 0
    wanted: int = EVERY_CLAIM  # the claims among its conclusions that a proof needs

    def follows(self, claims: Claims, known: Known) -> Known:
        """Returns its conclusions. They may include claims that are decided already, which `news` drops."""
        raise NotImplementedError

    def news(self, claims: Claims, known: Known) -> Known:
        """Returns the conclusions that are wanted and not yet decided."""
        yes, no = self.follows(claims, known)
        if not yes and not no:
            return NOTHING
        still_open = self.wanted & ~(known.yes | known.no)
        return Known(yes & still_open, no & still_open)


class UsedUp(Deduction, frozen=True):
    """What is known already earns all of a row's marks, so its other pegs earn none."""

    def follows(self, claims: Claims, known: Known) -> Known:
        tally = self.tallies[0]
        earned = (tally.claims & known.yes).bit_count()
        return Known(no=tally.claims) if earned == tally.total else NOTHING


class JustEnough(Deduction, frozen=True):
    """A row has as many marks as pegs that can still earn one, so they all do."""

    def follows(self, claims: Claims, known: Known) -> Known:
        tally = self.tallies[0]
        can_earn = (tally.claims & ~known.no).bit_count()
        return Known(yes=tally.claims) if can_earn == tally.total else NOTHING


class Share(Deduction, frozen=True):
    """A symbol that a row repeats earns the marks that the row's other pegs do not."""

    def follows(self, claims: Claims, known: Known) -> Known:
        tally = self.tallies[0]
        others = tally.claims & ~claims.copies[self.symbol]
        least = max(0, tally.total - (others & ~known.no).bit_count())
        most = max(0, tally.total - (others & known.yes).bit_count())
        yes = tally.claims & claims.up_to[self.symbol][least]
        no = tally.claims & claims.more_than(self.symbol, most)
        return Known(yes, no)


class Overlap(Deduction, frozen=True):
    """One row needs so many marks from what it shares with another that the other has none to spare.

    Then the shared pegs earn no more than that either, so the first row needs all of its own pegs too.
    """

    def needed(self, known: Known) -> int:
        """Returns the first row's marks that its own pegs cannot earn, so that the shared ones must."""
        first, second = self.tallies
        return first.total - (first.claims & ~second.claims & ~known.no).bit_count()

    def follows(self, claims: Claims, known: Known) -> Known:
        needed = self.needed(known)
        if needed <= 0:
            return NOTHING
        first, second = self.tallies
        only_first = first.claims & ~second.claims
        only_second = second.claims & ~first.claims
        allowed = second.total - (only_second & known.yes).bit_count()
        return Known(yes=only_first, no=only_second) if needed == allowed else NOTHING


class SamePeg(Deduction, frozen=True):
    """A row with only ● says where its symbol is, if it is anywhere, and a second row denies that.

    The second has the symbol in the same place and no ●, or has it in another place and also has only ●.
    """

    def follows(self, claims: Claims, known: Known) -> Known:
        could_be_in_both = self.tallies[1].total > 0 and claims.most(known, self.symbol) > 1
        return NOTHING if could_be_in_both else Known(no=claims.copies[self.symbol])


class AllFound(Deduction, frozen=True):
    """The marks of rows with nothing in common, and the other known pegs, add up to a whole code."""

    def others(self, claims: Claims) -> int:
        """Returns the claims about counts that none of its rows makes."""
        return claims.about_counts & ~sum(tally.claims for tally in self.tallies)

    def follows(self, claims: Claims, known: Known) -> Known:
        others = self.others(claims)
        found = sum(tally.total for tally in self.tallies) + (others & known.yes).bit_count()
        return Known(no=others) if found == claims.pegs else NOTHING


class OnlyPlaces(Deduction, frozen=True):
    """A symbol has as many copies as places left, so it fills them."""

    def follows(self, claims: Claims, known: Known) -> Known:
        left = claims.places_of[self.symbol] & ~known.no
        return Known(yes=left) if left.bit_count() == claims.least(known, self.symbol) else NOTHING


class AllPlaced(Deduction, frozen=True):
    """Every copy of a symbol has its place, so it is nowhere else."""

    def follows(self, claims: Claims, known: Known) -> Known:
        places = claims.places_of[self.symbol]
        placed = (places & known.yes).bit_count()
        return Known(no=places) if placed == claims.most(known, self.symbol) else NOTHING


class FewPlaces(Deduction, frozen=True):
    """A symbol has no more copies than places left."""

    def follows(self, claims: Claims, known: Known) -> Known:
        left = (claims.places_of[self.symbol] & ~known.no).bit_count()
        return Known(no=claims.more_than(self.symbol, left)) if left <= FEW_PLACES else NOTHING


class MustFill(Deduction, frozen=True):
    """The other symbols cannot fill the code, so this one fills the rest."""

    def others(self, claims: Claims, known: Known) -> int:
        """Returns the copies of other symbols that the secret can still have."""
        return claims.about_counts & ~claims.copies[self.symbol] & ~known.no

    def follows(self, claims: Claims, known: Known) -> Known:
        rest = claims.pegs - self.others(claims, known).bit_count()
        return Known(yes=claims.up_to[self.symbol][rest]) if rest > 0 else NOTHING


class Suppose(Deduction, frozen=True, kw_only=True):
    """Supposing one claim leads to a clash, so the opposite is true. Its tallies are all the puzzle's."""

    supposed: Known
    chain: tuple[Deduction, ...]

    def follows(self, claims: Claims, known: Known) -> Known:
        imagined = apply_all(claims, self.chain, claims.learn(known, self.supposed))
        if clash_in(claims, self.tallies, imagined):
            return Known(yes=self.supposed.no, no=self.supposed.yes)
        return NOTHING


class SupposeEach(Deduction, frozen=True, kw_only=True):
    """Several suppositions fail for the same reason, so that one is followed and the rest are only named."""

    cases: tuple[Suppose, ...]

    def follows(self, claims: Claims, known: Known) -> Known:
        return apply_all(claims, self.cases, known)


def apply_all(claims: Claims, deductions: Sequence[Deduction], known: Known) -> Known:
    """Returns what is known after each of these in turn."""
    for deduction in deductions:
        news = deduction.news(claims, known)
        if news != NOTHING:
            known = claims.learn(known, news)
    return known


class Clash(NamedTuple):
    """Says what cannot be: a row's marks, an empty place, a symbol's count, or else too many pegs."""

    tally: Tally | None = None
    place: int | None = None
    symbol: int | None = None


def clash_in(claims: Claims, tallies: Sequence[Tally], known: Known) -> Clash | None:
    yes = known.yes
    maybe = ~known.no
    for place, symbols in enumerate(claims.in_place):
        if not symbols & maybe:
            return Clash(place=place)
    for symbol, copies in enumerate(claims.copies):
        if needed := copies & yes:
            places_left = claims.places_of[symbol] & maybe
            if needed & known.no or needed.bit_count() > places_left.bit_count():
                return Clash(symbol=symbol)
    for tally in tallies:
        if not (tally.claims & yes).bit_count() <= tally.total <= (tally.claims & maybe).bit_count():
            return Clash(tally=tally)
    too_many_pegs = (claims.about_counts & yes).bit_count() > claims.pegs
    return Clash() if too_many_pegs else None


def easy_deductions(claims: Claims, tallies: Sequence[Tally]) -> list[list[Deduction]]:
    """Returns the deductions that need at most one row, in groups from the plainest on."""
    of_marks = [tally for tally in tallies if not tally.of_places]
    from_a_row: list[Deduction] = []
    for tally in tallies:
        from_a_row += [UsedUp((tally,)), JustEnough((tally,))]

    placing: list[Deduction] = []
    counting: list[Deduction] = []
    for symbol in claims.symbols:
        placing += [OnlyPlaces(symbol=symbol), AllPlaced(symbol=symbol)]
        counting += [FewPlaces(symbol=symbol), MustFill(symbol=symbol)]
    placing.append(AllFound())

    adding_up: list[Deduction] = [
        Share((tally,), symbol=symbol)
        for tally in of_marks
        for symbol in claims.symbols
        if tally.claims & claims.more_than(symbol, 1)
    ]
    adding_up += [AllFound((tally,)) for tally in of_marks]
    return [from_a_row, placing, adding_up, counting]


def same_peg_deductions(claims: Claims, tallies: Sequence[Tally]) -> Iterator[Deduction]:
    if claims.pegs == 2:  # It would leave the smallest games with no hard puzzle, and links may ask for one.
        return
    of_places = [tally for tally in tallies if tally.of_places]
    marks_in_row = {tally.row: tally.total for tally in tallies if not tally.of_places}

    def has_only_exact(tally: Tally) -> bool:
        return 0 < tally.total == marks_in_row[tally.row]

    for first, second in permutations(of_places, 2):
        if not has_only_exact(first):
            continue
        for symbol, places in enumerate(claims.places_of):
            here = first.claims & places
            there = second.claims & places
            is_denied = second.total == 0 and not here & ~there
            is_elsewhere = has_only_exact(second) and first.row < second.row and not here & there
            if here and there and (is_denied or is_elsewhere):
                yield SamePeg((first, second), symbol=symbol)


def pair_deductions(tallies: Sequence[Tally]) -> Iterator[Deduction]:
    for first, second in permutations(tallies, 2):
        if first.claims & second.claims:
            yield Overlap((first, second))
    of_marks = [tally for tally in tallies if not tally.of_places]
    for first, second in combinations(of_marks, 2):
        if not first.claims & second.claims:
            yield AllFound((first, second))
