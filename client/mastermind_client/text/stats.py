"""Adds up finished games. The page does the same with its own, and both are held to shared cases."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from mastermind_shared.rules import rules_key
from mastermind_shared.text import plural

from ..storage.history import Record
from .histogram import histogram
from .words import rules_name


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


def summary(games: Sequence[Record], optimum: float | None) -> Iterator[str]:
    first = games[0]
    sums = totals(games)
    how = ", in races" if first.race else ", with hints" if first.hinted else ""
    yield f"{rules_name(first.rules)}, as the {first.role}{how}"
    share = f"{sums.won / len(games):.0%}"
    streak = f"streak {sums.streak}, best {sums.best}"
    if first.race:
        yield f"  {plural(len(games), 'round')}, {sums.won} broken ({share}); {streak}"
    else:
        yield f"  {plural(len(games), 'game')}, win rate {share} ({sums.won} won); {streak}"
    if first.role == "setter":
        return
    average = f"{sums.average:.2f} guesses when broken" if sums.average else "No code broken yet"
    yield f"  {average}; a perfect player needs {optimum:.2f} guesses" if optimum else f"  {average}"
    counts = Counter(sums.guesses)
    yield "  Games, by the guesses that they took:"
    bars = {str(turn): counts[turn] for turn in range(1, max(sums.guesses, default=0) + 1)}
    yield from histogram(bars | {"lost": len(games) - sums.won})


def average_in_words(latest: Record, games: Iterable[Record]) -> str:
    """Gives the average in games like the latest, if it was broken and is not the only one."""
    if latest.role != "breaker" or latest.outcome != "broken":
        return ""
    alike = totals([game for game in games if kind_of(game) == kind_of(latest)])
    return f"Your average is {alike.average:.1f} guesses." if len(alike.guesses) > 1 else ""
