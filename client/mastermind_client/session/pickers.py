"""Settles which server to use, and which game to watch."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import aclosing, suppress
from typing import Protocol

from mastermind_shared import MastermindError
from mastermind_shared.address import short_address
from mastermind_shared.protocol import LiveGame

from ..events import Event
from ..net.discovery import find_servers
from ..net.exchange import Refused
from ..net.link import RETRY_AFTER, Unreachable, lobbies
from ..text import words

NO_SERVER = "no server found on this machine or the LAN"
NO_GAME = "No game is being played right now."


class Asker(Protocol):
    """Tells the player things, and has them choose."""

    @property
    def interactive(self) -> bool: ...

    def note(self, text: str) -> None: ...

    def progress(self, text: str) -> None:
        """Shows a note that the next event outdates."""

    async def choose(self, question: str, options: list[str]) -> int | None: ...


class FrontEnd(Asker, Protocol):
    """Offers what a session needs from line mode or the board."""

    def changed(self, events: Sequence[Event]) -> None:
        """Hears that these have happened, and that other actions may be open now."""

    def remark(self, text: str) -> None:
        """Shows a note that is true only for a moment."""


class NothingToDo(Exception):
    """The player chose none of the options."""


class NoServer(MastermindError):
    def __init__(self) -> None:
        super().__init__(
            f"{NO_SERVER}. Start one with mastermind-server or --serve,"
            " name one with --server ADDRESS, or play the computer with --solo"
        )


async def pick_server(front: Asker, instead: str = "") -> str | None:
    """Returns a URL, or None if there is no server and the player takes what is offered `instead`."""
    front.progress("Looking for a server...")
    question = words.sentence(NO_SERVER)
    while not (servers := await find_servers()):
        if not front.interactive:
            raise NoServer
        choice = await front.choose(question, ["Look again", *filter(None, [instead])])
        if choice is None:
            raise NoServer
        if choice:
            return None
        question = f"Looked again: still {NO_SERVER}."  # or the choice would seem to have done nothing
    options = [f"{server.name} ({short_address(server.url)})" for server in servers]
    if len(servers) > 1 and not front.interactive:
        raise MastermindError(f"there are several servers, so name one with --server: {', '.join(options)}")
    choice = await front.choose("Which server?", options) if len(servers) > 1 else 0
    if choice is None:
        raise NothingToDo
    front.progress(f"Found {options[choice]}.")
    return servers[choice].url


async def _live_games(front: FrontEnd, url: str, room: str) -> Sequence[LiveGame]:
    """Returns the live games as soon as there are any. A server that has answered once is waited for."""
    said = ""

    def say(text: str) -> None:
        nonlocal said
        if text != said:
            front.progress(said := text)

    while True:
        try:
            async with aclosing(lobbies(url, room)) as each:
                async for lobby in each:
                    if lobby.games:
                        return lobby.games
                    say(f"{NO_GAME} Waiting for one..." if front.interactive else NO_GAME)
                    if not front.interactive:
                        raise NothingToDo
        except (Unreachable, Refused) as error:
            if not said or (isinstance(error, Refused) and error.code != "server_full"):
                raise
            say(words.RECONNECTING)
            await asyncio.sleep(RETRY_AFTER)


async def pick_game(front: FrontEnd, url: str, room: str) -> str:
    games = await _live_games(front, url, room)
    options = [f"{words.live_game(game)} {game.game}" for game in games]
    choice = await front.choose("Which game?", options) if len(games) > 1 else 0
    if choice is None:
        raise NothingToDo
    return games[choice].game


async def next_game(url: str, room: str, still_wanted: Callable[[], bool]) -> str | None:
    """Returns the newest game that has both its players, as soon as there is one."""
    with suppress(Unreachable, Refused):
        async with aclosing(lobbies(url, room)) as each:
            async for lobby in each:
                if not still_wanted():
                    break
                for game in lobby.games:
                    if game.players.setter.connected and game.players.breaker.connected:
                        return game.game
    return None
