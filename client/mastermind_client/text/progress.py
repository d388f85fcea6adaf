"""Charts the guesses lost per game. Unlike the win rate, that shows whether a player is improving."""

import math
from collections.abc import Iterator, Sequence
from datetime import datetime
from statistics import fmean

from mastermind_shared import Row, Rules
from mastermind_shared.command import can_print
from mastermind_shared.text import plural
from mastermind_solver import MAX_CODES
from mastermind_solver.results import Review

from ..storage import losses
from ..storage.history import Record

CHARTED = 60  # the latest games of each kind
HEIGHT = 4
EIGHTHS = " ▁▂▃▄▅▆▇█"


def reviewed(rules: Rules, rows: Sequence[Row], game: str | None) -> Review:
    """Reviews a game, which is slow, and remembers its loss for the chart."""
    from mastermind_solver.review import review_game

    review = review_game(rules, rows)
    if game and rows and losses.recall(game) != review.lost:
        losses.remember(game, review.lost)
    return review


def charted(games: Sequence[Record]) -> list[Record]:
    """Picks the games of one kind to chart. One that was cut short would look better than it was."""
    whole = [game for game in games if game.outcome in ("broken", "unbroken") and game.rows]
    return [game for game in whole if game.role == "breaker" and game.rules.size <= MAX_CODES][-CHARTED:]


def chart(games: Sequence[Record], lost: Sequence[float | None]) -> Iterator[str]:
    """Draws a column for each game, the oldest first.

    A game that is not worked out yet has a question mark.
    """
    known = [each for each in lost if each is not None]
    if known:
        yield f"  Extra guesses per game: {_trend(known)}"
    if known and len(games) > 1:
        blocks, side, floor, corner = (
            (EIGHTHS, *"┤─└") if can_print(EIGHTHS + "┤─└") else (" ...::::#", *"|-+")
        )
        top, wide = max(0.5, math.ceil(2 * max(known)) / 2), min(3, CHARTED // len(games))
        gap = " " if wide > 1 else ""
        for level in reversed(range(HEIGHT)):
            eighths = [math.ceil(8 * HEIGHT * (each or 0) / top - 0.1) - 8 * level for each in lost]
            bars = (blocks[max(0, min(8, height))] * max(1, wide - 1) + gap for height in eighths)
            label = f"{top * (level + 1) / HEIGHT:.2f}" if level % 2 else ""
            yield f"  {label:>5} {side}{''.join(bars)}".rstrip()
        yield f"  {0:5} {corner}" + "".join((floor if each is not None else "?") * wide for each in lost)
        first, last = (f"{datetime.fromtimestamp(game.ended):%Y-%m-%d}" for game in (games[0], games[-1]))
        yield f"         {plural(len(games), 'game')}, " + (
            f"from {first} to {last}" if first != last else f"on {last}"
        )
    if missing := len(lost) - len(known):
        yield f"  The extra guesses are not worked out yet for {plural(missing, 'game')}."


def _trend(known: Sequence[float]) -> str:
    if (half := len(known) // 2) < 3:
        return f"{fmean(known):.2f} more than a perfect player"
    return f"{fmean(known[:-half]):.2f} at first, {fmean(known[-half:]):.2f} in the last {half}"
