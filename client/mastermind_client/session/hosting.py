"""The server inside the client, with a store that lasts only this run if the disk cannot keep one."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from ..net.embedded import Running, host_solo, read_settings, run_server
from ..storage import files
from .keeper import Keeper


async def for_lan(stack: AsyncExitStack, note: Callable[[str], None]) -> Running:
    settings = read_settings([])
    store = _usable(settings.store, stack, note)
    return await stack.enter_async_context(run_server(replace(settings, store=store)))


async def for_solo(keeper: Keeper, stack: AsyncExitStack, note: Callable[[str], None]) -> Running:
    store = _usable(keeper.seat.store, stack, note)
    keeper.on_disk &= store == keeper.seat.store
    return await stack.enter_async_context(host_solo(store))


def _usable(store: Path, stack: AsyncExitStack, note: Callable[[str], None]) -> Path:
    if store.exists():  # its games must not be hidden; the server says what is wrong with it
        return store
    try:
        files.check_room(store.parent)
    except OSError as error:
        note(f"Games cannot be saved ({store.parent}: {error.strerror}), so they end when you quit.")
        return Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))) / store.name
    return store
