"""Finds the exact optimum, by branch and bound. A total is the sum of guesses over a set of secrets."""

import math
from functools import lru_cache

import numpy as np

from .space import MAX_GUESSES, Array, Codes, Space
from .symmetry import Symmetry


class OutOfBudget(Exception):
    pass


@lru_cache(maxsize=128)
def least_totals(branches: int, most: int) -> Array:
    """Returns, for each number of secrets, the least total if no guess makes more than `branches` parts."""
    depths, width, depth = [0], 1, 1
    while len(depths) <= most:
        depths += [depth] * min(width, most)
        width, depth = width * branches, depth + 1
    return np.cumsum(depths)


class Search:
    """Searches within a budget that counts work and not time, so that no result depends on the machine."""

    def __init__(self, space: Space, budget: float = math.inf) -> None:
        self.space = space
        self.budget = budget
        self._solved: dict[bytes, tuple[int, int]] = {}
        self._floor: dict[bytes, int] = {}

    def best(self, secrets: Codes, symmetry: Symmetry) -> tuple[int, int]:
        """Returns the least total, and a guess that reaches it."""
        if len(secrets) <= 2:
            return 2 * len(secrets) - 1, int(secrets[0])
        self._total(secrets, symmetry, math.inf)
        return self._solved[secrets.tobytes()]

    def _total(self, secrets: Codes, symmetry: Symmetry, limit: float) -> int:
        """Returns the least total if that is under `limit`, and otherwise a floor that is not."""
        key = secrets.tobytes()
        floor = self._quick_floor(secrets, symmetry)
        if floor >= limit or key in self._solved:
            return floor
        guesses, totals, floors = self._expand(secrets, symmetry)
        tried, choice = set(), None
        for index in totals.argsort(kind="stable").tolist():
            if totals[index] >= limit or limit == floor:
                break
            guess = int(guesses[index])
            marks = self.space.against(guess, secrets).tobytes()
            self._spend(300)
            if marks not in tried and marks.count(marks[0]) < len(marks):
                tried.add(marks)
                total = self._try(guess, secrets, symmetry, int(totals[index]), floors, limit)
                if total < limit:
                    limit, choice = total, guess
        if choice is not None:
            self._solved[key] = int(limit), choice
        self._floor[key] = int(limit)
        return int(limit)

    def _try(
        self, guess: int, secrets: Codes, symmetry: Symmetry, total: int, floors: Array, limit: float
    ) -> int:
        """Raises the floor under one guess, cheaply and then exactly, until it reaches `limit` or is true."""
        self._spend(8000)
        symmetry = symmetry.after(self.space, guess)
        parts = sorted((part for part in self.space.split(guess, secrets) if len(part) > 2), key=len)
        bounds = []
        for part in reversed(parts):
            assumed = int(floors[len(part)])
            bounds.append(max(assumed, self._quick_floor(part, symmetry)))
            total += bounds[-1] - assumed
            if total >= limit:
                return total
        for part, bound in zip(parts, reversed(bounds), strict=True):
            total += self._total(part, symmetry, limit - total + bound) - bound
            if total >= limit:
                break
        return total

    def _quick_floor(self, secrets: Codes, symmetry: Symmetry) -> int:
        key = secrets.tobytes()
        if key not in self._floor:
            self._floor[key] = self._by_possible_codes(secrets) or int(
                self._expand(secrets, symmetry)[1].min()
            )
        return self._floor[key]

    def _by_possible_codes(self, secrets: Codes) -> int | None:
        """Solves it if a possible code does as well as any probe can, which costs two guesses a secret."""
        count = len(secrets)
        if count > self.space.win:
            return None
        self._spend(4000)
        parts = [len(set(marks)) for marks in self.space.marks(secrets, secrets).tolist()]
        if max(parts) < count - 1:
            return None
        total = 3 * count - 1 - max(parts)
        self._solved[secrets.tobytes()] = total, int(secrets[parts.index(max(parts))])
        return total

    def _expand(self, secrets: Codes, symmetry: Symmetry) -> tuple[Codes, Array, Array]:
        """Returns the guesses worth trying, a floor under each, and a floor for a part of each size."""
        guesses = symmetry.guesses(self.space, secrets)
        if len(guesses) > MAX_GUESSES:
            raise OutOfBudget
        self._spend(15_000 + len(guesses) * (len(secrets) + self.space.win))
        sizes = self.space.part_sizes(secrets, guesses)[: self.space.win]
        # No later guess can make more parts of fewer secrets than the best one makes now.
        floors = least_totals(int((sizes > 0).sum(axis=0).max()), 1 << len(secrets).bit_length())
        return guesses, floors.take(sizes).sum(axis=0) + len(secrets), floors

    def _spend(self, work: int) -> None:
        self.budget -= work
        if self.budget < 0:
            raise OutOfBudget
