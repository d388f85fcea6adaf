"""Measures what a race costs, and what a host who floods one with rounds costs everyone else."""

import asyncio
import json
import statistics
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from .flood import delays
from .rig import GAME, RELEASE, Client, Row, Server, both, connect, game_id, p99, spread, started
from .server import ask, guess_steadily, hang_up


class Round(NamedTuple):
    start: float  # seconds until all have their game
    delays: list[float]  # of each mark
    cpu: float  # the server's, for each entrant


async def gather(server: Server, entrants: int) -> tuple[list[Client], bytes]:
    """Returns the entrants of a new race, the host first, and its id."""
    clients = await connect(server, entrants)
    enter = b'{"type":"enter","rules":{"pegs":8},"rounds":20}'  # so that no guess wins by luck
    news = await ask(clients[0], enter, b'"type":"race"')
    await asyncio.gather(*(ask(client, enter, b'"type":"race"') for client in clients[1:]))
    return clients, news.partition(b'"race":"')[2].partition(b'"')[0]


async def one_round(server: Server, clients: list[Client], race: bytes, after: float) -> Round:
    await asyncio.sleep(after)
    host, *others = clients
    cpu, begun = server.cpu(), time.perf_counter()
    start = b'{"type":"start","race":"%b","round":1}' % race
    states = await asyncio.gather(
        *(ask(client, b"", b'"type":"state"') for client in others), ask(host, start, b'"type":"state"')
    )
    took = time.perf_counter() - begun
    marks = await guess_steadily(list(zip([*others, host], map(game_id, states), strict=True)), b"11223344")
    assert len(marks) == 6 * len(clients)
    return Round(took, marks, (server.cpu() - cpu) / len(clients))


async def side_by_side(entrants: int, *released: bool) -> list[Round]:
    """Plays a round on each of these servers at once. They start apart, so that each start is timed alone."""
    with ExitStack() as stack:
        servers = [stack.enter_context(started(GAME, released=each)) for each in released]
        races = [await gather(server, entrants) for server in servers]
        rounds = await asyncio.gather(
            *(one_round(server, *races[n], after=1 + 0.8 * n) for n, server in enumerate(servers))
        )
        hang_up([client for clients, _ in races for client in clients])
    return rounds


async def race() -> AsyncIterator[Row]:
    (small,), (large,) = await side_by_side(100, False), await side_by_side(1000, False)
    yield "Marks in a race of 1,000", spread(large.delays), "p99 under 50 ms"
    yield "Starting its round", f"{large.start:.2f} s", "under 1 s"
    result = f"{large.cpu / small.cpu:.2f} ({large.cpu * 1e3:.1f} ms)"
    yield "CPU per entrant, against a race of 100", result, "at most 1.5"
    pairs = [await side_by_side(1000, False, True) for _ in range(3)]
    low, ratio, high = sorted(ours.cpu / theirs.cpu for ours, theirs in pairs)
    yield f"CPU per entrant, against `{RELEASE}`", f"{ratio:.2f} ({low:.2f} to {high:.2f})", "at most 1.05"


async def beside_rounds(released: bool, absent: bool) -> list[float]:
    """Times a solo player's marks while a host starts and stops rounds as fast as each is answered."""
    with started(GAME, released=released) as server:
        (host, *entrants), _ = await gather(server, 1000)
        (player,) = await connect(server, 1)
        if absent:
            hang_up(entrants)
        order = b""

        def go_on(message: bytes) -> None:
            nonlocal order
            if message.startswith(b'{"type":"race"'):
                news = json.loads(message)
                kind, number = (b"stop", 0) if news["phase"] == "racing" else (b"start", 1)
                wanted = b'{"type":"%b","race":"%b","round":%d}'
                earlier, order = order, wanted % (kind, news["race"].encode(), news["round"] + number)
                if order != earlier:
                    host.send(order)
            elif message.startswith(b'{"type":"error"'):
                asyncio.get_running_loop().call_later(0.01, host.send, order)

        host.on_message = go_on
        found = await delays(player, seconds=12)
        host.on_message = lambda message: None
        hang_up([host, player, *entrants])
    return found


async def round_flood() -> AsyncIterator[Row]:
    for who, absent in ("absent", True), ("connected", False):
        ours, theirs = await both(partial(beside_rounds, absent=absent))
        result = (
            f"p99 {p99(ours) * 1e3:.0f} ms; `{RELEASE}`: median {statistics.median(theirs) * 1e3:,.0f} ms"
        )
        yield f"Marks beside a flood of rounds, in a race of 1,000 {who}", result, "p99 under 100 ms"
