"""Runs the server inside the client, with a store that lasts only this run if the disk cannot keep one."""

import shutil
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from ..net.embedded import Running, host_solo, read_settings, run_server
from ..storage import files
from .keeper import Keeper


async def for_lan(stack: AsyncExitStack, note: Callable[[str], None]) -> Running:
    """Hosts for the LAN. A stand-in store starts empty, so that the real one's games lose no move."""
    settings = read_settings([])
    store = _stand_in(settings.store, stack, note) or settings.store
    return await stack.enter_async_context(run_server(replace(settings, store=store)))


async def for_solo(keeper: Keeper, stack: AsyncExitStack, note: Callable[[str], None]) -> Running:
    if stand_in := _stand_in(keeper.seat.store, stack, note):
        keeper.on_disk = False
        for path in keeper.seat.store_files():
            shutil.copyfile(path, stand_in.with_name(path.name))
    return await stack.enter_async_context(host_solo(stand_in or keeper.seat.store))


def _stand_in(store: Path, stack: AsyncExitStack, note: Callable[[str], None]) -> Path | None:
    try:
        files.check_room(store.parent)
    except OSError as error:
        note(f"Games cannot be saved ({store.parent}: {error.strerror}), so new moves last until you quit.")
        return Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))) / store.name
    return None
