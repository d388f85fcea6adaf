"""Holds what every flow has: a plan, a front end, a server, and a way to end."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ..events import Event
from ..plan import Plan
from ..storage.seats import SeatFile
from ..tasks import until_first
from .servers import Servers
from .ui import FrontEnd, NothingToDo

IfSaved = Literal["resume", "give up", "ignore"]
# Quitting returns to the start screen, if there is one. The other two end the program.
Leaving = Literal["quit", "step away", "interrupt"]


class Launch(NamedTuple):
    """Says what to run. `if_saved` applies to the `chosen` seat, or else to those that fit the plan."""

    plan: Plan
    if_saved: IfSaved = "ignore"
    chosen: SeatFile | None = None

    def as_a_visit(self) -> "Launch":
        """A seat at a challenge is reached through its standings, and is not opened a second time."""
        return self._replace(plan=replace(self.plan, kind="attempt")) if self.plan.in_challenge else self


class Flow:
    """Takes a player through one kind of seat. A subclass writes `_run`."""

    ui: FrontEnd  # Whatever shows the flow sets this, before it runs.

    def __init__(self, launch: Launch, servers: Servers | None = None) -> None:
        self.launch = launch
        self.plan = launch.plan
        self.servers = servers or Servers()
        self.url = launch.plan.server or ""
        self.left: Leaving | None = None
        self.next: Launch | None = None
        self.cheated = False  # whether a game has failed its check
        self._news = asyncio.Event()

    async def run(self) -> None:
        """Returns when the player leaves, goes on to the `next` flow, or has nothing more to do here."""
        with suppress(NothingToDo):
            await until_first(self._run(), self.until(lambda: self.left or self.next))

    async def _run(self) -> None:
        raise NotImplementedError

    def leave(self, how: Leaving = "quit") -> None:
        self.left = how
        self._news.set()

    def go_to(self, launch: Launch) -> None:
        self.next = launch
        self._news.set()

    def announce(self, events: Sequence[Event] = ()) -> None:
        """Has the front end, and whatever waits in `until`, look again."""
        self._news.set()
        self.ui.changed(events)

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._news.clear()
            await self._news.wait()

    async def _find_server(self, *, or_host: str = "", or_else: str = "") -> bool:
        """Sets `url`. Returns False if there is no server, and the player takes the option `or_else`."""
        url = await self.servers.find(self.plan, self.ui, or_host=or_host, or_else=or_else)
        self.url = url or ""
        self.plan = replace(self.plan, serve=self.servers.hosting)
        return url is not None
