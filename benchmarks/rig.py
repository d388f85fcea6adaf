"""Starts servers to measure, and loads them with a client too light to be what is measured."""

import asyncio
import atexit
import compileall
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

import psutil

Row = tuple[str, str, str]  # what was measured, the result and the target

T = TypeVar("T")

RELEASE = "74fa024"  # the commit that some rows are measured beside
BIN = Path(sys.executable).parent
CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, LOAD_CORE = CORES[0], CORES[-1]

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def environment(home: str) -> dict[str, str]:
    own = {key: value for key, value in os.environ.items() if not key.startswith("MASTERMIND_")}
    return own | {"MASTERMIND_HOME": home, "MASTERMIND_HOST": "127.0.0.1", "MASTERMIND_DISCOVERY": "off"}


@cache
def _released_source() -> str:
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    subprocess.run(
        ["git", "archive", "-o", folder / "all.zip", RELEASE], cwd=Path(__file__).parents[1], check=True
    )
    shutil.unpack_archive(folder / "all.zip", folder)
    compileall.compile_dir(folder, quiet=1)  # as an installed one is
    return os.pathsep.join(str(folder / part) for part in ("shared", "server", "client"))


async def both(measure: Callable[[bool], Awaitable[T]]) -> tuple[T, T]:
    """Returns a measure of today's server and of the release's, taken one after the other."""
    return await measure(False), await measure(True)


class Run(NamedTuple):
    seconds: float
    peak: int  # bytes resident; Linux counts it as at least the benchmark's own
    output: bytes


def timed(*command: str | Path) -> Run:
    begun = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, command
    return Run(time.perf_counter() - begun, usage.ru_maxrss * 1024, output)


def spread(delays: list[float]) -> str:
    return f"p99 {p99(delays) * 1e3:.1f} ms; worst {max(delays) * 1e3:.0f} ms"


def p99(delays: list[float]) -> float:
    return statistics.quantiles(delays, n=100)[98]


class Server:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdout
        ready = re.search(r":(\d+)/ws", process.stdout.readline())
        assert ready, "the server did not start"
        self.port, self.pid = int(ready[1]), process.pid

    def cpu(self) -> float:
        """Returns its seconds on a processor, to the nanosecond."""
        tasks = Path(f"/proc/{self.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    def memory(self) -> int:
        return int(psutil.Process(self.pid).memory_info().rss)


@contextmanager
def started(command: list[str | Path], home: str | None = None, released: bool = False) -> Iterator[Server]:
    """Runs a server on its own core. If `released`, it is the one of `RELEASE`."""
    with tempfile.TemporaryDirectory() as scratch, open(Path(scratch, "log"), "w") as log:
        env = environment(home or scratch) | ({"PYTHONPATH": _released_source()} if released else {})
        process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=log, text=True)
        try:
            os.sched_setaffinity(process.pid, {SERVER_CORE})
            yield Server(process)
        finally:
            process.terminate()
            process.communicate(timeout=30)


GAME: list[str | Path] = [BIN / "mastermind-server", "--port", "0"]
ECHO: list[str | Path] = [sys.executable, Path(__file__).with_name("echo.py")]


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
        game, turn = b"", 0

        def on_message(message: bytes) -> None:
            nonlocal game, turn
            if message.startswith(b'{"type":"marked"'):
                self.answers += 1
                if turn < self._turns and b'"exact":4' not in message:
                    turn += 1
                    client.send(guess(game, turn))
            elif message.startswith(b'{"type":"state"'):
                game, turn = game_id(message), 1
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
