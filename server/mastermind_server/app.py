"""A whole server, put together and taken apart again."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from secrets import SystemRandom

from filelock import FileLock, Timeout
from msgspec import Struct
from msgspec.structs import replace

from mastermind_shared.address import is_loopback
from mastermind_shared.command import discovery_is_on
from mastermind_shared.errors import MastermindError

from .coach import coach_on_call
from .core.clock import AwakeClock
from .core.engine import Engine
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
        """For others, the likeliest first."""
        return self.addresses.urls()


@asynccontextmanager
async def run_server(settings: Settings) -> AsyncIterator[Running]:
    async with AsyncExitStack() as stack:
        sock = stack.enter_context(listen(settings.host, settings.port))
        bound, port = sock.getsockname()[:2]
        stack.enter_context(_private_and_locked(settings.store))
        store = stack.enter_context(closing(Store(schema.open_to_write(settings.store))))
        wakers = None
        if settings.mqtt:
            from .net.mqtt import Bridge, Wakers

            wakers = Wakers()
        clock = AwakeClock(asyncio.get_running_loop())
        engine = Engine(store, clock, SystemRandom(), settings.grace, wakers)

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
        clock.start(engine.health.check)
        stack.callback(clock.stop)
        engine.start()
        await listener.start(sock)
        stack.push_async_callback(listener.stop)
        stack.callback(engine.stop)
        yield Running(url("127.0.0.1" if bound in WILDCARDS else bound, port), addresses, listener)


@contextmanager
def _private_and_locked(store: Path) -> Iterator[None]:
    folder = store.parent
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A folder with other things in it is not ours to close; the store's own files are private anyway.
    if all(name.startswith(store.stem) for name in os.listdir(folder)):
        with suppress(PermissionError):
            folder.chmod(0o700)
    try:
        lock = FileLock(store.with_suffix(".lock"), mode=0o600).acquire(timeout=0)
    except Timeout:
        raise MastermindError(
            f"another server is using {folder}; stop it, or give this one its own --data"
        ) from None
    with lock:
        yield


@asynccontextmanager
async def _in_background(work: Coroutine[None, None, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task], timeout=3)
