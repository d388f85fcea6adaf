"""The transport on real sockets, with its limits turned down so that they are reached quickly."""

import asyncio
import json
import socket
from contextlib import AsyncExitStack

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from mastermind_server.app import run_server
from mastermind_server.limits import Limits
from mastermind_server.net import websocket
from mastermind_server.settings import Settings
from tests.support.frames import HANDSHAKE, frame

LIST = '{"type":"list"}'
SOLO = '{"type":"play","role":"breaker","opponent":"computer"}'


def masked(text):
    return frame(1, text.encode())


class Rig:
    def __init__(self, stack, folder):
        self.stack, self.folder = stack, folder

    async def start(self, public_url=None, **limits):
        settings = Settings(self.folder / "s.sqlite3", limits=Limits(**limits), public_url=public_url)
        self.running = await self.stack.enter_async_context(run_server(settings))
        self.listener = self.running.listener
        self.port = int(self.running.local_url.split(":")[2].removesuffix("/ws"))

    async def client(self, **options):
        return await self.stack.enter_async_context(connect(self.running.local_url, proxy=None, **options))

    async def raw(self, data=b""):
        sock = socket.socket()
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        sock.connect(("127.0.0.1", self.port))
        reader, writer = await asyncio.open_connection(sock=sock, limit=1 << 20)
        self.stack.callback(writer.transport.abort)
        writer.write(data)
        if data == HANDSHAKE:
            await reader.readuntil(b"\r\n\r\n")
        return reader, writer


@pytest.fixture
async def rig(tmp_path):
    async with AsyncExitStack() as stack:
        yield Rig(stack, tmp_path)


async def ask(ws, message, replies=1):
    await ws.send(message)
    return [json.loads(await ws.recv()) for _ in range(replies)][-1]


async def close_code(ws):
    await ws.wait_closed()
    return ws.close_code


async def hung_up(reader):
    try:
        return await reader.read()
    except ConnectionResetError:
        return b""


async def test_fragments_pings_and_the_subprotocol(rig):
    await rig.start()
    ws = await rig.client(subprotocols=["other", "mastermind.v1"])
    assert ws.subprotocol == "mastermind.v1"
    await (await ws.ping())
    assert (await ask(ws, ['{"type"', ":", '"list"}']))["type"] == "lobby"
    assert (await ask(ws, LIST.encode()))["code"] == "bad_message"
    assert (await ask(ws, ""))["code"] == "bad_message"
    assert (await ask(ws, LIST))["type"] == "lobby"


@pytest.mark.parametrize("message", [LIST.ljust(4097), [LIST.ljust(4000), " " * 97]])
async def test_a_message_over_4_kib_closes_with_1009(rig, message):
    await rig.start()
    ws = await rig.client()
    assert (await ask(ws, LIST.ljust(4096)))["type"] == "lobby"
    with pytest.raises(ConnectionClosed):
        await ask(ws, message)
    assert await close_code(ws) == 1009


async def test_too_many_messages_are_refused_in_order_and_a_flood_is_throttled(rig):
    await rig.start(rate=3)
    reader, writer = await rig.raw(HANDSHAKE)
    writer.write(b"".join(masked(f'{{"type":"list","id":{n}}}') for n in range(1100)))
    replies = await reader.readuntil(b'"id":3}')
    assert replies.count(b"lobby") == 3 and replies.count(b"too_fast") == 1
    writer.write(masked(LIST))
    # Read at once, this would be refused too. It is read a second later, within a new allowance.
    assert b"too_fast" in await reader.readuntil(b"lobby")


@pytest.mark.parametrize(
    "message", [b'{"type":"list","room":"\xff"}', [b'{"type":"list","room":"\xc3', b'"}']]
)
async def test_text_that_is_not_utf_8_closes_with_1007(rig, message):
    await rig.start()
    ws = await rig.client()
    await ws.send([b'{"type":"list","room":"\xc3', b'\xa9"}'], text=True)
    assert json.loads(await ws.recv())["type"] == "lobby"
    await ws.send(message, text=True)
    assert await close_code(ws) == 1007


async def test_a_quiet_player_is_answered_in_the_middle_of_a_burst_that_loses_nothing(rig):
    await rig.start(rate=0)
    quiet = await rig.client()
    reader, writer = await rig.raw(HANDSHAKE)
    writer.write(masked(LIST) * 2000 + masked(SOLO))
    writer.write_eof()
    assert not (await ask(quiet, LIST)).get("games")
    assert (await reader.readuntil(b"seated")).count(b'"lobby"') == 2000


