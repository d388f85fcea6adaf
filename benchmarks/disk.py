"""Measures play on a disk that takes 20 ms over every flush, as an SD card does. It needs strace."""

import asyncio
import statistics
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path

from .load import (
    Client,
    ask,
    connect,
    get,
    guess_steadily,
    hang_up,
    meanwhile,
    seat_pairs,
)
from .rig import GAME, Row, Server, spread, started

FLUSH = 0.02  # seconds
CLOCK = 3  # seconds


def _with_a_slow_disk(trace: str) -> list[str | Path]:
    """The tracer detaches, so the process is the server's own, and only a flush stops for the tracer."""
    flushes = "fsync,fdatasync"
    delay = f"{flushes}:delay_enter={round(FLUSH * 1e6)}"
    tracing = ["--daemonize", "--follow-forks", "--seccomp-bpf", "--output", trace]
    return ["strace", *tracing, f"--trace={flushes}", f"--inject={delay}", *GAME]


async def _time_the_page(server: Server) -> float:
    begun = time.perf_counter()
    status, _ = await get(server, "/")
    assert status == 200
    return time.perf_counter() - begun


async def _lateness(client: Client) -> float:
    """Lets a game's clock run out, and returns how late that was told. Starting the game counts too."""
    due = time.perf_counter() + CLOCK
    play = b'{"type":"play","role":"breaker","opponent":"computer","clock":%d}' % CLOCK
    assert b'"timeout"' in await ask(client, play, b'"type":"over"')
    return time.perf_counter() - due


async def slow_disk() -> AsyncIterator[Row]:
    with tempfile.NamedTemporaryFile("r") as trace, started(_with_a_slow_disk(trace.name)) as server:
        idlers = await connect(server, 500)
        latest = max(await asyncio.gather(*map(_lateness, idlers)))
        hang_up(idlers)

        clients, breakers = await seat_pairs(server, 1000)
        async with meanwhile(lambda: _time_the_page(server), pause=0.1) as page_times:
            delays = await guess_steadily(breakers, turns=11, every=1)
        hang_up(clients)
        assert len(delays) == 11 * len(breakers)
        assert "DELAYED" in trace.read(), "no flush was slowed"
    result = f"median {statistics.median(delays) * 1e3:.0f} ms; {spread(delays)}"
    yield "1,000 guesses a second, with 20 ms on every flush", result, "median under 50 ms; p99 under 120"
    yield "The page meanwhile, at its slowest", f"{max(page_times):.2f} s", "under 0.3 s"
    yield "The last of 500 clocks that run out together", f"told {latest:.2f} s late", "under 1 s"
