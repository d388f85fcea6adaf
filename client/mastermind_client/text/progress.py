"""Charts the guesses lost per game. Unlike the win rate, that shows whether a player is improving."""

import math
from collections.abc import Iterator, Sequence
from datetime import datetime
from statistics import fmean

from mastermind_shared.command import can_print
from mastermind_shared.text import plural
from mastermind_solver import MAX_CODES

from ..storage.history import Record

CHARTED = 60  # the latest games of each kind
HEIGHT = 4
EIGHTHS = " ▁▂▃▄▅▆▇█"


def charted(games: Sequence[Record]) -> list[Record]:
    """Picks the games of one kind to chart. One that was cut short would look better than it was."""
    whole = [game for game in games if game.outcome in ("broken", "unbroken") and game.rows]
    return [game for game in whole if game.role == "breaker" and game.rules.size <= MAX_CODES][-CHARTED:]


def chart(games: Sequence[Record], lost: Sequence[float | None]) -> Iterator[str]:
    """Draws a column for each game, the oldest first. `lost` is None for one that is not worked out yet."""
    known = [each for each in lost if each is not None]
    if known:
        yield f"  Extra guesses per game: {_trend(known)}"
    if known and len(games) > 1:
        yield from _columns(lost, top=max(0.5, math.ceil(2 * max(known)) / 2))
        yield f"         {plural(len(games), 'game')}, {_dates(games)}"
    if missing := len(lost) - len(known):
        yield f"  The extra guesses are not worked out yet for {plural(missing, 'game')}."


def _columns(lost: Sequence[float | None], top: float) -> Iterator[str]:
    fancy = can_print(EIGHTHS + "┤─└")
    blocks = EIGHTHS if fancy else " ...::::#"
    side, floor, corner = tuple("┤─└" if fancy else "|-+")
    width = min(3, CHARTED // len(lost))
    # The 0.1 keeps a loss that is only rounding from showing as a bar.
    heights = [math.ceil(8 * HEIGHT * (each or 0) / top - 0.1) for each in lost]  # in eighths of a line
    for level in reversed(range(HEIGHT)):
        parts = [blocks[max(0, min(8, height - 8 * level))] for height in heights]
        bars = "".join((part * max(1, width - 1)).ljust(width) for part in parts)
        label = f"{top * (level + 1) / HEIGHT:.2f}" if level % 2 else ""
        yield f"  {label:>5} {side}{bars}".rstrip()
    yield f"  {0:5} {corner}" + "".join(("?" if each is None else floor) * width for each in lost)


def _dates(games: Sequence[Record]) -> str:
    first = datetime.fromtimestamp(games[0].ended).date()
    last = datetime.fromtimestamp(games[-1].ended).date()
    return f"on {last}" if first == last else f"from {first} to {last}"


def _trend(known: Sequence[float]) -> str:
    if (half := len(known) // 2) < 3:
        return f"{fmean(known):.2f} more than a perfect player"
    return f"{fmean(known[:-half]):.2f} at first, {fmean(known[-half:]):.2f} in the last {half}"
