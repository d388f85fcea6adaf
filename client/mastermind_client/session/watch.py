"""Follows a live game. With none named, it moves on to the next once the players have left."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing, suppress

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p

from ..net.exchange import Refused
from ..net.link import RETRY_AFTER, Unreachable, lobbies, tables_in
from ..tasks import until_first
from ..text import words
from .game_flow import GameFlow
from .seat import Seat
from .ui import NothingToDo

NO_GAME = "No game is being played right now."
GAME_GONE = "the server no longer has the game that you were watching"
LINGER = 4  # seconds to read a result, before the next game is looked for


class Watch(GameFlow):
    _watched = ""  # the game's id
    _said = ""  # the latest note on waiting for a game

    async def _run(self) -> None:
        await self._find_server()
        self._watched = self.plan.game or await self._pick_game()
        while True:
            self.seat = Seat(heard=self.hear)
            greeting = p.Watch(self._watched, room=self.plan.room or None, twin=True)
            try:
                await until_first(self.seat.run(self.url, greeting, self.patience), self._move_on())
            except Refused as refusal:
                never_seen = self.plan.game and not self.game.state
                if refusal.code != "unknown_game" or never_seen:
                    raise
                if self.plan.game:
                    raise MastermindError(GAME_GONE) from None
                self.hang_up()
                self.ui.note(words.sentence(GAME_GONE))
                self._watched = await self._pick_game()

    @property
    def looking_for_a_game(self) -> bool:
        return self.game.deserted and not self.plan.game

    async def _move_on(self) -> None:
        """Returns once this game is deserted, and another has both its players."""
        while True:
            await self.until(lambda: self.looking_for_a_game)
            await asyncio.sleep(LINGER)
            if game := await self._next_game():
                self._watched = game
                return

    async def _next_game(self) -> str | None:
        with suppress(Unreachable, Refused):
            async with aclosing(lobbies(self.url, self.plan.room)) as each:
                async for lobby in each:
                    if not self.looking_for_a_game:
                        break
                    for game in lobby.games:
                        if game.players.setter.connected and game.players.breaker.connected:
                            return game.game
        return None

    async def _pick_game(self) -> str:
        games = await self._live_games()
        options = [f"{words.live_game(game)} {game.game}" for game in games]
        choice = await self.ui.choose("Which game?", options) if len(games) > 1 else 0
        if choice is None:
            raise NothingToDo
        return games[choice].game

    async def _live_games(self) -> Sequence[p.LiveGame]:
        """Returns the live games as soon as there are any. A server that has answered once is waited for."""
        self._said = ""
        while True:
            try:
                async with aclosing(lobbies(self.url, self.plan.room)) as each:
                    async for lobby in each:
                        if lobby.games:
                            return tables_in(lobby)
                        if not self.ui.interactive:
                            self._say(NO_GAME)
                            raise NothingToDo
                        self._say(f"{NO_GAME} Waiting for one...")
            except (Unreachable, Refused) as error:
                may_pass = isinstance(error, Unreachable) or error.code == "server_full"
                has_answered = bool(self._said)
                if not (may_pass and has_answered):
                    raise
                self._say(words.RECONNECTING)
                await asyncio.sleep(RETRY_AFTER)

    def _say(self, text: str) -> None:
        if text != self._said:
            self._said = text
            self.ui.note(text, lasts="until news")
