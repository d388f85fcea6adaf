"""Runs the inner search of `tools.books`, compiled by Numba. A total is a sum of guesses over secrets.

At each position it scores every guess by the sizes of its parts, and searches only the best `width` in full.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

import numba  # type: ignore[import-not-found, unused-ignore]
import numpy as np

from mastermind_solver.space import Array, Codes

F = TypeVar("F")
compiled = cast(Callable[[F], F], numba.njit)
NO_GUESS = -1
Memo = dict[int, tuple[int, int]]  # by a position's key: its total and guess, or a floor and NO_GUESS


class Tables(NamedTuple):
    marks: Array  # for each secret and guess
    win: int  # the mark of a guess that is the secret
    colours: Array  # for each code, a bit for each colour in it
    in_order: Array  # for each set of colours and each code, whether it brings them in from the lowest up
    keys: Array  # for each code, a random number; the sum of these names a position
    floors: Array  # for each number of secrets, a total that nothing can beat
    curve: Array  # and the total that is usual
    margin: float  # A guess is tried if it scores within this, times the root of the secrets, of the best.


@compiled
def new_memo() -> Memo:
    return {0: (0, NO_GUESS)}  # the entry tells Numba the types


@compiled
def shortlist(tables: Tables, secrets: Codes, guesses: Codes, width: int, margin: float) -> list[int]:
    """Returns the guesses that score within `margin` of the best, in order.

    No two split the secrets alike.
    """
    growth = (tables.curve[1 : len(secrets) + 1] - tables.curve[: len(secrets)]).astype(np.float32)
    scores = np.zeros(len(guesses), np.float32)
    for start in range(0, len(guesses), 256):  # few enough for their sizes to stay in the cache
        some = guesses[start : start + 256].astype(np.uint32)
        score = scores[start : start + 256]
        sizes = np.zeros((len(some), tables.win + 1), np.uint16)
        for secret in secrets:
            marks = tables.marks[secret]
            for index in range(len(some)):
                mark = marks[some[index]]
                score[index] += growth[sizes[index, mark]]
                sizes[index, mark] += 1
        for index in range(len(some)):
            score[index] -= sizes[index, tables.win]

    best = [0][:0]  # The zeros tell Numba the types.
    seen = {0}
    near = np.flatnonzero(scores <= scores.min() + margin)
    parts = np.zeros(tables.win + 1, np.int64)
    for index in near[np.argsort(scores[near], kind="mergesort")]:
        parts[:] = 0
        for secret in secrets:
            parts[tables.marks[secret, guesses[index]]] += tables.keys[secret]
        # A hash of the parts, whatever their marks, names the way in which the guess splits the secrets.
        split = parts[-1]
        for part in parts:
            split += part * (part >> 17)
        if split not in seen and np.count_nonzero(parts) > 1:
            seen.add(split)
            best.append(guesses[index])
            if len(best) == width:
                break
    return best


@compiled
def _by_possible_codes(tables: Tables, secrets: Codes) -> tuple[int, int]:
    """Solves it if a possible code does as well as any probe can, which costs two guesses a secret."""
    most = 0
    best = NO_GUESS
    for guess in secrets:
        seen = 0
        parts = 0
        for secret in secrets:
            bit = 1 << int(tables.marks[guess, secret])
            parts += not seen & bit
            seen |= bit
        if parts > most:
            most = parts
            best = int(guess)
    if most >= len(secrets) - 1:
        return 3 * len(secrets) - 1 - most, best
    return 2 * len(secrets), NO_GUESS


@compiled
def search(tables: Tables, memo: Memo, secrets: Codes, used: int, width: int, limit: int) -> tuple[int, int]:
    """Returns the least total found and its guess, or a floor of `limit` or more.

    `used` has the colours guessed.
    """
    floor = tables.floors[len(secrets)]
    if len(secrets) < tables.win:
        total, choice = _by_possible_codes(tables, secrets)
        if choice != NO_GUESS:
            return total, choice
        floor = max(floor, total)
    key = tables.keys[secrets].sum()
    if key in memo:
        floor, choice = memo[key]
        if choice != NO_GUESS:
            return floor, choice
    if floor >= limit:
        return floor, NO_GUESS

    present = 0
    every = len(tables.in_order) - 1
    for secret in secrets:
        present |= tables.colours[secret]
    guesses = np.flatnonzero(tables.in_order[present & ~used] & tables.in_order[every & ~present])
    choice = NO_GUESS
    for guess in shortlist(tables, secrets, guesses, width, tables.margin * len(secrets) ** 0.5):
        marks = tables.marks[guess][secrets]
        sizes = np.bincount(marks, minlength=tables.win + 1)[: tables.win]
        total = len(secrets) + tables.floors[sizes].sum()
        for mark in np.argsort(-sizes):
            if total >= limit or sizes[mark] <= 2:
                break
            total -= tables.floors[sizes[mark]]
            after = used | tables.colours[guess]
            total += search(tables, memo, secrets[marks == mark], after, width, limit - total)[0]
        if total < limit:
            limit = total
            choice = guess
        if limit <= floor:
            break
    memo[key] = limit, choice
    return limit, choice
