"""Measures what stored challenges cost, and a daily code that a crowd is watching."""

import asyncio
import json
import secrets
import tempfile
from collections.abc import AsyncIterator
from contextlib import ExitStack
from itertools import count
from random import Random

from mastermind_shared import Row as GameRow
from mastermind_shared import Rules
from mastermind_solver.opponent import computer_guess

from .load import (
    Client,
    Loop,
    ask,
    connect,
    cost,
    game_id,
    guess,
    guess_steadily,
    hang_up,
)
from .rig import GAME, UNLIMITED, Row, Server, spread, started
from .server import start_up_times

_numbers = count()


def _opening() -> bytes:
    return b'{"type":"challenge","token":"%b","name":"A","code":"6543"}' % secrets.token_hex(16).encode()


def _attempt_at(standings: bytes) -> bytes:
    challenge = standings.partition(b'"challenge":"')[2].partition(b'"')[0]
    return b'{"type":"attempt","challenge":"%b","name":"%d"}' % (challenge, next(_numbers))


class Attempts(Loop):
    """Opens a challenge, makes one attempt of `turns` guesses at it, and begins again."""

    turns = 10

    def begin(self, client: Client) -> None:
        game = b""
        turn = 0

        def on_message(message: bytes) -> None:
            nonlocal game, turn
            if message.startswith(b'{"type":"standings"'):
                client.send(_attempt_at(message))
            elif message.startswith(b'{"type":"over"'):
                self.games += 1
                if self.running:
                    client.send(_opening())
            elif not message.startswith(b'{"type":"seated"'):
                marked = message.startswith(b'{"type":"marked"')
                assert marked or message.startswith(b'{"type":"state"'), message
                self.answers += marked
                game = game_id(message)
                turn = turn + 1 if marked else 1
                if turn <= self.turns:
                    client.send(guess(game, turn, b"6543" if turn == self.turns else b"1122"))

        client.on_message = on_message
        client.send(_opening())


class LuckyAttempts(Attempts):
    turns = 1


async def _store(home: str, challenges: int) -> None:
    with started(UNLIMITED, home) as server:
        load = LuckyAttempts(clients := await connect(server, 200))
        async with asyncio.timeout(240):
            while load.games < challenges:
                await asyncio.sleep(0.02)
        load.running = False
        hang_up(clients)


async def stored_challenges() -> AsyncIterator[Row]:
    with ExitStack() as stack:
        homes = [stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(2)]
        for home, challenges in zip(homes, (10_000, 100_000), strict=True):
            await _store(home, challenges)
        less, more = await start_up_times(homes)
        yield (
            "Start-up with 100,000, against 10,000",
            f"{more / less:.2f} ({more * 1e3:.0f} ms)",
            "at most 1.3",
        )
        servers = [stack.enter_context(started(UNLIMITED, home)) for home in homes]
        players = [await connect(server, 200) for server in servers]
        (less, more), _ = await cost([*zip(servers, map(Attempts, players), strict=True)], 3)
        yield "CPU per guess", f"{more / less:.2f} ({more * 1e6:.0f} µs)", "at most 1.3"
        less, more = (server.memory() / 2**20 for server in servers)
        yield "Memory", f"{more / less:.2f} ({more:.1f} MiB)", "at most 1.3"
        hang_up(players[0] + players[1])


async def _begin(client: Client, name: int) -> bytes:
    return game_id(
        await ask(client, b'{"type":"attempt","daily":true,"name":"%d"}' % name, b'"type":"state"')
    )


async def _break(client: Client, game: bytes) -> bytes:
    rules = Rules.of()
    rows: list[GameRow] = []
    while not rows or rows[-1].exact < rules.pegs:
        code = computer_guess("fair", rules, rows, Random(1))
        marks = json.loads(await ask(client, guess(game, len(rows) + 1, code.encode()), b'"marked"'))
        rows.append(GameRow(code, marks["exact"], marks["misplaced"]))
    return code.encode()


async def _fill_the_day(server: Server, names: range) -> tuple[bytes, bytes]:
    """Has each of these names finish today's code, and returns its secret and a code that is not."""
    clients = await connect(server, 100)
    secret = await _break(clients[0], await _begin(clients[0], names[0]))
    wrong = b"1111" if secret == b"1122" else b"1122"

    async def play(client: Client, own: range) -> None:
        for name in own:
            game = await _begin(client, name)
            turns = 3 + name % 4
            for turn in range(1, turns):
                await ask(client, guess(game, turn, wrong), b'"marked"')
            await ask(client, guess(game, turns, secret), b'"over"')

    await asyncio.gather(*(play(client, names[1 + n :: 100]) for n, client in enumerate(clients)))
    hang_up(clients)
    return secret, wrong


async def watched_daily() -> AsyncIterator[Row]:
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        with started(UNLIMITED, home) as server:
            secret, wrong = await _fill_the_day(server, range(8400))
        server = stack.enter_context(started(GAME, home))
        guessers, finishers, watchers = [await connect(server, size) for size in (1000, 600, 1000)]
        games = [(client, await _begin(client, 8400 + n)) for n, client in enumerate(guessers + finishers)]

        async def watch(client: Client, number: int) -> None:
            await asyncio.sleep(number * 0.003)
            while True:
                await ask(client, b'{"type":"results","daily":true,"name":"%d"}' % number, b'"standings"')
                await asyncio.sleep(3)

        async def finish() -> None:
            for client, game in games[1000:]:
                await asyncio.sleep(0.05)
                client.send(guess(game, 1, secret))

        crowd = [asyncio.create_task(job) for job in (finish(), *map(watch, watchers, range(1000)))]
        delays = await guess_steadily(games[:1000], wrong)
        for task in crowd:
            task.cancel()
        assert len(delays) == 6000
        hang_up(guessers + finishers + watchers)
    yield "Marks while 1,000 watch a daily code of 10,000", spread(delays), "p99 under 25 ms"
