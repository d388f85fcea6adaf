"""Adds up finished games. The page does the same with its own, and both are held to shared cases."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from mastermind_shared.rules import rules_key
from mastermind_shared.text import fold, plural

from ..storage.history import Record
from ..storage.meetings import Meeting
from .histogram import histogram
from .names import isolated
from .words import rules_name


class Rivalry(NamedTuple):
    opponent: str
    won: int
    lost: int
    drawn: int


def rivalries(meetings: Sequence[Meeting]) -> list[Rivalry]:
    """Returns the record against each opponent. The one who was met last comes first."""
    by_opponent = defaultdict(list)
    for meeting in reversed(meetings):
        if meeting.result:
            by_opponent[fold(meeting.games[0].opponent)].append(meeting)
    found = []
    for theirs in by_opponent.values():
        results = Counter(meeting.result for meeting in theirs)
        latest_spelling = theirs[0].games[0].opponent
        found.append(
            Rivalry(latest_spelling, won=results["won"], lost=results["lost"], drawn=results["drawn"])
        )
    return found


def record_lines(meetings: Sequence[Meeting]) -> Iterator[str]:
    for each in rivalries(meetings):
        yield f"  {isolated(each.opponent)}: won {each.won}, lost {each.lost}, drew {each.drawn}"


def kind_of(game: Record) -> tuple[object, ...]:
    """Returns a key that is equal for games that can be compared."""
    return rules_key(game.rules), game.role, game.hinted, game.race is not None


def by_kind(games: Iterable[Record]) -> list[list[Record]]:
    """Groups the games that the player was the breaker in. The kind that was played last comes first."""
    groups = defaultdict(list)
    for game in games:
        if game.role == "breaker":
            groups[kind_of(game)].append(game)
    return sorted(groups.values(), key=lambda kind: kind[-1].ended, reverse=True)


def guesses_to_break(games: Iterable[Record]) -> list[int]:
    return [len(game.rows) for game in games if game.outcome == "broken"]


def summary(games: Sequence[Record], optimum: float | None) -> Iterator[str]:
    """Yields a title for one kind of game, and then its figures."""
    first = games[0]
    title = f"{rules_name(first.rules)}, as the breaker"
    if first.race:
        title += ", in races"
    elif first.hinted:
        title += ", with hints"
    yield title
    guesses = guesses_to_break(games)
    yield f"  {plural(len(games), 'round' if first.race else 'game')}, {len(guesses)} broken"
    average = f"{fmean(guesses):.2f} guesses when broken" if guesses else "No code broken yet"
    yield f"  {average}; a perfect player needs {optimum:.2f} guesses" if optimum else f"  {average}"
    yield "  Games, by the guesses that they took:"
    bars = {str(turn): guesses.count(turn) for turn in range(1, max(guesses, default=0) + 1)}
    yield from histogram(bars, unbroken=len(games) - len(guesses))


def average_in_words(latest: Record, games: Iterable[Record]) -> str:
    """Gives the average in games like the latest, if it was broken and is not the only one."""
    if latest.role != "breaker" or latest.outcome != "broken":
        return ""
    guesses = guesses_to_break(game for game in games if kind_of(game) == kind_of(latest))
    return f"Your average is {fmean(guesses):.1f} guesses." if len(guesses) > 1 else ""
