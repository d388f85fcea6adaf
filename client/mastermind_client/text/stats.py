"""Adds up finished games. The page does the same with its own, and both are held to shared cases."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from mastermind_shared.rules import rules_key

from ..storage.history import Record


class Totals(NamedTuple):
    won: int
    streak: int
    best: int
    guesses: list[int]  # for each code that was broken
    average: float | None


def kind_of(game: Record) -> tuple[object, ...]:
    """Returns a key that is equal for games that can be compared."""
    return rules_key(game.rules), game.role, game.hinted, game.race is not None


def by_kind(games: Iterable[Record]) -> list[list[Record]]:
    """Groups games that are given oldest first. The kind that was played last comes first."""
    groups = defaultdict(list)
    for game in games:
        groups[kind_of(game)].append(game)
    return sorted(groups.values(), key=lambda kind: -kind[-1].ended)


def totals(games: Sequence[Record]) -> Totals:
    runs = [len(list(run)) if won else 0 for won, run in groupby(game.won for game in games)] or [0]
    guesses = [len(game.rows) for game in games if game.outcome == "broken"]
    return Totals(sum(runs), runs[-1], max(runs), guesses, fmean(guesses) if guesses else None)
