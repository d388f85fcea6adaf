"""Finds the exact optimum, by branch and bound.

A *total* is the sum, over a set of secrets, of the guesses that each takes. A guess costs one for every
secret, and splits those that it does not break into *parts* by their marks, each with a total of its own.

A *floor* is a number that a total cannot be under. Guesses are tried from the lowest floor up, and the best
total so far is the *limit*. A guess is given up as soon as its floor reaches the limit, so most are never
searched at all.
"""

import math
from functools import lru_cache

import numpy as np
from msgspec import Struct

from .space import MAX_GUESSES, Array, Codes, Space
from .symmetry import Symmetry

# The fixed cost of each piece of work, in the time that it takes to mark one pair of codes.
_LOOKING_AT_A_GUESS = 300
_TRYING_POSSIBLE_CODES = 4000
_SPLITTING = 8000
_WEIGHING_ALL_GUESSES = 15_000


class OutOfBudget(Exception):
    pass


class Optimum(Struct, frozen=True):
    total: int
    guess: int


class _Candidates(Struct, frozen=True):
    guesses: Codes
    floors: Array  # one for each guess
    floor_by_size: Array  # what those floors assume for a part of each size


@lru_cache(maxsize=128)
def least_totals(branches: int, most: int) -> Array:
    """Returns, for each number of secrets, the least total if no guess makes more than `branches` parts.

    At best one secret is broken by the first guess, one in each part by the second, and so on.
    """
    guesses_needed = [0]
    turn = 1
    while len(guesses_needed) <= most:
        broken_in_this_turn = branches ** (turn - 1)
        guesses_needed += [turn] * min(broken_in_this_turn, most)
        turn += 1
    return np.cumsum(guesses_needed)


def total_of_few(count: int) -> int:
    """Returns the total for one secret or two: guess one, and then the other."""
    return 2 * count - 1


def total_after_possible_code(count: int, outcomes: int) -> int:
    """Returns the total after a possible code with so many different marks, if each part takes two guesses.

    That code takes one guess, the first tried in each other part two, and every other secret three.
    """
    return 3 * count - 1 - outcomes


class Search:
    """Searches within a budget that counts work and not time, so that no result depends on the machine."""

    def __init__(self, space: Space, budget: float = math.inf) -> None:
        self.space = space
        self.budget = budget
        # Each is by the bytes of a set of secrets. The floor of one that is solved is its total.
        self._solved: dict[bytes, Optimum] = {}
        self._floor: dict[bytes, int] = {}

    def best(self, secrets: Codes, symmetry: Symmetry) -> Optimum:
        if len(secrets) <= 2:
            return Optimum(total_of_few(len(secrets)), guess=int(secrets[0]))
        self._total(secrets, symmetry, limit=math.inf)
        return self._solved[secrets.tobytes()]

    def _total(self, secrets: Codes, symmetry: Symmetry, limit: float) -> int:
        """Returns the least total if that is under `limit`, and otherwise a floor that is not."""
        key = secrets.tobytes()
        floor = self._quick_floor(secrets, symmetry)
        if floor >= limit or key in self._solved:
            return floor
        candidates = self._candidates(secrets, symmetry)
        marks_tried = set()
        best_guess = None
        for index in candidates.floors.argsort(kind="stable").tolist():
            guess_floor = candidates.floors.item(index)
            if guess_floor >= limit or limit == floor:
                break
            guess = candidates.guesses.item(index)
            marks = self.space.against(guess, secrets).tobytes()
            self._spend(_LOOKING_AT_A_GUESS)
            tells_nothing = marks.count(marks[0]) == len(marks)
            if tells_nothing or marks in marks_tried:
                continue
            marks_tried.add(marks)
            total = self._try(guess, secrets, symmetry, guess_floor, candidates.floor_by_size, limit)
            if total < limit:
                limit = total
                best_guess = guess
        if best_guess is not None:
            self._solved[key] = Optimum(int(limit), best_guess)
        self._floor[key] = int(limit)
        return int(limit)

    def _try(
        self, guess: int, secrets: Codes, symmetry: Symmetry, floor: int, floor_by_size: Array, limit: float
    ) -> int:
        """Raises the floor under one guess, cheaply and then exactly, until it reaches `limit` or is true."""
        self._spend(_SPLITTING)
        symmetry = symmetry.after(self.space, guess)
        # The floor of a part with one secret or two is already its total.
        parts = sorted((part for part in self.space.split(guess, secrets) if len(part) > 2), key=len)
        part_floors = []
        for part in reversed(parts):
            assumed: int = floor_by_size.item(len(part))
            part_floor = max(assumed, self._quick_floor(part, symmetry))
            part_floors.append(part_floor)
            floor += part_floor - assumed
            if floor >= limit:
                return floor
        for part, part_floor in zip(parts, reversed(part_floors), strict=True):
            without_part = floor - part_floor
            floor = without_part + self._total(part, symmetry, limit - without_part)
            if floor >= limit:
                break
        return floor

    def _quick_floor(self, secrets: Codes, symmetry: Symmetry) -> int:
        key = secrets.tobytes()
        if key not in self._floor:
            if optimum := self._by_possible_codes(secrets):
                self._solved[key] = optimum
                self._floor[key] = optimum.total
            else:
                self._floor[key] = int(self._candidates(secrets, symmetry).floors.min())
        return self._floor[key]

    def _by_possible_codes(self, secrets: Codes) -> Optimum | None:
        """Solves it if a possible code does as well as any probe can, which costs two guesses a secret."""
        count = len(secrets)
        if count > self.space.win:  # There are not enough different marks.
            return None
        self._spend(_TRYING_POSSIBLE_CODES)
        outcomes = self.space.outcomes(secrets)
        most = max(outcomes)
        if most < count - 1:
            return None
        return Optimum(total_after_possible_code(count, most), guess=int(secrets[outcomes.index(most)]))

    def _candidates(self, secrets: Codes, symmetry: Symmetry) -> _Candidates:
        """Returns the guesses worth trying, with a floor under each."""
        guesses = symmetry.guesses(self.space, secrets)
        if len(guesses) > MAX_GUESSES:
            raise OutOfBudget
        self._spend(_WEIGHING_ALL_GUESSES + len(guesses) * (len(secrets) + self.space.win))
        sizes = self.space.part_sizes(secrets, guesses)[: self.space.win]
        # No later guess can make more parts of fewer secrets than the best one makes now.
        most_parts = int((sizes > 0).sum(axis=0).max())
        next_power_of_two = 1 << len(secrets).bit_length()  # so that few tables are made
        floor_by_size = least_totals(most_parts, next_power_of_two)
        floors = floor_by_size.take(sizes).sum(axis=0) + len(secrets)
        return _Candidates(guesses, floors, floor_by_size)

    def _spend(self, work: int) -> None:
        self.budget -= work
        if self.budget < 0:
            raise OutOfBudget
