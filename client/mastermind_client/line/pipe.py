"""Holds each piped line until it is due, since they are all there at once."""

import asyncio
from collections.abc import Callable

from ..session import commands
from ..session.game_flow import GameFlow
from ..session.race import Race
from ..tasks import until_first
from .console import Console

NEVER_STARTS = "/start is next, and no clock would end this round, so you resign it."
# In a race, these do not wait for a game. A debrief needs a person, and so is not among them.
AT_ONCE = {f"/{each.name}" for each in commands.TABLE if each.kind is Race} - {"/debrief"} | {
    "/help",
    "/quit",
}


class Pipe:
    def __init__(self, flow: GameFlow, console: Console, prompt: Callable[[], None]) -> None:
        self.raced = False  # whether a round has been on during this run
        self._flow = flow
        self._console = console
        self._prompt = prompt

    async def until_due(self) -> bool:
        """Waits until a line is due, and returns False if the match or the race ends first."""
        if isinstance(self._flow, Race):
            await until_first(
                self._until_racer_is_due(), self._flow.until(self._race_is_over), self._prompt_racer()
            )
            return not self._race_is_over()
        return await self._until_turn()

    async def _until_turn(self) -> bool:
        """Waits for a turn, which the clock can end while its line is awaited."""
        flow = self._flow
        while True:
            await flow.until(lambda: flow.seat.need or flow.game.match_is_over)
            if flow.game.match_is_over:
                return False
            if flow.can_go_on:
                flow.go_on()
                continue
            self._prompt()
            await until_first(self._console.peek(), flow.until(lambda: not flow.can_play))
            if flow.can_play:
                return True

    def _race_is_over(self) -> bool:
        """Whoever enters after the last round waits for the next race."""
        game = self._flow.game
        if game.playing:
            return False
        # After a reconnection, the game's end comes later than the standings.
        return game.match_is_over if game.state else self.raced

    async def _prompt_racer(self) -> None:
        await self._flow.until(lambda: self._flow.can_play)
        self._prompt()
        await asyncio.Future()

    async def _until_racer_is_due(self) -> None:
        flow = self._flow
        line = await self._console.peek()
        first_word = "".join(line.lower().split()[:1])
        await flow.until(lambda: self._is_due(first_word))
        if first_word == "/start" and flow.game.hosting and self._round_would_never_end():
            self._console.say(NEVER_STARTS)
            flow.resign()
            await flow.until(lambda: self._is_due(first_word))

    def _is_due(self, first_word: str) -> bool:
        flow = self._flow
        race = flow.game.race
        if not race or flow.seat.sending:
            return False
        if first_word == "/start" and race.hosting:
            return commands.is_open(flow, "start") or self._round_would_never_end()
        is_spare = race.hosting and race.phase != "racing"  # It would hold up the host's /start.
        return flow.can_play or is_spare or first_word in AT_ONCE

    def _round_would_never_end(self) -> bool:
        race = self._flow.game.race
        return race is not None and not race.clock and self._flow.can_play
