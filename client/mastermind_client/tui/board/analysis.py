"""Works out, in threads, the counts and the par that the board shows."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mastermind_shared import MastermindError
from mastermind_shared.protocol import State
from mastermind_solver import MAX_CODES

from ... import coach
from ...session.game_flow import GameFlow
from ...tasks import in_thread


class Analysis:
    """Holds what has been worked out about one game."""

    def __init__(self, flow: GameFlow, redraw: Callable[[], None]) -> None:
        self.par = ""
        self.record = ""  # how this player has done before
        self._counts: list[int] = []
        self._flow = flow
        self._redraw = redraw
        self._busy = asyncio.Lock()

    def codes_left(self, state: State) -> list[int] | None:
        """Returns the codes left after each row, or None where they cannot be counted or would help the
        breaker.
        """
        shown = state.role != "breaker" or state.phase == "over"
        return self._counts if shown and state.rules.size <= MAX_CODES else None

    async def catch_up(self, state: State) -> None:
        async with self._busy:
            if state.phase == "over" and not state.race:
                tally = await in_thread(self._flow.tally) if state.match.over else ""
                self.record = " ".join(filter(None, [await in_thread(self._flow.average), tally]))
            while self.codes_left(state) is not None and len(self._counts) < len(state.rows):
                rows = state.rows[: len(self._counts) + 1]
                self._counts.append(await in_thread(partial(coach.count_codes, state.rules, rows)))
            self._redraw()
            if state.phase == "over" and state.rows and state.rules.size <= MAX_CODES and not self.par:
                self.par = await in_thread(partial(coach.against_par, state))
                self._redraw()
                if state.role == "breaker" and state.outcome in ("broken", "unbroken"):
                    with suppress(MastermindError):  # marks that no secret fits are reported elsewhere
                        await in_thread(partial(coach.reviewed, state.rules, state.rows, state.game))
