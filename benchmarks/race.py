"""Measures what a race costs, and what a host who floods one with rounds costs everyone else."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from typing import NamedTuple

from .flood import delays
from .load import (
    Client,
    ask,
    connect,
    game_id,
    guess_steadily,
    hang_up,
)
from .rig import GAME, Row, Server, spread, started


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


async def one_round(entrants: int) -> Round:
    with started(GAME) as server:
        clients, race = await gather(server, entrants)
        await asyncio.sleep(1)
        host, *others = clients
        cpu_before = server.cpu()
        begun = time.perf_counter()
        start = b'{"type":"start","race":"%b","round":1}' % race
        states = await asyncio.gather(
            *(ask(client, b"", b'"type":"state"') for client in others), ask(host, start, b'"type":"state"')
        )
        took = time.perf_counter() - begun
        games = list(zip([*others, host], map(game_id, states), strict=True))
        marks = await guess_steadily(games, b"11223344")
        assert len(marks) == 6 * entrants
        cpu = server.cpu() - cpu_before
        hang_up(clients)
    return Round(start=took, delays=marks, cpu=cpu / entrants)


async def race() -> AsyncIterator[Row]:
    small = await one_round(100)
    large = await one_round(1000)
    yield "Marks in a race of 1,000", spread(large.delays), "p99 under 50 ms"
    yield "Starting its round", f"{large.start:.2f} s", "under 1 s"
    result = f"{large.cpu / small.cpu:.2f} ({large.cpu * 1e3:.1f} ms)"
    yield "CPU per entrant, against a race of 100", result, "at most 1.5"


async def beside_rounds(*, absent: bool) -> list[float]:
    """Times a solo player's marks while a host starts and stops rounds as fast as each is answered."""
    with started(GAME) as server:
        (host, *entrants), _ = await gather(server, 1000)
        (player,) = await connect(server, 1)
        if absent:
            hang_up(entrants)
        order = b""

        def go_on(message: bytes) -> None:
            nonlocal order
            if message.startswith(b'{"type":"race"'):
                news = json.loads(message)
                race = news["race"].encode()
                if news["phase"] == "racing":
                    wanted = b'{"type":"stop","race":"%b","round":%d}' % (race, news["round"])
                else:
                    wanted = b'{"type":"start","race":"%b","round":%d}' % (race, news["round"] + 1)
                if wanted != order:
                    order = wanted
                    host.send(order)
            elif message.startswith(b'{"type":"error"'):
                asyncio.get_running_loop().call_later(0.01, host.send, order)

        host.on_message = go_on
        found = await delays(player, seconds=12)
        host.on_message = lambda message: None
        hang_up([host, player, *entrants])
    return found


async def round_flood() -> AsyncIterator[Row]:
    for who in "absent", "connected":
        found = await beside_rounds(absent=who == "absent")
        yield f"Marks beside a flood of rounds, in a race of 1,000 {who}", spread(found), "p99 under 100 ms"
