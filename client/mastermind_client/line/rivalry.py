"""Tells of the other game, head to head, without drowning the player's own."""

import asyncio
from collections.abc import Callable
from functools import partial

from mastermind_shared.protocol import State
from mastermind_solver import MAX_CODES

from .. import coach, events
from ..session.game_flow import GameFlow
from ..tasks import in_thread
from ..text import results, tally
from ..text.names import name
from ..text.pegs import show_row

INDENT = " " * 8  # which sets the rival's rows apart from the player's own
COACH_PATIENCE = 5  # seconds for which a pipe waits for the coach's line, before it ends


class Rivalry:
    """While the player is guessing, the rival's rows wait until after the player's next marks.

    Otherwise they would break into the line that is being typed, or being read aloud. Only the end of the
    rival's game is told at once.
    """

    def __init__(self, flow: GameFlow, say: Callable[[str], None]) -> None:
        self._flow = flow
        self._say = say
        self._rows_told = 0
        self._comparing: asyncio.Task[None] | None = None

    def tell(self, event: events.Event, own: State, twin: State) -> None:
        match event:
            case events.GameStarted():
                self.close()
                self._rows_told = 0
            case events.CodeHidden(by) if by == own.role:
                self._say(f"Your code is hidden. Waiting for {name(own, 'setter')}'s...")
            case events.CodeHidden(by) if not self._flow.game.is_choosing:
                self._say(f"{name(own, by)} has hidden a code.")
            case events.RowsMarked() if self._flow.game.need == "guess":
                self._tell_rows(twin)
            case events.TwinMarked() if self._flow.game.need != "guess":
                self._tell_rows(twin)
                self._say(tally.needed(twin) if tally.is_tense(twin) else "")
            case events.GameEnded():
                self._tell_rows(twin)
                self._say(tally.needed(twin))
            case events.TwinEnded():
                self._tell_rows(twin)
                self._say(results.twin_line(twin))
                self._say(tally.needed(own))
            case events.BothEnded():
                self._comparing = asyncio.create_task(self._compare([own, twin]))

    def _tell_rows(self, twin: State) -> None:
        rules = twin.rules
        for turn, row in list(enumerate(twin.rows, 1))[self._rows_told :]:
            is_news = turn == len(twin.rows) and row.exact < rules.pegs and rules.size <= MAX_CODES
            left = f"  ({coach.codes_left(rules, twin.rows)})" if is_news else ""
            self._say(f"{INDENT}{name(twin, 'breaker')}: {show_row(turn, row, rules)}{left}")
        self._rows_told = len(twin.rows)

    async def _compare(self, games: list[State]) -> None:
        self._say(await in_thread(partial(coach.compared, games)))

    async def finish(self) -> None:
        if self._comparing:
            await asyncio.wait([self._comparing], timeout=COACH_PATIENCE)

    def close(self) -> None:
        if self._comparing:
            self._comparing.cancel()
