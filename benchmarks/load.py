"""Loads a server, with a client too light to be what is measured."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar, cast

from .rig import Server

T = TypeVar("T")

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Client(asyncio.Protocol):
    """Speaks just enough of a WebSocket client: short unfragmented frames, masked with zeros."""

    def __init__(self) -> None:
        self.on_message: Callable[[bytes], None] = lambda message: None
        self.opened: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.lost = False
        self._buffer = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.write(HANDSHAKE)

    def connection_lost(self, error: Exception | None) -> None:
        self.lost = True

    def send(self, text: bytes, opcode: int = 1) -> None:
        assert len(text) < 126
        self.transport.write(b"%c%c\0\0\0\0%b" % (0x80 | opcode, 0x80 | len(text), text))

    def data_received(self, data: bytes) -> None:
        data = self._buffer + data
        if not self.opened.done() and b"\r\n\r\n" in data:
            data = data.partition(b"\r\n\r\n")[2]
            self.opened.set_result(None)
        while len(data) >= 2 and self.opened.done():
            start, size = (2, data[1]) if data[1] < 126 else (4, int.from_bytes(data[2:4]))
            if len(data) < start + size:
                break
            if data[0] == 0x81:
                self.on_message(data[start : start + size])
            elif data[0] == 0x89:
                self.send(data[start : start + size], opcode=10)
            data = data[start + size :]
        self._buffer = data


async def connect(server: Server, count: int) -> list[Client]:
    async def one() -> Client:
        _, client = await asyncio.get_running_loop().create_connection(Client, "127.0.0.1", server.port)
        await client.opened
        return client

    clients: list[Client] = []
    while len(clients) < count:
        clients += await asyncio.gather(*(one() for _ in range(min(100, count - len(clients)))))
    return clients


async def get(server: Server, path: str) -> tuple[int, bytes]:
    """Returns the status and the body of an HTTP request."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    try:
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    return int(head[9:12]), body


def game_id(state: bytes) -> bytes:
    return state.partition(b'"game":"')[2].partition(b'"')[0]


def guess(game: bytes, turn: int, code: bytes = b"1122") -> bytes:
    return b'{"type":"guess","game":"%b","turn":%d,"code":"%b"}' % (game, turn, code)


class Loop:
    """Drives clients that each send their next message the moment that the last is answered."""

    def __init__(self, clients: list[Client]) -> None:
        self.answers = self.games = 0
        self.running = True
        for client in clients:
            self.begin(client)

    def begin(self, client: Client) -> None:
        raise NotImplementedError


class Echoes(Loop):
    def begin(self, client: Client) -> None:
        def on_message(message: bytes) -> None:
            self.answers += 1
            if self.running:
                client.send(message)

        client.on_message = on_message
        client.send(guess(b"abcdefghijkl", 1))


class SoloGames(Loop):
    """Plays games of 10 guesses, one after another. Only guesses count as answers."""

    def __init__(self, clients: list[Client], turns: int = 10) -> None:
        self._turns = turns
        super().__init__(clients)

    def begin(self, client: Client) -> None:
        play = b'{"type":"play","role":"breaker","opponent":"computer","rules":{"turns":%d}}' % self._turns
        game = b""
        turn = 0

        def on_message(message: bytes) -> None:
            nonlocal game, turn
            if message.startswith(b'{"type":"marked"'):
                self.answers += 1
                if turn < self._turns and b'"exact":4' not in message:
                    turn += 1
                    client.send(guess(game, turn))
            elif message.startswith(b'{"type":"state"'):
                game = game_id(message)
                turn = 1
                client.send(guess(game, turn))
            elif message.startswith(b'{"type":"over"'):
                self.games += 1
                if self.running:
                    client.send(play)
            else:
                assert message.startswith(b'{"type":"seated"'), message

        client.on_message = on_message
        client.send(play)


async def cost(loads: list[tuple[Server, Loop]], seconds: float) -> tuple[list[float], float]:
    """Returns each server's CPU seconds per answer over one shared interval, and how busy their core was."""
    await asyncio.sleep(1)
    before = [(server.cpu(), load.answers) for server, load in loads]
    await asyncio.sleep(seconds)
    spent = [
        (server.cpu() - cpu, load.answers - answers)
        for (server, load), (cpu, answers) in zip(loads, before, strict=True)
    ]
    for _, load in loads:
        load.running = False
    return [cpu / answers for cpu, answers in spent], sum(cpu for cpu, _ in spent) / seconds


def hang_up(clients: list[Client]) -> None:
    for client in clients:
        client.transport.abort()


async def ask(client: Client, request: bytes, until: bytes) -> bytes:
    """Sends a request, if there is one, and returns the next message that contains `until`."""
    reply: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()

    def on_message(message: bytes) -> None:
        if until in message and not reply.done():
            reply.set_result(message)

    client.on_message = on_message
    if request:
        client.send(request)
    return await reply


async def seat_pairs(server: Server, count: int) -> tuple[list[Client], list[tuple[Client, bytes]]]:
    """Starts two-player games, sets their secrets, and returns every connection and each breaker's game."""

    async def set_a_code(client: Client) -> None:
        game = game_id(await ask(client, b'{"type":"play","role":"setter"}', b'"type":"state"'))
        await ask(client, b'{"type":"secret","game":"%b","code":"6543"}' % game, b'"guessing"')

    async def await_a_code(client: Client) -> tuple[Client, bytes]:
        return client, game_id(await ask(client, b'{"type":"play","role":"breaker"}', b'"guessing"'))

    clients = await connect(server, 2 * count)
    breakers = []
    for start in range(0, len(clients), 200):
        some = clients[start : start + 200]
        async with asyncio.timeout(30):
            _, seated = await asyncio.gather(
                asyncio.gather(*map(set_a_code, some[::2])), asyncio.gather(*map(await_a_code, some[1::2]))
            )
        breakers += seated
    return clients, breakers


async def guess_steadily(
    breakers: list[tuple[Client, bytes]], code: bytes = b"1122", *, turns: int = 6, every: float = 5
) -> list[float]:
    """Guesses in each game every so many seconds, evenly spread, and returns how long each mark took.

    A guess that is refused ends its game's turns, so errors show as missing marks.
    """
    delays: list[float] = []

    async def play(breaker: Client, game: bytes, due: float) -> None:
        for turn in range(1, turns + 1):
            await asyncio.sleep(due - time.perf_counter())
            sent = time.perf_counter()
            await ask(breaker, guess(game, turn, code), b'"marked"')
            delays.append(time.perf_counter() - sent)
            due += every

    start = time.perf_counter() + 1
    gap = every / len(breakers)
    games = [asyncio.create_task(play(*each, start + n * gap)) for n, each in enumerate(breakers)]
    _, stuck = await asyncio.wait(games, timeout=turns * every + 15)
    for task in stuck:
        task.cancel()
    return delays


@asynccontextmanager
async def meanwhile(action: Callable[[], Awaitable[T]], pause: float = 0) -> AsyncIterator[list[T]]:
    """Does something over and over while the block runs, and lends the list of its results."""
    results: list[T] = []
    running = True

    async def repeat() -> None:
        while running:
            results.append(await action())
            await asyncio.sleep(pause)

    task = asyncio.create_task(repeat())
    try:
        yield results
    finally:
        running = False
        await task
