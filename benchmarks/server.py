"""Measures what the server costs. Each measure yields rows of (what, figure, target)."""

import asyncio
import shutil
import statistics
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from .load import (
    Client,
    Echoes,
    Loop,
    SoloGames,
    ask,
    connect,
    cost,
    game_id,
    guess_steadily,
    hang_up,
    seat_pairs,
)
from .rig import ECHO, GAME, Row, Server, median_and_range, spread, started


async def cpu_per_guess() -> AsyncIterator[Row]:
    runs = []
    for _ in range(5):
        with started(GAME) as game, started(ECHO) as echo:
            players = await connect(game, 200)
            talkers = await connect(echo, 200)
            (ours, theirs), busy = await cost(
                [(game, SoloGames(players)), (echo, Echoes(talkers))], seconds=4
            )
            runs.append((ours / theirs, ours, theirs, busy))
            hang_up(players + talkers)
    _, ours, theirs, busy = sorted(runs)[len(runs) // 2]
    detail = f"{ours * 1e6:.0f} µs against {theirs * 1e6:.0f}, on a core {busy:.0%} busy"
    result = f"{median_and_range([ratio for ratio, *_ in runs])}; {detail}"
    yield "CPU per guess, against a bare `websockets` echo", result, "at most 1.25"


async def memory() -> AsyncIterator[Row]:
    with started(GAME) as server:
        await asyncio.sleep(1)
        idle = server.memory()
        clients, _ = await seat_pairs(server, 2500)
        each = (server.memory() - idle) / len(clients)
        hang_up(clients)
    yield "An idle server", f"{idle / 2**20:.1f} MiB", "under 40 MiB"
    yield "Each of 5,000 players", f"{each / 1024:.1f} KiB", "at most 8 KiB"


async def crowd() -> AsyncIterator[Row]:
    with started(GAME) as server:
        clients, breakers = await seat_pairs(server, 5000)
        delays = await guess_steadily(breakers)
        errors = 30_000 - len(delays) + sum(client.lost for client in clients)
        hang_up(clients)
    yield "Marks for 10,000 players", f"{errors} errors; {spread(delays)}", "0 errors; p99 under 25 ms"


async def requeue() -> AsyncIterator[Row]:
    """Times waiting players who all connect again, as after a blink of the Wi-Fi."""
    costs = []
    for count in 200, 2000:
        with started(GAME) as server:
            plays = [b'{"type":"play","role":"setter","token":"%032d"}' % n for n in range(count)]
            everyone: list[Client] = []
            runs = []
            for _ in range(6):
                clients = await connect(server, count)
                before = server.cpu()
                await asyncio.gather(*map(partial(ask, until=b'"waiting"'), clients, plays))
                runs.append(server.cpu() - before)
                hang_up(everyone)
                everyone = clients
            costs.append(statistics.median(runs[1:]))
            hang_up(everyone)
    less, more = costs
    yield "Requeueing 2,000 players, against 200", f"{more / less:.1f} ({more * 1e3:.0f} ms)", "at most 15"


async def finish_games(server: Server, count: int) -> None:
    clients = await connect(server, 200)
    load = SoloGames(clients, turns=2)
    async with asyncio.timeout(180):
        while load.games < count:
            await asyncio.sleep(0.02)
    load.running = False
    await asyncio.sleep(0.5)
    hang_up(clients)


class Pairings(Loop):
    """Each pair of clients meets in the public room, and the game is resigned at once."""

    def __init__(self, clients: list[Client]) -> None:
        self._count = 0
        super().__init__(clients)

    def begin(self, client: Client) -> None:
        self._count += 1
        role = b"setter" if self._count % 2 else b"breaker"
        play = b'{"type":"play","role":"%b","clock":0}' % role

        def on_message(message: bytes) -> None:
            if message.startswith(b'{"type":"state"') and role == b"setter" and b'"setting"' in message:
                self.answers += 1
                client.send(b'{"type":"resign","game":"%b"}' % game_id(message))
            elif message.startswith(b'{"type":"over"') and self.running:
                client.send(play)

        client.on_message = on_message
        client.send(play)


async def start_up_times(homes: list[str]) -> list[float]:
    """Returns the median time to the first answer of a server in each of these folders, taken in turn."""
    times: dict[str, list[float]] = {home: [] for home in homes}
    for home in homes * 7:
        begun = time.perf_counter()
        with started(GAME, home) as server:
            (client,) = await connect(server, 1)
            await ask(client, b'{"type":"list"}', b'"lobby"')
            times[home].append(time.perf_counter() - begun)
            hang_up([client])
            await asyncio.sleep(0.01)
    return [statistics.median(each) for each in times.values()]


async def growth() -> AsyncIterator[Row]:
    """Compares a small server and one with ten times as much of everything, side by side on one core."""
    with ExitStack() as stack:
        homes = [stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(2)]
        with started(GAME, homes[1]) as server:
            await finish_games(server, 10_000)
            early = server.memory()
            await finish_games(server, 90_000)
            sizes = f"{early / 2**20:.1f} and {server.memory() / 2**20:.1f} MiB"
            yield "Memory after 10,000 and 100,000 games", sizes, "flat"
        with started(GAME, homes[0]) as server:
            await finish_games(server, 10_000)

        with started(GAME, homes[0]) as small, started(GAME, homes[1]) as large:
            idle: list[Client] = []
            for server, scale in (small, 1), (large, 10):
                idle += (await seat_pairs(server, 200 * scale))[0]
                for number, waiter in enumerate(await connect(server, 100 * scale)):
                    await ask(
                        waiter, b'{"type":"play","role":"setter","clock":%d}' % (2 + number), b'"waiting"'
                    )
                    idle.append(waiter)
            stored = [
                shutil.copytree(home, Path(stack.enter_context(tempfile.TemporaryDirectory()), "copy"))
                for home in homes
            ]
            for what, kind in ("CPU per guess", SoloGames), ("CPU per pairing", Pairings):
                clients = [await connect(server, 200) for server in (small, large)]
                (less, more), _ = await cost([(small, kind(clients[0])), (large, kind(clients[1]))], 5)
                result = f"{more / less:.2f} ({more * 1e6:.0f} µs)"
                yield f"{what} at ten times the size", result, "at most 1.3"
                hang_up(clients[0] + clients[1])
            hang_up(idle)

        less, more = await start_up_times([str(copy) for copy in stored])
        yield "Start-up at ten times the size", f"{more / less:.2f} ({more * 1e3:.0f} ms)", "at most 1.3"
