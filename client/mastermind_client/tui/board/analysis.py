"""Works out, in threads, the counts and the coach's words that the board shows."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mastermind_shared import MastermindError
from mastermind_shared.protocol import State
from mastermind_solver import MAX_CODES

from ... import coach
from ...storage import history
from ...tasks import in_thread
from ...text import stats


class Analysis:
    """Holds what has been worked out about one game or, head to head, about both."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self.verdict = ""  # the coach's: against par or, head to head, on who chose better
        self.average = ""
        self._counts: defaultdict[str, list[int]] = defaultdict(list)  # for each game's id
        self._redraw = redraw
        self._busy = asyncio.Lock()

    def codes_left(self, state: State) -> list[int] | None:
        """Returns the codes left after each row, or None where that is unknown or would help the breaker."""
        is_fair = state.role != "breaker" or state.phase == "over"
        return self._counts[state.game] if is_fair and state.rules.size <= MAX_CODES else None

    async def catch_up(self, games: list[State]) -> None:
        async with self._busy:
            for game in games:
                await self._count(game)
            self._redraw()
            if all(game.phase == "over" for game in games) and not self.verdict:
                await (self._compare(games) if len(games) > 1 else self._judge(games[0]))

    async def _count(self, state: State) -> None:
        counts = self.codes_left(state)
        while counts is not None and len(counts) < len(state.rows):
            rows = state.rows[: len(counts) + 1]
            counts.append(await in_thread(partial(coach.count_codes, state.rules, rows)))

    async def _compare(self, games: list[State]) -> None:
        self.verdict = await in_thread(partial(coach.compared, games))
        self._redraw()

    async def _judge(self, state: State) -> None:
        if not state.race:
            self.average = await in_thread(partial(_average, state))
        if not state.rows or state.rules.size > MAX_CODES:
            return
        self.verdict = await in_thread(partial(coach.against_par, state))
        self._redraw()
        if state.role == "breaker" and state.outcome in ("broken", "unbroken"):
            with suppress(MastermindError):  # Marks that no secret fits are reported elsewhere.
                await in_thread(partial(coach.reviewed, state.rules, state.rows, state.game))


def _average(state: State) -> str:
    """Says how this player usually does, once they have broken a code. It reads the whole history."""
    record = history.find(state.game, "breaker") if state.role == "breaker" else None
    if not record:
        return ""
    return stats.average_in_words(record, history.seen_by(record.name, history.records()[0]))
