"""Finds a server, or hosts one. The server's own code is loaded only by those who host."""

import shutil
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from msgspec.structs import replace

from mastermind_shared import MastermindError
from mastermind_shared.address import short_address

from ..net.discovery import Found, find_servers, url_for_others
from ..plan import Plan
from ..storage import files
from ..text import words
from .keeper import Keeper
from .ui import FrontEnd, NothingToDo

if TYPE_CHECKING:
    from ..net.embedded import Running

NO_SERVER = "no server found on this machine or the LAN"


class NoServer(MastermindError):
    def __init__(self) -> None:
        super().__init__(
            f"{NO_SERVER}. Start one with mastermind-server or --serve,"
            " name one with --server ADDRESS, or play the computer with --solo"
        )


class Servers:
    """Lasts for one run, so a server that is hosted goes on from one flow to the next."""

    def __init__(self) -> None:
        self._hosted: Running | None = None
        self._stack = AsyncExitStack()
        self._public_urls: dict[str, str] = {}

    async def aclose(self) -> None:
        await self._stack.aclose()

    @property
    def hosting(self) -> bool:
        return self._hosted is not None

    @property
    def connections(self) -> int:
        """Counts those of the hosted server, this client's own included."""
        return len(self._hosted.listener.connections) if self._hosted else 0

    async def find(self, plan: Plan, ui: FrontEnd, *, or_host: str = "", or_else: str = "") -> str | None:
        """Returns the URL of the server that the plan hosts or names, or else of one on the network.

        Where there is none, a person is offered the options `or_host` and `or_else`. Taking the second
        returns None.
        """
        if plan.serve:
            return await self._host(ui)
        if plan.server:
            return plan.server
        found = await _look(ui, instead=[option for option in (or_host, or_else) if option])
        if isinstance(found, list):
            return await _pick(ui, found)
        return await self._host(ui) if found == or_host else None

    async def learn_public_url(self, url: str) -> None:
        if not self._hosted and url not in self._public_urls:
            self._public_urls[url] = await url_for_others(url)

    def public_url(self, url: str) -> str:
        """Returns the address to hand to others, for a server that this client reaches at `url`."""
        return self._hosted.urls[0] if self._hosted else self._public_urls.get(url, url)

    async def _host(self, ui: FrontEnd) -> str:
        from ..net.embedded import read_settings, run_server

        if not self._hosted:
            settings = read_settings([])
            # A stand-in starts empty, so that the real store's games lose no move.
            store = _stand_in(settings.store, self._stack, ui) or settings.store
            self._hosted = await self._stack.enter_async_context(run_server(replace(settings, store=store)))
        return self._hosted.local_url


@asynccontextmanager
async def solo_server(keeper: Keeper, ui: FrontEnd) -> AsyncIterator[str]:
    """Hosts one seat's own store, for this machine alone, and yields its URL."""
    from ..net.embedded import host_solo

    async with AsyncExitStack() as stack:
        store = keeper.file.store
        if stand_in := _stand_in(store, stack, ui):
            keeper.on_disk = False
            for path in keeper.file.store_files():
                shutil.copyfile(path, stand_in.with_name(path.name))
        async with host_solo(stand_in or store) as server:
            yield server.local_url


def _stand_in(store: Path, stack: AsyncExitStack, ui: FrontEnd) -> Path | None:
    """Returns a place that lasts only for this run, if the disk cannot keep the store."""
    try:
        files.check_room(store.parent)
    except OSError as error:
        cause = f"{store.parent}: {error.strerror}"
        ui.note(f"Games cannot be saved ({cause}), so new moves last until you quit.")
        return Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))) / store.name
    return None


async def _look(ui: FrontEnd, instead: list[str]) -> list[Found] | str:
    """Returns the servers that answer, or else the option that the player takes instead."""
    ui.note("Looking for a server...", lasts="until news")
    question = words.sentence(NO_SERVER)
    options = ["Look again", *instead]
    while not (found := await find_servers()):
        choice = await ui.choose(question, options) if ui.interactive else None
        if choice is None:
            raise NoServer
        if options[choice] in instead:
            return options[choice]
        question = f"Looked again: still {NO_SERVER}."  # Otherwise the choice would seem to do nothing.
    return found


async def _pick(ui: FrontEnd, found: list[Found]) -> str:
    options = [f"{server.name} ({short_address(server.url)})" for server in found]
    if len(found) > 1 and not ui.interactive:
        raise MastermindError(f"there are several servers, so name one with --server: {', '.join(options)}")
    choice = await ui.choose("Which server?", options) if len(found) > 1 else 0
    if choice is None:
        raise NothingToDo
    ui.note(f"Found {options[choice]}.", lasts="until news")
    return found[choice].url
