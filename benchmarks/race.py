"""What a race costs."""

import asyncio
import time
from collections.abc import AsyncIterator

from .rig import GAME, Row, connect, game_id, spread, started
from .server import ask, guess_steadily, hang_up


async def one_round(entrants: int) -> tuple[float, list[float], float]:
    """Seconds until all have their game, the delay of each mark, and the server's CPU for each entrant."""
    with started(GAME) as server:
        clients = await connect(server, entrants)
        enter = b'{"type":"enter","rules":{"pegs":8}}'  # so that no guess wins by luck
        news = await ask(clients[0], enter, b'"type":"race"')
        await asyncio.gather(*(ask(client, enter, b'"type":"race"') for client in clients[1:]))
        start = b'{"type":"start","race":"%b","round":1}' % news.partition(b'"race":"')[2].partition(b'"')[0]
        cpu, begun = server.cpu(), time.perf_counter()
        states = await asyncio.gather(
            *(ask(client, start * (client is clients[0]), b'"type":"state"') for client in clients)
        )
        start_took = time.perf_counter() - begun
        delays = await guess_steadily(list(zip(clients, map(game_id, states), strict=True)), b"11223344")
        assert len(delays) == 6 * entrants
        spent = server.cpu() - cpu
        hang_up(clients)
    return start_took, delays, spent / entrants


async def race() -> AsyncIterator[Row]:
    (_, _, small), (start, delays, large) = await one_round(100), await one_round(1000)
    yield "Marks in a race of 1,000", spread(delays), "p99 under 50 ms"
    yield "Starting its round", f"{start:.2f} s", "under 1 s"
    yield (
        "CPU per entrant, against a race of 100",
        f"{large / small:.2f} ({large * 1e3:.1f} ms)",
        "at most 1.5",
    )
