"""mastermind-server."""

import asyncio
import gc
import io
import logging
import shlex
import signal
import sys
from collections.abc import Callable

from mastermind_shared.address import is_loopback, page_url, short_address
from mastermind_shared.command import Parser, qr_to_print, run

from .app import Running, run_server
from .settings import Settings, add_data_flag, read_settings
from .storage.schema import FILE_NAME


def main() -> int:
    return run("mastermind-server", _export if sys.argv[1:2] == ["export"] else _host)


def _export() -> int:
    from .storage.export import export

    parser = Parser(
        "mastermind-server export",
        "Writes finished games to standard output. The server can be running.",
        "example:\n  mastermind-server export --format csv > games.csv",
    )
    add_data_flag(parser)
    parser.add_argument("--format", choices=["csv", "jsonl"], default="csv")
    given = parser.parse_args(sys.argv[2:])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    export(given.data / FILE_NAME, given.format, sys.stdout)
    return 0


class _TimeOnEachLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = self.formatTime(record, "%Y-%m-%d %H:%M:%S ")
        return time + super().format(record).replace("\n", "\n" + time)


def _host() -> int:
    settings = read_settings(sys.argv[1:])
    handler = logging.StreamHandler()
    handler.setFormatter(_TimeOnEachLine())
    logging.basicConfig(handlers=[handler])
    logging.getLogger("mastermind").setLevel(logging.INFO)
    with asyncio.Runner(loop_factory=_loop_factory(settings)) as runner:
        runner.run(_serve(settings))
    return 0


def _loop_factory(settings: Settings) -> Callable[[], asyncio.AbstractEventLoop]:
    try:
        import uvloop
    except ImportError:
        # aiomqtt needs the selector loop, which is not the default on Windows.
        return asyncio.SelectorEventLoop if settings.mqtt else asyncio.new_event_loop
    return uvloop.new_event_loop


async def _serve(settings: Settings) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with run_server(settings) as running:
        # Nearly all garbage here is freed by reference counting, so searching for cycles can be rare.
        gc.freeze()
        gc.set_threshold(10_000)
        print(_welcome(settings, running), flush=True)
        await stop.wait()
    print("Stopped. Unfinished games go on when the server is back.")


def _welcome(settings: Settings, running: Running) -> str:
    url, *others = running.urls
    address = shlex.quote(short_address(url))
    lines = [
        f"Mastermind server {settings.name!r} is ready at {url}",
        "",
        f"  Set the secret:  mastermind-client --role setter --server {address}",
        f"  Break it:        mastermind-client --role breaker --server {address}",
        f"  In a browser:    {page_url(url)}",
    ]
    if others:
        lines.append(f"  Also at:         {', '.join(map(short_address, others))}")
    if is_loopback(settings.host) and not settings.public_url:
        lines += ["", "Only this machine can join. Use --host 0.0.0.0 to open it to the LAN."]
    if qr := qr_to_print(page_url(url)):
        lines += ["", *qr]
    return "\n".join([*lines, "", f"Games are kept in {settings.store.parent}. Ctrl-C stops the server."])
