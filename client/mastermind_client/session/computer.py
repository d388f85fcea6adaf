"""Plays the computer as an ordinary player, on its own connection, so it sees only the rows."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from random import Random

from mastermind_shared import Row, Rules
from mastermind_shared.game import other
from mastermind_shared.protocol import Play
from mastermind_solver.opponent import computer_guess

from ..bot import Bot, BotSeat
from ..plan import Plan, partner_of
from ..storage.seats import Saved

PAUSE = 0.7  # seconds before each of its guesses, so that a person can follow them


class Computer(Bot):
    def __init__(self, level: str) -> None:
        self._level = level

    def guess(self, rules: Rules, rows: Sequence[Row]) -> str:
        return computer_guess(self._level, rules, rows, Random())


def needs_own_computer(plan: Plan) -> bool:
    """Says whether the client must play the computer's side, since the server's computer only sets."""
    return plan.role != "breaker" or (plan.games or 1) > 1


def meeting_room(saved: Saved) -> str:
    """Returns a room that nobody else will walk into."""
    return sha256(saved.computer_token.encode()).hexdigest()[:24]


class ComputerSeat(BotSeat):
    """Plays until it is cancelled, so that the player's own connection decides when to stop."""

    def __init__(self, saved: Saved, url: str, *, for_a_person: bool) -> None:
        level = saved.plan.level or "fair"
        play = Play(
            partner_of(saved.plan.role),
            name=f"Computer ({level})",
            room=meeting_room(saved),
            token=saved.computer_token,
        )
        super().__init__(Computer(level), url, play)
        self._for_a_person = for_a_person

    def _match_ended(self) -> None:
        """It stays, in case of a rematch."""

    def _has_a_move(self) -> bool:
        state = self.game.state
        if state and self.game.need == "rematch":
            return state.players[other(state.role)].ready and not state.players[state.role].ready
        return super()._has_a_move()

    async def _before_guessing(self) -> None:
        """Head to head it stays one guess ahead, or it would be done before the player had begun."""
        if not self._for_a_person:
            return
        clock = self.game.state and self.game.state.clock
        with suppress(TimeoutError):
            async with asyncio.timeout(clock / 2 if clock else None):  # Its own clock runs meanwhile.
                await self.until(self._player_has_caught_up)
                await asyncio.sleep(PAUSE)

    def _player_has_caught_up(self) -> bool:
        own = self.game.state
        players = self.game.twin
        if not own or not players:
            return True
        return players.phase == "over" or len(players.rows) >= len(own.rows)
