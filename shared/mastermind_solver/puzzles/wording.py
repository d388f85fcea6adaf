"""Puts claims about the secret into words."""

from collections import defaultdict

from ..phrases import NUMBERS, ORDINALS, counted, listed, one, plural_name, so_many, symbol_name
from .claims import Claims, Known, Tally


def _joined(parts: list[str]) -> str:
    """Lists some parts, with a comma before the last if they hold lists of their own."""
    has_lists = any(" and " in part or " or " in part for part in parts)
    if has_lists and len(parts) > 1:
        return f"{', '.join(parts[:-1])}, and {parts[-1]}"
    return listed(parts)


def amount(tally: Tally, count: int) -> str:
    """Returns so many of what a tally counts, as in "two marks"."""
    return f"{NUMBERS[count]} ●" if tally.of_places else counted(count, "mark")


def row_has(tally: Tally) -> str:
    """Returns the marks that a tally counts, as in "row 2 has ●○", or for places "row 2 has one ●"."""
    in_words = tally.of_places or not tally.total
    return f"row {tally.row} has {amount(tally, tally.total) if in_words else tally.marks}"


class Wording:
    def __init__(self, claims: Claims) -> None:
        self.claims = claims
        self.names = [symbol_name(symbol, claims.rules) for symbol in claims.rules.symbols]

    def pegs(self, chosen: int) -> str:
        """Names the pegs that these claims are about, as in "the 4 in second place" or "two 1s and a 5"."""
        parts = [
            f"the {self.names[symbol]} in {ORDINALS[place]} place"
            for place, symbol in self.claims.placings(chosen)
        ]
        for symbol, name in enumerate(self.names):
            counts = self.claims.counts(chosen, symbol)
            if not counts:
                continue
            has_first_copy = counts[0] == 1
            if len(counts) == 1:
                parts.append(one(name) if has_first_copy else f"another {name}")
            elif has_first_copy:
                parts.append(so_many(len(counts), name))
            else:
                parts.append(f"{NUMBERS[len(counts)]} more {plural_name(name)}")
        return listed(parts)

    def places(self, chosen: int) -> list[str]:
        """Names the places that these claims are about."""
        return [ORDINALS[place] for place, _ in self.claims.placings(chosen)]

    def said(self, news: Known) -> str:
        """Says that some claims are true and others false, as in "4 is second and the secret has no 5"."""
        parts = self._where(news.yes, verb="is", joiner="and")
        parts += self._where(news.no, verb="is not", joiner="or")
        if how_many := self._how_many(news):
            parts.append(f"the secret has {_joined(how_many)}")
        return _joined(parts)

    def names_in(self, chosen: int) -> list[str]:
        return [self.names[symbol] for symbol in self.claims.symbols_in(chosen)]

    def _where(self, chosen: int, *, verb: str, joiner: str) -> list[str]:
        places_of = defaultdict[str, list[str]](list)
        for place, symbol in self.claims.placings(chosen):
            places_of[self.names[symbol]].append(ORDINALS[place])
        return [f"{name} {verb} {listed(places, joiner)}" for name, places in places_of.items()]

    def _how_many(self, news: Known) -> list[str]:
        """Returns how many of each symbol there are. Those with at most one, or none, are put together."""
        parts = []
        unrepeated = []
        absent = []
        for symbol, name in enumerate(self.names):
            least = max(self.claims.counts(news.yes, symbol), default=0)
            too_many = self.claims.counts(news.no, symbol)
            most = too_many[0] - 1 if too_many else None
            if least and least == most:
                parts.append(f"exactly {so_many(least, name)}")
                continue
            if least == 1:
                parts.append(one(name))
            elif least > 1:
                parts.append(f"at least {so_many(least, name)}")
            if most == 0:
                absent.append(name)
            elif most == 1:
                unrepeated.append(name)
            elif most is not None:
                parts.append(f"at most {so_many(most, name)}")
        if len(unrepeated) == 1:
            parts.append(f"at most one {unrepeated[0]}")
        elif unrepeated:
            parts.append(f"at most one each of {listed(unrepeated)}")
        if absent:
            parts.append(f"no {listed(absent, 'or')}")
        return parts
