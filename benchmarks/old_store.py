"""Measures whether what a store has gathered over the years lets one client slow the rest."""

import asyncio
import datetime
import json
import statistics
import tempfile
from collections.abc import AsyncIterator
from contextlib import ExitStack
from itertools import cycle

from .load import (
    Client,
    Loop,
    ask,
    connect,
    cost,
    get,
    guess_steadily,
    hang_up,
    meanwhile,
    seat_pairs,
)
from .rig import BIN, GAME, Row, Server, environment, spread, started
from .stores import store_challenges, store_daily_codes

DAYS = 3650
NAMES = [f"Player {number}" for number in range(30)]
LIST = b'{"type":"list"}'


class Listings(Loop):
    def begin(self, client: Client) -> None:
        def on_message(message: bytes) -> None:
            assert message.startswith(b'{"type":"lobby"'), message
            self.answers += 1
            if self.running:
                client.send(LIST)

        client.on_message = on_message
        client.send(LIST)


async def closed_challenges() -> AsyncIterator[Row]:
    with ExitStack() as stack:
        homes = [stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(2)]
        for home, closed in zip(homes, (0, 280_000), strict=True):
            store_challenges(home, closed=closed, still_open=5)  # Fewer than are listed is the hard case.
        servers = [stack.enter_context(started(GAME, home)) for home in homes]
        askers = [await connect(server, 50) for server in servers]
        for clients in askers:
            assert len(json.loads(await ask(clients[0], LIST, b'"lobby"'))["challenges"]) == 5
        (less, more), _ = await cost([*zip(servers, map(Listings, askers), strict=True)], seconds=3)
        hang_up(askers[0] + askers[1])
    result = f"{more / less:.2f} ({more * 1e6:.0f} µs)"
    yield "CPU per `list` with 280,000 closed challenges, against none", result, "at most 1.3"


async def _mean_delay(server: Server) -> float:
    clients, breakers = await seat_pairs(server, 200)
    delays = await guess_steadily(breakers, turns=11, every=1)
    hang_up(clients)
    assert len(delays) == 11 * len(breakers)
    return statistics.mean(delays)


async def _beside_a_reader(server: Server, dates: list[datetime.date]) -> Row:
    alone = await _mean_delay(server)
    (reader,) = await connect(server, 1)
    requests = cycle(b'{"type":"results","daily":true,"date":"%b"}' % str(date).encode() for date in dates)

    async def read_a_date() -> bool:
        reply = json.loads(await ask(reader, next(requests), b'"type"'))
        assert reply.get("code") == "too_fast" or reply["players"] == len(NAMES), reply
        return bool(reply["type"] == "standings")

    async with meanwhile(read_a_date) as answered:
        beside = await _mean_delay(server)
    hang_up([reader])
    result = f"{beside / alone:.2f} ({beside * 1e3:.1f} ms); {sum(answered):,} dates read"
    return "Marks beside `results` for one date after another, against none", result, "under 2"


async def _beside_removals(server: Server, home: str) -> Row:
    names = cycle(NAMES)

    async def remove() -> bool:
        command = BIN / "mastermind-server", "remove", next(names)
        process = await asyncio.create_subprocess_exec(
            *command, env=environment(home), stdout=asyncio.subprocess.PIPE
        )
        output, _ = await process.communicate()
        return process.returncode == 0 and b"Removed 0" not in output

    async def is_healthy() -> bool:
        status, _ = await get(server, "/healthz")
        return status == 200

    clients, breakers = await seat_pairs(server, 1000)
    async with meanwhile(remove, pause=1) as removals, meanwhile(is_healthy, pause=0.02) as checks:
        delays = await guess_steadily(breakers, turns=11, every=1)
    hang_up(clients)
    errors = 11 * len(breakers) - len(delays) + checks.count(False) + removals.count(False)
    result = f"{errors} errors; {spread(delays)}; {sum(removals)} names removed"
    return "1,000 guesses a second beside `remove`", result, "0 errors; p99 under 100 ms"


async def ten_years() -> AsyncIterator[Row]:
    today = datetime.date.today()
    dates = [today - datetime.timedelta(ago) for ago in range(DAYS, 0, -1)]
    with tempfile.TemporaryDirectory() as home:
        store_daily_codes(home, dates, NAMES)
        with started(GAME, home) as server:
            yield await _beside_a_reader(server, dates)
            yield await _beside_removals(server, home)
