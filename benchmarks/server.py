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

from .rig import (
    ECHO,
    GAME,
    RELEASE,
    Client,
    Echoes,
    Loop,
    Row,
    Server,
    SoloGames,
    both,
    connect,
    cost,
    game_id,
    guess,
    spread,
    started,
)


def hang_up(clients: list[Client]) -> None:
    for client in clients:
        client.transport.abort()


async def cpu_per_guess() -> AsyncIterator[Row]:
    runs = []
    for _ in range(5):
        with started(GAME) as game, started(ECHO) as echo:
            players, talkers = await connect(game, 200), await connect(echo, 200)
            (ours, theirs), busy = await cost([(game, SoloGames(players)), (echo, Echoes(talkers))], 4)
            runs.append((ours / theirs, ours, theirs, busy))
            hang_up(players + talkers)
    low, _, (ratio, ours, theirs, busy), _, high = sorted(runs)
    detail = f"{ours * 1e6:.0f} µs against {theirs * 1e6:.0f}, on a core {busy:.0%} busy"
    result = f"{ratio:.2f} ({low[0]:.2f} to {high[0]:.2f}); {detail}"
    yield "CPU per guess, against a bare `websockets` echo", result, "towards 1.15"
    ratios = []
    for _ in range(5):
        with started(GAME) as game, started(GAME, released=True) as release:
            players, others = await connect(game, 200), await connect(release, 200)
            (ours, theirs), _ = await cost([(game, SoloGames(players)), (release, SoloGames(others))], 4)
            ratios.append(ours / theirs)
            hang_up(players + others)
    result = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    yield f"CPU per guess, against `{RELEASE}`", result, "at most 1.05"


async def ask(client: Client, request: bytes, until: bytes) -> bytes:
    reply: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
    client.on_message = lambda message: (
        reply.set_result(message) if until in message and not reply.done() else None
    )
    if request:
        client.send(request)
    return await reply


async def seat_pairs(server: Server, count: int) -> tuple[list[Client], list[tuple[Client, bytes]]]:
    """Starts two-player games, sets their secrets, and returns every connection and each breaker's game."""

    async def pair(number: int, setter: Client, breaker: Client) -> tuple[Client, bytes]:
        play = b'{"type":"play","role":"%b","room":"r%d"}'
        await ask(setter, play % (b"setter", number), b'"waiting"')
        game = game_id(await ask(breaker, play % (b"breaker", number), b'"state"'))
        await ask(setter, b'{"type":"secret","game":"%b","code":"6543"}' % game, b'"guessing"')
        return breaker, game

    clients, breakers = await connect(server, 2 * count), []
    for start in range(0, count, 100):
        numbers = range(start, min(count, start + 100))
        breakers += await asyncio.gather(*(pair(n, clients[2 * n], clients[2 * n + 1]) for n in numbers))
    return clients, breakers


async def guess_steadily(breakers: list[tuple[Client, bytes]], code: bytes = b"1122") -> list[float]:
    """Makes six guesses in each game, five seconds apart, and returns how long each mark took."""
    delays: list[float] = []

    async def play(breaker: Client, game: bytes, due: float) -> None:
        for turn in range(1, 7):
            await asyncio.sleep(due - time.perf_counter())
            sent = time.perf_counter()
            await ask(breaker, guess(game, turn, code), b'"marked"')
            delays.append(time.perf_counter() - sent)
            due += 5

    start, gap = time.perf_counter() + 1, 5 / len(breakers)
    await asyncio.wait(
        [asyncio.create_task(play(*each, start + n * gap)) for n, each in enumerate(breakers)], timeout=45
    )
    return delays


async def memory() -> AsyncIterator[Row]:
    async def measure(released: bool) -> tuple[float, float]:
        with started(GAME, released=released) as server:
            await asyncio.sleep(1)
            idle = server.memory()
            clients, _ = await seat_pairs(server, 2500)
            each = (server.memory() - idle) / 5000
            hang_up(clients)
        return idle / 2**20, each / 1024

    (idle, each), (old_idle, old_each) = await both(measure)
    yield "An idle server", f"{idle:.1f} MiB; `{RELEASE}`: {old_idle:.1f}", "within 5%"
    yield "Each of 5,000 players", f"{each:.1f} KiB; `{RELEASE}`: {old_each:.1f}", "at most 8 KiB"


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
            everyone, runs = list[Client](), []
            for _ in range(6):
                clients, before = await connect(server, count), server.cpu()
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
