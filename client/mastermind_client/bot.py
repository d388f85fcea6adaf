"""A player that is a program."""

import asyncio
import secrets
from collections.abc import Sequence
from functools import partial
from typing import Literal

from msgspec import convert, to_builtins

from mastermind_shared import Game, MastermindError, Row, Rules, parse_code
from mastermind_shared.address import server_url
from mastermind_shared.codes import random_code
from mastermind_shared.protocol import Guess, Play, Ready, Secret, State
from mastermind_shared.rules import RuleChoices

from .game_state import GameState
from .net.link import Incoming, Link
from .tasks import in_thread, until_first


class Bot:
    """Subclass this, write `guess`, and `await play(...)`. Reconnecting is done for you."""

    def guess(self, rules: Rules, rows: Sequence[Row]) -> str:
        """The next guess. It runs in a thread, so it can take its time."""
        raise NotImplementedError

    def secret(self, rules: Rules) -> str:
        """The secret, when this bot sets."""
        return random_code(rules, secrets.SystemRandom())

    async def play(
        self,
        server: str,
        *,
        role: Literal["setter", "breaker", "any"] = "breaker",
        opponent: Literal["human", "computer"] = "human",
        name: str = "Bot",
        room: str | None = None,
        rules: Rules | None = None,
        games: int | None = None,
    ) -> list[Game]:
        """Play one match and return its games."""
        choices = convert(to_builtins(rules), RuleChoices) if rules else None
        play = Play(role, opponent, name, choices, room, games, token=secrets.token_hex(16), redirect=True)
        return [convert(to_builtins(end), Game) for end in await take_seat(self, server_url(server), play)]


async def take_seat(bot: Bot, url: str, play: Play, pause: float = 0) -> list[State]:
    """Play a match for `bot`, pausing before each guess, and return the last state of each game."""
    game, changed = GameState(), asyncio.Event()
    ends: dict[str, State] = {}

    def receive(message: Incoming) -> None:
        game.apply(message)
        changed.set()
        if game.fraud:
            raise MastermindError(f"the server cheated: {game.fraud}")
        if isinstance(message, State) and message.phase == "over":
            ends[message.game] = message
            if message.match.over:
                link.stop()

    async def move() -> None:
        while await changed.wait():
            changed.clear()
            state, need = game.state, None if link.unanswered else game.need
            if state and need == "guess":
                await asyncio.sleep(pause)
                code = await in_thread(partial(bot.guess, state.rules, state.rows))
                link.send(Guess(state.game, len(state.rows) + 1, parse_code(code, state.rules)))
            elif state and need == "secret":
                code = await in_thread(partial(bot.secret, state.rules))
                link.send(Secret(state.game, parse_code(code, state.rules)))
            elif state and need == "ready":
                link.send(Ready(state.game))

    link = Link(url, play, receive, patience=120)
    await until_first(link.run(), move())
    return list(ends.values())
