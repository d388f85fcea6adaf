"""The client's connection, against servers that misbehave on cue."""

import asyncio
import errno
import json
import socket
import ssl
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosedError, ConnectionClosedOK, InvalidMessage, InvalidStatus
from websockets.frames import Close
from websockets.http11 import Response

from mastermind_client import Bot
from mastermind_client.net import link
from mastermind_client.net.embedded import host_solo
from mastermind_client.net.exchange import MAX_REDIRECTS, Refused
from mastermind_client.net.link import Link, Unreachable
from mastermind_shared import MastermindError, Rules
from mastermind_shared.protocol import Play, Resume, Waiting
from tests.support.processes import free_port


@asynccontextmanager
async def fake(handler):
    async with serve(handler, "127.0.0.1", 0) as server:
        yield f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/ws"


@asynccontextmanager
async def meddling(tmp_path, meddle):
    """A real server behind a proxy. `meddle` can change a reply, or return None to cut the link instead."""

    async def proxy(client):
        async def upstream():
            async for frame in client:
                await server.send(frame)

        async with connect(running.local_url, proxy=None) as server:
            forwarding = asyncio.create_task(upstream())
            forwarding.add_done_callback(
                lambda task: (task.cancelled() or task.exception(), server.transport.close())
            )
            async for frame in server:
                if (reply := meddle(json.loads(frame))) is None:
                    break
                await client.send(json.dumps(reply))

    async with host_solo(tmp_path / "s.sqlite3") as running, fake(proxy) as url:
        yield url


class Counter(Bot):
    """Never wins within four turns of eight pegs, save once in millions."""

    def guess(self, rules, rows):
        return str(len(rows) + 1) * 8


RULES = Rules.of(pegs=8, symbols="1234567890", turns=4)


async def test_a_guess_whose_reply_is_lost_uses_one_turn(tmp_path):
    cut = []

    def lose_third_reply(reply):
        if reply.get("turn") == 3 and not cut:
            return cut.append(reply)
        return reply

    async with meddling(tmp_path, lose_third_reply) as url:
        (game,) = await Counter().play(url, opponent="computer", rules=RULES)
    assert cut and [row.code[0] for row in game.rows] == ["1", "2", "3", "4"] and game.outcome == "unbroken"


@pytest.mark.parametrize(
    ("kind", "lie", "verdict"),
    [
        ("marked", {"misplaced": 7}, "marks in row 1"),
        ("over", {"salt": "00" * 16}, "commitment"),
        ("over", {"secret": None}, "commitment"),
        ("over", {"rows": []}, "rows changed"),
        ("over", {"outcome": "broken"}, "outcome"),
    ],
)
async def test_a_lying_server_is_caught(tmp_path, kind, lie, verdict):
    async with meddling(tmp_path, lambda reply: reply | lie if reply["type"] == kind else reply) as url:
        with pytest.raises(MastermindError, match=verdict):
            await Counter().play(url, opponent="computer", rules=RULES)


async def test_two_bots_play_a_match(tmp_path):
    async with host_solo(tmp_path / "s.sqlite3") as running:
        one, two = await asyncio.gather(
            *(Counter().play(running.local_url, role="any", rules=RULES, games=2) for _ in "12")
        )
    assert one == two and [game.points for game in one] == [5, 5]


@pytest.mark.parametrize(
    ("target", "asked"), [("nowhere", [True, None]), ("itself", [True] * MAX_REDIRECTS + [None])]
)
async def test_redirects_are_bounded_and_a_dead_end_leads_back(target, asked):
    wishes = []

    async def redirector(ws):
        wishes.append(json.loads(await ws.recv()).get("redirect"))
        to = url if target == "itself" else f"ws://127.0.0.1:{free_port()}/ws"
        await ws.send(
            json.dumps({"type": "redirect", "url": to} if wishes[-1] else {"type": "waiting", "others": []})
        )
        await ws.wait_closed()

    async with fake(redirector) as url:
        seat = Link(url, Play("any", redirect=True), lambda event: isinstance(event, Waiting) and seat.stop())
        await seat.run()
    assert wishes == asked and seat.url == url


async def test_a_server_that_accepts_and_hangs_up_is_not_hammered():
    visits = []

    async def rude(ws):
        visits.append(ws)

    async with fake(rude) as url:
        with pytest.raises(Unreachable):
            await Link(url, Resume("0" * 32), lambda event: None, patience=0.5).run()
    assert 2 <= len(visits) <= 4


@pytest.mark.parametrize(
    ("cause", "reason"),
    [
        (ConnectionClosedOK(Close(1001, "stopping"), None), "it is stopping"),
        (ConnectionClosedError(None, None), "it closed the connection"),
        (InvalidStatus(Response(404, "Not Found", {})), "it answers with HTTP status 404"),
        (InvalidMessage("no valid HTTP response"), "it does not answer as a Mastermind server does"),
        (socket.gaierror(-2, "Name or service not known"), "no machine of that name is known"),
        (ssl.SSLError(1, "[SSL: WRONG_VERSION_NUMBER]"), "it does not offer a secure connection"),
        (OSError(f"Multiple exceptions: [Errno {errno.ECONNREFUSED}] Connect"), "nothing is listening there"),
        (OSError(errno.EHOSTUNREACH, "Connect call failed"), "no route to host"),
        (TimeoutError("timed out during opening handshake"), "no answer"),
    ],
)
def test_why_a_server_is_unreachable_is_said_in_plain_words(cause, reason):
    assert f"at localhost ({reason});" in str(Unreachable("ws://localhost:1296/ws", cause))


@pytest.mark.parametrize(("more", "times_asked"), [({"retry_after": 600}, 1), ({}, 2)])
async def test_a_question_that_is_too_fast_ends_in_the_servers_own_words(monkeypatch, more, times_asked):
    asked = []

    async def busy(ws):
        async for frame in ws:
            asked.append(frame)
            await ws.send(json.dumps({"type": "error", "code": "too_fast", "message": "too many"} | more))

    # The clock moves on by five seconds with each question, so the second is the last within eight.
    monkeypatch.setattr(link, "time", SimpleNamespace(monotonic=lambda: 5 * len(asked)))
    monkeypatch.setattr(link, "RETRY_AFTER", 0)
    async with fake(busy) as url:
        with pytest.raises(Refused, match="too many"):
            await link.ask_lobby(url)
    assert len(asked) == times_asked
