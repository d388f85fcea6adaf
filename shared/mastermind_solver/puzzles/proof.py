"""Finds a proof from some rows, and then cuts it down.

The search goes forwards, as a person would. It takes the plainest deduction that tells anything new, and
supposes only when nothing else does. Much of what it finds on the way is not needed for the answer, so
`needed` replays the proof without each deduction in turn, and keeps those that it cannot do without.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from mastermind_shared import Row, Rules

from ..results import Level
from .claims import NOTHING, Known, claims_of, each_claim, lowest
from .deductions import (
    AllFound,
    Clash,
    Deduction,
    Share,
    Suppose,
    SupposeEach,
    apply_all,
    clash_in,
    easy_deductions,
    pair_deductions,
    same_peg_deductions,
)

LONGEST_CHAIN = 3  # links from a supposition to its clash
LONGEST_SEARCH = 6  # links that are followed in search of a clash, since some turn out to be needless

T = TypeVar("T")
Goal = Callable[[Known], bool]


def without_spares(items: Sequence[T], enough: Callable[[list[T]], bool]) -> list[T]:
    """Drops one item after another, from the last, for as long as the rest are enough."""
    kept = list(items)
    while True:
        count_before = len(kept)
        for index in reversed(range(count_before)):
            rest = kept[:index] + kept[index + 1 :]
            if enough(rest):
                kept = rest
        if len(kept) == count_before:
            return kept


def _is_wordy(deduction: Deduction) -> bool:
    """Says whether it tends to conclude so much that its sentence is hard to read."""
    return isinstance(deduction, AllFound | Share) and bool(deduction.tallies)


class Reasoner:
    def __init__(self, rules: Rules, rows: Sequence[Row], *, only_row: int | None = None) -> None:
        self.claims = claims_of(rules)
        heeded = [(number, row) for number, row in enumerate(rows, 1) if only_row in (None, number)]
        self.tallies = tuple(tally for number, row in heeded for tally in self.claims.tallies(number, row))
        self._easy_groups = easy_deductions(self.claims, self.tallies)
        self._easy = [deduction for group in self._easy_groups for deduction in group]

    @cached_property
    def _pair_groups(self) -> list[list[Deduction]]:
        return [list(same_peg_deductions(self.claims, self.tallies)), list(pair_deductions(self.tallies))]

    def _groups(self, level: Level) -> list[list[Deduction]]:
        return self._easy_groups if level == "easy" else self._easy_groups + self._pair_groups

    def after(self, deductions: Sequence[Deduction], known: Known | None = None) -> Known:
        """Returns what is known after these, from `known` or else from the rules alone."""
        return apply_all(self.claims, deductions, self.claims.start if known is None else known)

    def solves(self, level: Level) -> bool:
        """Says whether a level's deductions reach the answer."""
        if level == "hard":
            return self.claims.is_solved(self.after(self.deduce(level)))
        # Only the end matters here, so it is quicker to apply them all than to choose among them.
        deductions = [deduction for group in self._groups(level) for deduction in group]
        known = self.claims.start
        while (more := self.after(deductions, known)) != known:
            known = more
        return self.claims.is_solved(known)

    def deduce(self, level: Level, goal: Goal | None = None) -> list[Deduction]:
        """Returns deductions of a level, in order, up to a goal or the answer, or until none follows."""
        groups = self._groups(level)
        goal = goal or self.claims.is_solved
        known = self.claims.start
        found = []
        while not goal(known):
            deduction = self._plainest(groups, known)
            if deduction is None and level == "hard":
                deduction = self._best_supposition(known)
            if deduction is None:
                break
            found.append(deduction)
            known = self.after([deduction], known)
        return found

    def needed(self, deductions: Sequence[Deduction], goal: Goal) -> list[Deduction]:
        """Returns the deductions that a goal needs. Wordy ones lose their needless conclusions too."""
        while True:
            kept = without_spares(deductions, lambda rest: goal(self.after(rest)))
            kept = self._trimmed(kept, self.claims.start, goal, only_wordy=True)
            if kept == deductions:
                return kept
            deductions = kept

    def proof(self) -> list[Deduction]:
        """Returns the deductions that the answer needs or, if they do not reach it, all that follow."""
        deductions = self.deduce("hard")
        is_solved = self.claims.is_solved
        if not is_solved(self.after(deductions)):
            return self._with_alike_together(deductions)
        needed = self.needed(deductions, is_solved)
        together = self._with_alike_together(needed)
        if together == needed or not is_solved(self.after(together)):
            return needed
        return self.needed(together, is_solved)

    def _with_alike_together(self, deductions: Sequence[Deduction]) -> list[Deduction]:
        """Brings each supposition forward to an earlier one that fails for the same reason."""
        known = self.claims.start
        together = []
        for index, deduction in enumerate(deductions):
            if deduction.news(self.claims, known) == NOTHING:
                continue
            if isinstance(deduction, Suppose):
                deduction = self._with_alike(deduction, deductions[index + 1 :], known)
            together.append(deduction)
            known = self.after([deduction], known)
        return together

    def _with_alike(self, first: Suppose, later: Sequence[Deduction], known: Known) -> Deduction:
        reason = self._why_it_fails(first, known)
        cases = [first]
        known = self.after([first], known)
        for other in later:
            if not isinstance(other, Suppose) or other.supposed.decided & known.decided:
                continue
            for case in other, replace(other, chain=first.chain), self._refute(other.supposed, known):
                if case and self._why_it_fails(case, known) == reason:
                    cases.append(case)
                    known = self.after([case], known)
                    break
        return SupposeEach(cases=tuple(cases)) if len(cases) > 1 else first

    def _why_it_fails(self, case: Suppose, known: Known) -> tuple[frozenset[int], Clash | None]:
        """Returns the rows that a supposition goes through, and the clash that it meets."""
        imagined = self.after(case.chain, self.claims.learn(known, case.supposed))
        rows = frozenset(tally.row for link in case.chain for tally in link.tallies)
        return rows, clash_in(self.claims, self.tallies, imagined)

    def _trimmed(
        self, deductions: Sequence[Deduction], known: Known, goal: Goal, *, only_wordy: bool
    ) -> list[Deduction]:
        """Takes from each deduction the conclusions without which the goal is still reached."""
        trimmed = []
        for index, deduction in enumerate(deductions):
            if _is_wordy(deduction) or not only_wordy:
                later = deductions[index + 1 :]
                for claim in each_claim(deduction.news(self.claims, known).decided):
                    briefer = replace(deduction, wanted=deduction.wanted & ~claim)
                    if goal(self.after([briefer, *later], known)):
                        deduction = briefer
            trimmed.append(deduction)
            known = self.after([deduction], known)
        return trimmed

    def _decided_after(self, deduction: Deduction, known: Known) -> int:
        return self.after([deduction], known).decided.bit_count()

    def _plainest(self, groups: Sequence[Sequence[Deduction]], known: Known) -> Deduction | None:
        """Returns the deduction that tells most, in the first group that has anything to tell."""
        for group in groups:
            useful = [deduction for deduction in group if deduction.news(self.claims, known) != NOTHING]
            if useful:
                return max(useful, key=lambda deduction: self._decided_after(deduction, known))
        return None

    def _best_supposition(self, known: Known) -> Suppose | None:
        """Returns the refuted supposition with the shortest chain. Ties go to the one that decides most."""
        attempts = (self._refute(supposed, known) for supposed in self._worth_supposing(known))
        refuted = [each for each in attempts if each is not None and len(each.chain) <= LONGEST_CHAIN]
        if not refuted:
            return None
        best = min(refuted, key=lambda each: (len(each.chain), -self._decided_after(each, known)))
        imagined = self.claims.learn(known, best.supposed)
        chain = self._trimmed(best.chain, imagined, self._clashes, only_wordy=False)
        return replace(best, chain=tuple(chain))

    def _worth_supposing(self, known: Known) -> list[Known]:
        """Returns that a symbol has one more copy, that it is in some place, and the opposite of each.

        To suppose that a symbol is not in a place is to try all the others there at once.
        """
        still_open = ~known.decided
        open_counts = [copies & still_open for copies in self.claims.copies]
        one_more = [lowest(counts) for counts in open_counts if counts]
        placings = list(each_claim(self.claims.about_places & still_open))
        return [
            *(Known(yes=claim) for claim in one_more),
            *(Known(yes=claim) for claim in placings),
            *(Known(no=claim) for claim in one_more),
            *(Known(no=claim) for claim in placings),
        ]

    def _clashes(self, known: Known) -> bool:
        return clash_in(self.claims, self.tallies, known) is not None

    def _refute(self, supposed: Known, known: Known) -> Suppose | None:
        """Follows a supposition by easy deductions to a clash, or returns None if it meets none soon."""
        start = self.claims.learn(known, supposed)
        imagined = start
        chain: list[Deduction] = []
        while not self._clashes(imagined):
            if len(chain) == LONGEST_SEARCH:
                return None
            link = next((each for each in self._easy if each.news(self.claims, imagined) != NOTHING), None)
            if link is None:
                return None
            chain.append(link)
            imagined = self.after([link], imagined)
        chain = without_spares(chain, lambda rest: self._clashes(self.after(rest, start)))
        return Suppose(self.tallies, supposed=supposed, chain=tuple(chain))
