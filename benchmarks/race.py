"""What a race costs."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator

from .rig import GAME, Client, Row, connect, game_id, guess, started
from .server import ask, hang_up

EVERY, TURNS = 5, 6  # seconds between an entrant's guesses, and how many each makes


async def one_round(entrants: int) -> tuple[float, list[float], float]:
    """Seconds until all have their game, the delay of each mark, and the server's CPU for each entrant."""
    with started(GAME) as server:
        clients = await connect(server, entrants)
        enter = b'{"type":"enter","rules":{"symbols":"0123456789"}}'
        news = await ask(clients[0], enter, b'"type":"race"')
        await asyncio.gather(*(ask(client, enter, b'"type":"race"') for client in clients[1:]))
        start = b'{"type":"start","race":"%b","round":1}' % news.partition(b'"race":"')[2].partition(b'"')[0]
        cpu, begun = server.cpu(), time.perf_counter()
        states = await asyncio.gather(
            *(ask(client, start * (client is clients[0]), b'"type":"state"') for client in clients)
        )
        start_took, delays = time.perf_counter() - begun, list[float]()

        async def play(client: Client, game: bytes, due: float) -> None:
            for turn in range(1, TURNS + 1):
                await asyncio.sleep(due - time.perf_counter())
                sent = time.perf_counter()
                marked = await ask(client, guess(game, turn), b'"marked"')
                delays.append(time.perf_counter() - sent)
                if b'"exact":4' in marked:
                    return
                due += EVERY

        now = time.perf_counter()
        async with asyncio.timeout(60):
            await asyncio.gather(
                *(play(clients[n], game_id(states[n]), now + EVERY * n / entrants) for n in range(entrants))
            )
        spent = server.cpu() - cpu
        hang_up(clients)
    return start_took, delays, spent / entrants


async def race() -> AsyncIterator[Row]:
    (_, _, small), (start, delays, large) = await one_round(100), await one_round(1000)
    p99 = statistics.quantiles(delays, n=100)[98]
    yield "A race of 1,000: p99; worst", f"{p99 * 1e3:.1f} ms; {max(delays) * 1e3:.0f} ms", "50"
    yield "  starting its round", f"{start:.2f} s", "1"
    yield "  CPU per entrant, to that at 100", f"{large / small:.2f} ({large * 1e3:.1f} ms a round)", "1.5"
