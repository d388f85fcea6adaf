"""Measures how long a quiet player waits while another process floods one connection."""

import asyncio
import socket
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from .load import (
    HANDSHAKE,
    Client,
    ask,
    connect,
    game_id,
    guess,
    hang_up,
)
from .rig import GAME, Row, p99, started

SECONDS = 5
GUESSES = 50  # a second
SOLO = b'{"type":"play","role":"breaker","opponent":"computer","rules":{"turns":50}}'


def frame(first_byte: int, payload: bytes = b"") -> bytes:
    return b"%c%c\0\0\0\0%b" % (first_byte, 0x80 | len(payload), payload)


# What is sent once, and what is then sent over and over.
FLOODS = {
    "pings": (b"", frame(0x89)),
    "pongs": (b"", frame(0x8A)),
    "empty fragments": (frame(0x01), frame(0x00)),
    "binary frames": (b"", frame(0x82)),
    "bad messages": (b"", frame(0x81, b"{")),
    "list, with 50 live games": (b"", frame(0x81, b'{"type":"list"}')),
    "play, then leave": (b"", frame(0x81, SOLO) + frame(0x81, b'{"type":"leave"}')),
    "junk after an error": (b"\0\0", b"\0"),
    "frames behind a handshake": (b"", frame(0x89)),
}


def pour(port: int, kind: str) -> None:
    """Reads whatever comes back, so as not to be dropped for that, and returns if dropped anyway."""

    def drain(sock: socket.socket) -> None:
        with suppress(OSError):
            while sock.recv(1 << 20):
                pass

    first, unit = FLOODS[kind]
    burst = unit * (250_000 // len(unit))
    end = time.monotonic() + 10 * SECONDS
    while time.monotonic() < end:
        with socket.create_connection(("127.0.0.1", port), SECONDS) as sock, suppress(OSError):
            if "handshake" in kind:
                sock.sendall(HANDSHAKE + unit * 2500)
                sock.recv(1000)
                continue
            sock.sendall(HANDSHAKE)
            sock.recv(1000)
            threading.Thread(target=drain, args=[sock], daemon=True).start()
            sock.sendall(first)
            while time.monotonic() < end:
                sock.sendall(burst)


async def delays(player: Client, seconds: int = SECONDS) -> list[float]:
    """Times each guess from when it was due, so that no stall is missed."""
    found: list[float] = []
    start = time.perf_counter()
    game = b""
    turn = 50  # the last, so a game is begun
    for number in range(seconds * GUESSES):
        if time.perf_counter() > start + 2 * seconds:  # it has fallen so far behind that the answer is clear
            break
        if turn == 50:
            player.send(b'{"type":"leave"}')
            game = game_id(await ask(player, SOLO, b'"type":"state"'))
            turn = 0
        due = start + number / GUESSES
        turn += 1
        await asyncio.sleep(due - time.perf_counter())
        if b'"exact":4' in await ask(player, guess(game, turn), b'"marked"'):
            turn = 50
        found.append(max(0, time.perf_counter() - due))
    return found


async def beside(kind: str, flags: list[str]) -> float:
    with started([*GAME, *flags]) as server:
        others = await connect(server, 50)
        for other in others:
            await ask(other, SOLO, b'"state"')
        (player,) = await connect(server, 1)
        command = sys.executable, "-m", __name__, str(server.port), kind
        flooder = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
        try:
            assert flooder.stdout and await flooder.stdout.readline()
            found = await delays(player)
            assert flooder.returncode is None
        finally:
            flooder.kill()
            await flooder.wait()
        hang_up([player, *others])
    return p99(found)


async def flood() -> AsyncIterator[Row]:
    for what, flags in [
        (f"Marks beside the worst of {len(FLOODS)} floods", []),
        ("The same with `--rate-limit 0`", ["--rate-limit", "0"]),
    ]:
        worst, kind = max([(await beside(kind, flags), kind) for kind in FLOODS])
        yield what, f"p99 {worst * 1e3:.0f} ms ({kind})", "p99 under 100 ms"


if __name__ == "__main__":
    print("pouring", flush=True)
    pour(int(sys.argv[1]), sys.argv[2])
