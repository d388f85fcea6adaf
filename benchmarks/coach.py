"""Measures how soon the coach answers, and whether it slows play."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import product
from random import Random

from mastermind_server.coach.desk import QUEUE
from mastermind_shared import Rules, mark
from mastermind_shared.codes import random_code
from mastermind_shared.marking import count_pairs

from .lab import first_rows, row
from .load import (
    get,
    guess_steadily,
    hang_up,
    seat_pairs,
)
from .rig import GAME, Row, Server, spread, started

PATIENCE = 20  # seconds for a quick question


def path_for(topic: str, rows: list[str], rules: str = "preset=classic") -> str:
    return f"/coach/{topic}?{rules}" + "".join(f"&row={each}" for each in rows)


def class_games() -> list[list[str]]:
    """Returns 30 games as pupils play them: two guesses at random, and then any code that fits."""
    random = Random(1)
    rules = Rules.of()
    games = []
    for _ in range(30):
        secret = random_code(rules, random)
        codes = ["".join(each) for each in product(rules.symbols, repeat=4)]
        guesses: list[str] = []
        while secret not in guesses:
            guesses.append(guess := random_code(rules, random) if len(guesses) < 2 else random.choice(codes))
            codes = [code for code in codes if mark(code, guess) == mark(secret, guess)]
        games.append([row(secret, guess) for guess in guesses])
    return games


def failure(status: int) -> str:
    return f"refused with {status}" if status else f"over {PATIENCE} s"


async def timed_get(server: Server, path: str) -> tuple[float, int]:
    begun = time.perf_counter()
    status = 0
    with suppress(TimeoutError):
        status, _ = await asyncio.wait_for(get(server, path), PATIENCE)
    return time.perf_counter() - begun, status


async def review_a_class() -> float:
    games = class_games()
    with started(GAME) as server:
        begun = time.perf_counter()
        answers = await asyncio.gather(*(get(server, path_for("review", rows)) for rows in games))
        took = time.perf_counter() - begun
    rows = [each for _, body in answers for each in json.loads(body)["rows"]]
    assert all(each["proven"] for each in rows)
    return took


async def slowest_hint() -> tuple[float, int]:
    positions: set[tuple[str, ...]] = {(first,) for first in first_rows()}
    positions |= {tuple(rows[:turn]) for rows in class_games() for turn in range(len(rows))}
    with started(GAME) as server:
        await get(server, path_for("hint", ["1234=4,0"]))
        times = [(await timed_get(server, path_for("hint", list(rows))))[0] for rows in sorted(positions)]
    return max(times), len(times)


async def beside_the_slowest() -> str:
    random = Random(1)
    rules = Rules.of(pegs=7, symbols="0123456789", repeats=False)
    with started(GAME) as server:
        hogs = []
        for _ in range(QUEUE):
            secret = random_code(rules, random)
            rows = [row(secret, random_code(rules, random)) for _ in range(34)]
            path = path_for("review", rows, f"pegs=7&symbols={rules.symbols}&repeats=false")
            hogs.append(asyncio.create_task(get(server, path)))
        await asyncio.sleep(2)
        quick = (
            path_for("review", class_games()[0]),
            path_for("hint", []),
            path_for("hint", [], "preset=super"),
        )
        answers = [await timed_get(server, path) for path in quick]
        for hog in hogs:
            hog.cancel()
    seconds, status = max(answers, key=lambda answer: (answer[1] != 200, answer[0]))
    return f"{seconds:.2f} s" if status == 200 else failure(status)


def careful_game(rules: Rules, secret: str, random: Random) -> list[str]:
    """Returns guesses of which each is any code that fits the rows above it."""
    codes = ["".join(each) for each in product(rules.symbols, repeat=rules.pegs)]
    guesses: list[str] = []
    while secret not in guesses:
        guesses.append(guess := random.choice(codes))
        marks = count_pairs(secret, guess)
        codes = [code for code in codes if count_pairs(code, guess) == marks]
    return guesses


async def debrief(preset: str) -> float:
    """Times a round of 30 careful pupils. Careless games are quicker, as they are given up sooner."""
    random = Random(1)
    rules = Rules.of(preset)
    secret = random_code(rules, random)
    games = [".".join(careful_game(rules, secret, random)) for _ in range(30)]
    with started(GAME) as server:
        seconds, status = await timed_get(
            server, f"/coach/debrief?preset={preset}&secret={secret}&game={'&game='.join(games)}"
        )
    assert status == 200
    return seconds


async def answers() -> AsyncIterator[Row]:
    yield (
        "30 classic games, reviewed at once on a cold server",
        f"{await review_a_class():.2f} s",
        "under 2 s",
    )
    seconds, count = await slowest_hint()
    yield f"The slowest classic hint in a running coach, of {count}", f"{seconds * 1e3:.0f} ms", "under 50 ms"
    for preset, limit in ("classic", 2), ("super", 10):
        seconds = await debrief(preset)
        yield f"The debrief of 30 {preset} games, on a cold server", f"{seconds:.2f} s", f"under {limit} s"
    yield "A quick question beside a queue of the slowest", await beside_the_slowest(), "under 2 s"


async def coach() -> AsyncIterator[Row]:
    """Times marks beside a full queue.

    The worker inherits the server's core. No question is asked twice, so the cache is no help.
    """
    with started(GAME) as server:
        clients, breakers = await seat_pairs(server, 1000)
        questions = product(product("12345678", repeat=5), range(3))
        statuses = Counter[int]()

        async def keep_asking() -> None:
            for code, exact in questions:
                status, _ = await get(
                    server, path_for("review", [f"{''.join(code)}={exact},0"], "preset=super")
                )
                statuses[status] += 1
                if status == 429:
                    await asyncio.sleep(0.1)

        askers = [asyncio.create_task(keep_asking()) for _ in range(QUEUE + 10)]
        delays = await guess_steadily(breakers)
        for asker in askers:
            asker.cancel()
        hang_up(clients)
    served = f"{statuses[200]:,} reviews given and {statuses[429]:,} refused"
    yield "Marks in 1,000 games beside a full queue", f"{spread(delays)}; {served}", "p99 under 25 ms"