async def test_a_full_server_says_so_and_recovers(rig):
    await rig.start(connections=1)
    first, second = await rig.client(), await rig.client()
    assert json.loads(await second.recv())["code"] == "server_full"
    assert await close_code(second) == 1013
    await first.close()
    assert (await ask(await rig.client(), LIST))["type"] == "lobby"


@pytest.mark.parametrize(
    ("limits", "data"),
    [({"handshake": 0.05}, b"GET /ws"), ({"handshake": 999}, b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 9000)],
)
async def test_slow_or_huge_handshakes_are_dropped(rig, limits, data):
    await rig.start(**limits)
    assert await hung_up((await rig.raw(data))[0]) == b""


async def test_unfinished_handshakes_cannot_keep_players_out(rig, monkeypatch):
    monkeypatch.setattr(websocket, "SPARE_SOCKETS", 2)
    await rig.start(connections=1, handshake=999)
    (oldest, _), *_ = [await rig.raw() for _ in range(3)]
    assert (await ask(await rig.client(), LIST))["type"] == "lobby"
    assert await hung_up(oldest) == b""


async def test_an_idle_connection_is_closed_but_an_idle_player_is_not(rig):
    await rig.start(idle=1.2, ping=0.5)
    player = await rig.client()
    await ask(player, SOLO, replies=2)
    assert await close_code(await rig.client()) == 1008
    assert (await ask(player, LIST))["games"]


async def test_a_half_open_connection_is_pinged_and_then_dropped(rig):
    assert 3 * Limits().ping < 30
    await rig.start(ping=0.05)
    reader, _ = await rig.raw(HANDSHAKE)
    assert await hung_up(reader) == b"\x89\x00"
    assert not rig.listener.connections


async def test_a_peer_that_never_finishes_closing_is_dropped(rig):
    await rig.start(closing=0.05)
    reader, _ = await rig.raw(HANDSHAKE)
    await rig.listener.stop()
    assert (await hung_up(reader))[2:4] == (1001).to_bytes(2)


async def test_a_spectator_who_stops_reading_is_dropped_and_play_goes_on(rig):
    await rig.start(rate=0, backlog=10_000, ping=999)
    player = await rig.client()
    game = (await ask(player, SOLO, replies=2))["game"]
    players = set(rig.listener.connections)
    _, writer = await rig.raw(HANDSHAKE)
    writer.transport.pause_reading()
    (spectator,) = rig.listener.connections - players
    spectator._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    writer.write(masked(json.dumps({"type": "watch", "game": game})))
    for _ in range(500):
        assert (await ask(player, json.dumps({"type": "resign", "game": game})))["type"] == "over"
        game = (await ask(player, json.dumps({"type": "ready", "game": game})))["game"]
        if rig.listener.connections == players:
            return
    pytest.fail("the spectator is still connected")


async def test_only_this_servers_own_origin_is_let_in(rig):
    await rig.start(public_url="wss://games.example/ws")
    for origin in None, f"http://127.0.0.1:{rig.port}", "https://games.example":
        assert (await ask(await rig.client(origin=origin), LIST))["type"] == "lobby"
    for origin in "http://evil.example", "null", "http://127.0.0.1:1":
        with pytest.raises(InvalidStatus, match="403"):
            await rig.client(origin=origin)


@pytest.mark.parametrize(
    ("request_line", "status", "body"),
    [
        ("GET /healthz", 200, b"ok\n"),
        ("HEAD /", 200, b""),
        ("GET /?room=x", 200, b"<!doctype html>"),
        ("POST /", 405, b"Use GET"),
        *(
            (f"GET {path}", 404, b"Not found")
            for path in ("/../cli.py", "/%2e%2e/cli.py", "/cli.py", "//etc/passwd")
        ),
    ],
)
async def test_only_the_pages_own_files_can_be_fetched(rig, request_line, status, body):
    await rig.start()
    reader, _ = await rig.raw(f"{request_line} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
    head, _, rest = (await reader.read()).partition(b"\r\n\r\n")
    assert int(head.split()[1]) == status and rest.startswith(body) and bool(rest) == bool(body)
    assert head.count(b"Content-Type:") == 1 and b"default-src 'none'" in head
