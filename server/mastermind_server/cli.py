"""Runs `mastermind-server`."""

import asyncio
import gc
import logging
import signal
import sys
import time
from collections.abc import Callable
from urllib.parse import urlsplit

from mastermind_shared.address import is_loopback, page_url, short_address
from mastermind_shared.command import qr_to_print, run, shell_join
from mastermind_shared.errors import UsageError

from .app import Running, run_server
from .net.addresses import WILDCARDS
from .printer import printing_in_background
from .settings import Settings, read_settings

RESTORING = "To use a backup, stop the server and run: mastermind-server restore FILE"


def main() -> int:
    return run("mastermind-server", _command)


def _command() -> int:
    arguments = sys.argv[1:]
    at = _place_of_command(arguments)
    if len(arguments) <= at or arguments[at].startswith("-"):
        return _host()
    from .store_commands import COMMANDS

    if (command := arguments.pop(at)) not in COMMANDS:
        raise UsageError(
            f"there is no command {command!r}; choose from {', '.join(COMMANDS)}, or none to host"
        )
    return COMMANDS[command](arguments)


def _place_of_command(arguments: list[str]) -> int:
    """Returns where a command's name would stand, as --data may come before it."""
    first = arguments[0] if arguments else ""
    if first == "--data":
        return 2
    return 1 if first.startswith("--data=") else 0


class _TimeOnEachLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        stamp = self.formatTime(record, "%Y-%m-%d %H:%M:%S ")
        return stamp + super().format(record).replace("\n", "\n" + stamp)


def _host() -> int:
    settings = read_settings(sys.argv[1:])
    with printing_in_background():
        handler = logging.StreamHandler()
        handler.setFormatter(_TimeOnEachLine())
        logging.basicConfig(handlers=[handler])
        logging.getLogger("mastermind").setLevel(logging.INFO)
        with asyncio.Runner(loop_factory=_loop_factory()) as runner:
            runner.run(_serve(settings))
    return 0


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop]:
    try:
        import uvloop
    except ImportError:
        # Windows' default loop stops listening for good if a connection is reset while it is being
        # accepted (CPython issue 93821), and aiomqtt cannot use it.
        return asyncio.SelectorEventLoop
    return uvloop.new_event_loop


async def _serve(settings: Settings) -> None:
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    backups = [] if settings.store.exists() else list(settings.store.parent.glob("*.sqlite3"))
    async with run_server(settings) as running:
        # Nearly all garbage here is freed by reference counting, so searching for cycles can be rare.
        gc.freeze()
        gc.set_threshold(10_000)
        print(_welcome(settings, running))
        if backups:
            print(f"This is a new store: {backups[0].name!r} beside it is not used. {RESTORING}")
        await stop.wait()
    if settings.store.exists():
        print("Stopped. Unfinished games go on when the server is back.")
    else:
        print(f"Stopped. The store is gone from {settings.store.parent}, and its games with it.")


def _welcome(settings: Settings, running: Running) -> str:
    url, *others = running.urls
    address = shell_join([short_address(url)])
    lines = [
        f"Mastermind server {settings.name!r} is ready at {url}",
        _when_the_day_turns() if settings.daily else "",
        f"  Set the secret:  mastermind-client --role setter --server {address}",
        f"  Break it:        mastermind-client --role breaker --server {address}",
        f"  In a browser:    {page_url(url)}",
        f"  A race's screen: {_screen_address(settings, running)}?race&screen",
    ]
    if others:
        lines.append(f"  Also at:         {', '.join(map(short_address, others))}")
    if is_loopback(urlsplit(url).hostname or ""):
        lines += ["", f"Only this machine can join at that address. {_way_to_open(settings)}"]
    lines += qr_to_print(page_url(url)) or [""]  # with no lines to spare in a terminal of 24
    return "\n".join([*lines, f"Games are kept in {settings.store.parent}. Ctrl-C stops the server."])


def _screen_address(settings: Settings, running: Running) -> str:
    """Prefers localhost, since a browser keeps its display awake only there or on HTTPS."""
    if settings.public_url or settings.host not in WILDCARDS:
        return page_url(running.urls[0])
    return f"http://localhost:{running.addresses.port}/"


def _when_the_day_turns() -> str:
    return time.strftime("Today's code changes at midnight %Z, where it is now %H:%M.")


def _way_to_open(settings: Settings) -> str:
    if settings.public_url:
        return "Put its LAN address in --public-url or, with Compose, in MASTERMIND_LAN_HOST."
    if is_loopback(settings.host):
        return "Use --host 0.0.0.0 to open it to the LAN."
    return "It is on no network; the log will give its address once it is."
