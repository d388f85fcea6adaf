"""What is settled before sitting down: which server, and which game to watch."""

from collections.abc import Callable, Sequence
from contextlib import aclosing, suppress
from typing import Protocol

from mastermind_shared import MastermindError
from mastermind_shared.address import short_address

from ..events import Event
from ..net.discovery import find_servers
from ..net.exchange import Refused
from ..net.link import Unreachable, lobbies
from ..text import words

NO_SERVER = (
    "no server found on this machine or the LAN. Start one with mastermind-server or --serve,"
    " name one with --server ADDRESS, or play the computer with --solo"
)


class FrontEnd(Protocol):
    """What a session needs from line mode or the board."""

    @property
    def interactive(self) -> bool: ...

    def changed(self, events: Sequence[Event]) -> None:
        """These have happened, and other actions may be open now."""

    def note(self, text: str) -> None: ...

    def remark(self, text: str) -> None:
        """A note that is true only for a moment."""

    def progress(self, text: str) -> None:
        """A note that the next event outdates."""

    async def choose(self, question: str, options: list[str]) -> int | None: ...


class NothingToDo(Exception):
    """The player chose none of the options."""


async def pick_server(front: FrontEnd, instead: str = "") -> str | None:
    """A URL, or None if there is no server and the player takes what is offered `instead`."""
    front.progress("Looking for a server...")
    while not (servers := await find_servers()):
        if not front.interactive:
            raise MastermindError(NO_SERVER)
        options = ["Look again", *filter(None, [instead])]
        choice = await front.choose(words.sentence(NO_SERVER), options)
        if choice is None:
            raise MastermindError(NO_SERVER)
        if choice:
            return None
    options = [f"{server.name} ({short_address(server.url)})" for server in servers]
    if len(servers) > 1 and not front.interactive:
        raise MastermindError(f"there are several servers, so name one with --server: {', '.join(options)}")
    choice = await front.choose("Which server?", options) if len(servers) > 1 else 0
    if choice is None:
        raise NothingToDo
    front.progress(f"Found {options[choice]}.")
    return servers[choice].url


async def pick_game(front: FrontEnd, url: str, room: str) -> str:
    async with aclosing(lobbies(url, room)) as each:
        if not (games := (await anext(each)).games):
            front.progress("No game is being played right now." + " Waiting for one..." * front.interactive)
            if not front.interactive:
                raise NothingToDo
        while not games:
            games = (await anext(each)).games
    options = [f"{words.live_game(game)} {game.game}" for game in games]
    choice = await front.choose("Which game?", options) if len(games) > 1 else 0
    if choice is None:
        raise NothingToDo
    return games[choice].game


async def next_game(url: str, room: str, still_wanted: Callable[[], bool]) -> str | None:
    """The newest game that has both its players, as soon as there is one."""
    with suppress(Unreachable, Refused):
        async with aclosing(lobbies(url, room)) as each:
            async for lobby in each:
                if not still_wanted():
                    break
                for game in lobby.games:
                    if game.players.setter.connected and game.players.breaker.connected:
                        return game.game
    return None
