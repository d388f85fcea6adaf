"""Finds the steps from some rows to what the methods can tell of the secret, and drops the needless ones."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from mastermind_shared import Row, Rules

from ..results import Level
from .claims import Claims, Known, Tally, claims_of
from .methods import NOTHING, AllFound, Method, Share, easy_methods, pair_methods

LONGEST_CHAIN = 3  # links from a supposition to its clash
SEARCHED = 6  # links that are followed in search of one, since some turn out to be needless

T = TypeVar("T")


class Clash(NamedTuple):
    """Says what cannot be: a row's marks, an empty place, a symbol's count, or else too many pegs."""

    tally: Tally | None = None
    place: int | None = None
    symbol: int | None = None


class Suppose(Method, frozen=True, kw_only=True):
    """Supposing one claim leads to a clash, so the opposite is true. Its tallies are all the puzzle's."""

    supposed: Known
    chain: tuple[Method, ...]

    def follows(self, claims: Claims, known: Known) -> Known:
        known = claims.learn(known, self.supposed)
        for link in self.chain:
            known = claims.learn(known, link.news(claims, known))
        return (
            Known(self.supposed.no, self.supposed.yes) if clash_in(claims, self.tallies, known) else NOTHING
        )


def clash_in(claims: Claims, tallies: Sequence[Tally], known: Known) -> Clash | None:
    yes, maybe = known.yes, ~known.no
    for place, symbols in enumerate(claims.in_place):
        if not symbols & maybe:
            return Clash(place=place)
    for symbol, (copies, places) in enumerate(zip(claims.copies, claims.places_of, strict=True)):
        if copies & yes & known.no or (copies & yes).bit_count() > (places & maybe).bit_count():
            return Clash(symbol=symbol)
    for tally in tallies:
        if not (tally.claims & yes).bit_count() <= tally.total <= (tally.claims & maybe).bit_count():
            return Clash(tally)
    return Clash() if (yes & ~claims.about_places).bit_count() > claims.pegs else None


def fewest(items: Sequence[T], enough: Callable[[list[T]], object]) -> list[T]:
    """Drops one item after another, from the last, for as long as the rest are enough."""
    kept, dropped = list(items), True
    while dropped:
        dropped = False
        for index in reversed(range(len(kept))):
            if enough(rest := kept[:index] + kept[index + 1 :]):
                kept, dropped = rest, True
    return kept


def _bits(claims: int) -> Iterator[int]:
    while claims:
        yield claims & -claims
        claims &= claims - 1


def _is_wordy(step: Method) -> bool:
    return isinstance(step, AllFound | Share) and bool(step.tallies)


class Reasoner:
    def __init__(self, rules: Rules, rows: Sequence[Row]) -> None:
        self.claims = claims = claims_of(rules)
        self.tallies = tuple(
            tally for number, row in enumerate(rows, 1) for tally in claims.tallies(number, row)
        )
        self._groups = easy_methods(claims, self.tallies)
        self._easy = [method for group in self._groups for method in group]

    @cached_property
    def _pairs(self) -> list[Method]:
        return list(pair_methods(self.tallies))

    def solves(self, level: Level) -> bool:
        if level == "hard":
            return self.claims.is_solved(self.after(self.steps(level)))
        methods = self._easy if level == "easy" else self._easy + self._pairs
        known, before = self.claims.start, None
        while known != before:
            known, before = self.after(methods, known), known
        return self.claims.is_solved(known)

    def after(self, steps: Sequence[Method], known: Known | None = None) -> Known:
        claims, known = self.claims, known or self.claims.start
        for step in steps:
            if (news := step.news(claims, known)) != NOTHING:
                known = claims.learn(known, news)
        return known

    def steps(self, level: Level) -> list[Method]:
        """Returns all the steps that a level's methods find. An easier one always goes first."""
        known, steps = self.claims.start, []
        groups = self._groups if level == "easy" else [*self._groups, self._pairs]
        while not self.claims.is_solved(known):
            step = self._most_telling(groups, known) or (
                self._supposition(known) if level == "hard" else None
            )
            if not step:
                break
            steps.append(step)
            known = self.after([step], known)
        return steps

    def needed(self, steps: Sequence[Method], goal: Callable[[Known], object]) -> list[Method]:
        """Returns the steps that a goal needs. Wordy ones lose their needless conclusions too."""
        while True:
            kept = fewest(steps, lambda rest: goal(self.after(rest)))
            kept = self._trimmed(kept, self.claims.start, goal, _is_wordy)
            if kept == steps:
                return kept
            steps = kept

    def _trimmed(
        self,
        steps: Sequence[Method],
        known: Known,
        goal: Callable[[Known], object],
        chosen: Callable[[Method], bool] = lambda step: True,
    ) -> list[Method]:
        kept = list(steps)
        for index, step in enumerate(steps):
            for claim in _bits(sum(step.news(self.claims, known)) if chosen(step) else 0):
                briefer = replace(kept[index], wanted=kept[index].wanted & ~claim)
                if goal(self.after([briefer, *kept[index + 1 :]], known)):
                    kept[index] = briefer
            known = self.after([kept[index]], known)
        return kept

    def _most_telling(self, groups: Sequence[Sequence[Method]], known: Known) -> Method | None:
        for group in groups:
            if useful := [method for method in group if method.news(self.claims, known) != NOTHING]:
                return max(useful, key=lambda method: sum(self.after([method], known)).bit_count())
        return None

    def _supposition(self, known: Known) -> Suppose | None:
        """Returns the supposition with the shortest chain to a clash, and then the most telling."""
        claims, unsettled = self.claims, ~(known.yes | known.no)
        counts = [next(_bits(copies & unsettled), 0) for copies in claims.copies]
        suppositions = [
            Known(claim, 0) for claim in (*counts, *_bits(claims.about_places & unsettled)) if claim
        ]
        suppositions += [Known(0, claim) for claim in counts if claim]
        found = [step for supposed in suppositions if (step := self._refuted(supposed, known))]
        best = min(
            found,
            key=lambda step: (len(step.chain), -sum(self.after([step], known)).bit_count()),
            default=None,
        )
        if not best or len(best.chain) > LONGEST_CHAIN:
            return None

        def clashes(after: Known) -> bool:
            return clash_in(claims, self.tallies, after) is not None

        return replace(
            best, chain=tuple(self._trimmed(best.chain, claims.learn(known, best.supposed), clashes))
        )

    def _refuted(self, supposed: Known, start: Known) -> Suppose | None:
        claims, chain = self.claims, list[Method]()
        known = claims.learn(start, supposed)
        while not clash_in(claims, self.tallies, known):
            method = next((each for each in self._easy if each.news(claims, known) != NOTHING), None)
            if not method or len(chain) == SEARCHED:
                return None
            chain.append(method)
            known = self.after([method], known)

        def with_chain(links: list[Method]) -> Suppose:
            return Suppose(self.tallies, supposed=supposed, chain=tuple(links))

        return with_chain(fewest(chain, lambda rest: with_chain(rest).follows(claims, start) != NOTHING))
