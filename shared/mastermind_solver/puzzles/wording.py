"""Puts claims about the secret into words."""

from ..phrases import NUMBERS, ORDINALS, listed, one, so_many, symbol_name
from .claims import Claims, Known, Tally


def _joined(parts: list[str]) -> str:
    """Lists some parts, with a comma before the last if they hold lists of their own."""
    long = len(parts) > 1 and any(" and " in part or " or " in part for part in parts)
    return f"{', '.join(parts[:-1])}, and {parts[-1]}" if long else listed(parts)


class Wording:
    def __init__(self, claims: Claims) -> None:
        self.claims = claims
        self.names = [symbol_name(symbol, claims.rules) for symbol in claims.rules.symbols]

    def row_has(self, tally: Tally) -> str:
        """Returns a row's marks, as in "row 2 has one peg in the right place"."""
        return f"row {tally.row} has {self.amount(tally, tally.total)}"

    def amount(self, tally: Tally, count: int) -> str:
        plural = "" if count == 1 else "s"
        return f"{NUMBERS[count]} " + (
            f"peg{plural} in the right place" if tally.of_places else f"mark{plural}"
        )

    def pegs(self, chosen: int, joiner: str = "and") -> str:
        """Names the pegs that these claims are about, as in "the 4 in second place" or "two 1s and the 5"."""
        claims, parts = self.claims, []
        for place, symbol in self._placings(chosen):
            parts.append(f"the {self.names[symbol]} in {ORDINALS[place]} place")
        for symbol, name in enumerate(self.names):
            counts = [count for count in claims.places if chosen & self._copy(symbol, count)]
            if len(counts) > 1:
                number, plural = so_many(len(counts), name).split()
                parts.append(f"{number} more {plural}" if counts[0] else f"{number} {plural}")
            elif counts:
                parts.append(f"another {name}" if counts[0] else one(name))
        return listed(parts, joiner)

    def said(self, news: Known) -> str:
        """Says that some claims are true and others false, as in "4 is second and the secret has no 5"."""
        parts = [*self._placed(news.yes, "is", "and"), *self._placed(news.no, "is not", "or")]
        if amounts := self._amounts(news):
            parts.append(f"the secret has {_joined(amounts)}")
        return _joined(parts)

    def leftovers(self, before: Known, news: Known, after: Known) -> str:
        """Names each place that has just come down to one symbol, without the news itself saying so."""
        fixed = self._placings(after.yes & ~after.no & ~before.yes & ~news.yes)
        parts = [f"{self.names[symbol]} for the {ORDINALS[place]} place" for place, symbol in fixed]
        return f" That leaves only {listed(parts)}." if parts else ""

    def _copy(self, symbol: int, index: int) -> int:
        return self.claims.up_to[symbol][1] << index

    def _placings(self, chosen: int) -> list[tuple[int, int]]:
        claims = self.claims
        return [
            (at, symbol)
            for at in claims.places
            for symbol in claims.symbols
            if chosen & claims.at(at, symbol)
        ]

    def _placed(self, chosen: int, verb: str, joiner: str) -> list[str]:
        places: dict[int, list[str]] = {}
        for place, symbol in self._placings(chosen):
            places.setdefault(symbol, []).append(ORDINALS[place])
        return [f"{self.names[symbol]} {verb} {listed(own, joiner)}" for symbol, own in places.items()]

    def _amounts(self, news: Known) -> list[str]:
        amounts, singles, absent = [], list[str](), list[str]()
        for symbol, name in enumerate(self.names):
            true = [count + 1 for count in self.claims.places if news.yes & self._copy(symbol, count)]
            false = [count for count in self.claims.places if news.no & self._copy(symbol, count)]
            if true and false and true[-1] == false[0]:
                amounts.append(f"exactly {so_many(true[-1], name)}")
                continue
            if true:
                amounts.append(one(name) if true[-1] == 1 else f"at least {so_many(true[-1], name)}")
            if false and false[0] > 1:
                amounts.append(f"at most {so_many(false[0], name)}")
            elif false:
                (singles if false[0] else absent).append(name)
        if singles:
            amounts.append(f"at most one {'each of ' if len(singles) > 1 else ''}{listed(singles)}")
        return [*amounts, f"no {listed(absent, 'or')}"] if absent else amounts
