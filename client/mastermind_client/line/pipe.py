"""Holds each piped line until it is due, since they are all there at once."""

import asyncio
from collections.abc import Callable

from mastermind_shared.protocol import State

from ..session.session import Session
from ..tasks import until_first
from . import race_commands
from .console import Console

NEVER_STARTS = "/start is next, and no clock would end this round, so you resign it."


class Pipe:
    def __init__(
        self, session: Session, console: Console, prompt: Callable[[], None], asking: Callable[[], bool]
    ) -> None:
        """`asking` says whether the session waits for the answer to a question."""
        self.raced = False  # whether a round has been on during this run
        self._session = session
        self._console = console
        self._prompt = prompt
        self._asking = asking

    async def until_due(self) -> bool:
        """Waits until a line is due, and returns False if the match or the race ends first."""
        return await (self._in_a_race() if self._session.plan.in_race else self._in_a_match())

    async def _in_a_match(self) -> bool:
        """Waits for a turn, which the clock can end while its line is awaited."""
        session = self._session

        def finished() -> State | None:
            state = session.game.state
            return state if state and state.match.over and not session.stage.returning else None

        def due() -> bool:
            return session.can("play") or self._asking()

        while True:
            await session.until(lambda: session.need or due() or finished())
            if state := finished():
                if session.recorded and state.rows:
                    self._console.say(f"To go over it: mastermind-client review {state.game}")
                return False
            if not due():
                session.go_on()
                continue
            self._prompt()
            await until_first(self._console.peek(), session.until(lambda: not due()))
            if due():
                return True

    async def _in_a_race(self) -> bool:
        """Waits until a racer's line is due. Whoever enters after the last round waits for the next race."""
        session = self._session

        def finished() -> bool:
            state = session.game.state  # after a reconnection, it comes later than the standings
            return not session.game.playing and (state.match.over if state else self.raced)

        async def prompt() -> None:
            await session.until(lambda: session.can("play"))
            self._prompt()
            await asyncio.Future()

        await until_first(self._until_a_racers_line_is_due(), session.until(finished), prompt())
        return not finished()

    async def _until_a_racers_line_is_due(self) -> None:
        session = self._session
        command = "".join((await self._console.peek()).lower().split()[:1])

        def stuck() -> bool:
            race = session.game.race
            return race is not None and not race.clock and session.can("play")

        def due() -> bool:
            if session.sending or not (race := session.game.race):
                return False
            if command == "/start" and race.hosting:
                return session.can("start") or stuck()
            spare = race.hosting and race.phase != "racing"  # or it would hold up the host's /start
            return session.can("play") or spare or command in (*race_commands.NAMES, "/help", "/quit")

        await session.until(due)
        if command == "/start" and session.can("stop") and stuck():
            self._console.say(NEVER_STARTS)
            session.resign()
            await session.until(due)
