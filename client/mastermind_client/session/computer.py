"""Plays the computer as an ordinary player, on its own connection, so it sees only the rows."""

import asyncio
from collections.abc import Sequence
from hashlib import sha256
from random import Random

from mastermind_shared import Row, Rules
from mastermind_shared.game import other
from mastermind_shared.protocol import Play
from mastermind_solver.opponent import computer_guess

from ..bot import Bot, take_seat
from ..plan import Plan
from ..storage.seats import Saved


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


async def oppose(saved: Saved, url: str, pause: float) -> None:
    """Runs until cancelled, so that the player's own connection decides when the match is over."""
    level = saved.plan.level or "fair"
    play = Play(
        other(saved.plan.role),
        name=f"Computer ({level})",
        room=meeting_room(saved),
        token=saved.computer_token,
    )
    await take_seat(Computer(level), url, play, pause=pause)
    await asyncio.Future()
