"""Puts a whole server together, and takes it apart again."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from secrets import SystemRandom

from msgspec import Struct
from msgspec.structs import replace

from mastermind_shared.address import is_loopback
from mastermind_shared.command import discovery_is_on
from mastermind_shared.errors import MastermindError

from .coach import coach_on_call
from .core.clock import AwakeClock
from .core.engine import Engine
from .core.health import Health
from .limits import make_room_for
from .net.addresses import WILDCARDS, Addresses, listen, url
from .net.routes import Routes
from .net.websocket import Listener
from .settings import Settings
from .storage import schema
from .storage.store import Store

log = logging.getLogger("mastermind")


class Running(Struct, frozen=True):
    local_url: str
    addresses: Addresses
    listener: Listener

    @property
    def urls(self) -> list[str]:
        """Returns the URLs to give to others, the likeliest first."""
        return self.addresses.urls()


@asynccontextmanager
async def run_server(settings: Settings) -> AsyncIterator[Running]:
    async with AsyncExitStack() as stack:
        sock = stack.enter_context(listen(settings.host, settings.port))
        bound, port = sock.getsockname()[:2]
        stack.enter_context(schema.locked(settings.store, "stop it, or give this one its own --data"))
        after_a_crash = Path(f"{settings.store}-wal").exists()
        store = stack.enter_context(closing(Store(schema.open_to_write(settings.store))))
        wakers = None
        if settings.mqtt:
            from .net.mqtt import Bridge, Wakers

            wakers = Wakers()
        clock = AwakeClock(asyncio.get_running_loop())
        engine = Engine(
            store,
            clock,
            SystemRandom(),
            settings.grace,
            feed=wakers,
            daily=settings.daily,
            quotas=settings.limits.rate > 0,
        )

        room = make_room_for(settings.limits.connections)
        if room < settings.limits.connections:
            log.warning("this system has room for %d connections", room)
        addresses = Addresses(bound, port, settings.public_url)
        await stack.enter_async_context(_in_background(addresses.follow()))
        coach = stack.enter_context(coach_on_call()) if settings.coach else None
        routes = Routes(settings.public_url, addresses.urls, lambda: engine.health.ok, coach)
        listener = Listener(engine, replace(settings.limits, connections=room), routes)

        if settings.mqtt and wakers:
            bridge = Bridge(settings.mqtt, settings.name, addresses, engine, store, wakers)
            await stack.enter_async_context(_in_background(bridge.run()))
        if settings.advertise and discovery_is_on() and not is_loopback(bound):
            from .net.mdns import advertise

            await stack.enter_async_context(
                _in_background(advertise(settings.name, store.server_id, addresses))
            )
        if after_a_crash:
            await stack.enter_async_context(_in_background(_check_every_page(settings.store, engine.health)))
        clock.start(engine.health.check)
        stack.callback(clock.stop)
        engine.start()
        await listener.start(sock)
        stack.push_async_callback(listener.stop)
        stack.callback(engine.stop)
        yield Running(url("127.0.0.1" if bound in WILDCARDS else bound, port), addresses, listener)


async def _check_every_page(store: Path, health: Health) -> None:
    """Looks for damage that a start is too quick to find. A thread does it, so that play goes on."""
    try:
        await asyncio.to_thread(schema.holds_a_store, store, every_page=True)
    except schema.DamagedStore as error:
        health.damaged(error)
    except MastermindError:
        pass  # it cannot be read just now, which `Health.check` reports


@asynccontextmanager
async def _in_background(work: Coroutine[None, None, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task], timeout=3)
