"""Runs a server inside the client, for --solo and --serve. No other module imports the server."""

import logging
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from mastermind_server.app import Running, run_server
from mastermind_server.limits import Limits
from mastermind_server.net.addresses import reachable_at
from mastermind_server.settings import Settings, read_settings
from mastermind_server.storage.schema import DamagedStore

__all__ = ["DamagedStore", "Running", "host_solo", "reachable_at", "read_settings", "run_server"]

logging.getLogger("mastermind").addHandler(logging.NullHandler())  # the terminal belongs to the game


def host_solo(store: Path) -> AbstractAsyncContextManager[Running]:
    return run_server(Settings(store, limits=Limits(connections=8)))
