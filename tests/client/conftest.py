import asyncio

import pytest

from mastermind_client.net.exchange import Exchange
from mastermind_server.app import run_server
from mastermind_server.settings import Settings
from mastermind_shared import Rules
from tests.client.boards import NAME
from tests.support.processes import free_port


@pytest.fixture(autouse=True)
def no_server_on_this_machine(home, monkeypatch):
    monkeypatch.setenv("MASTERMIND_PORT", str(free_port()))


@pytest.fixture
async def url(tmp_path):
    async with run_server(Settings(tmp_path / "server/store.sqlite3", daily=Rules.of())) as server:
        yield server.local_url


@pytest.fixture
def opponent(server, connect):
    def sit(role, **wish):
        socket = connect(server.url)
        socket.send("play", role=role, name=NAME, **wish).until("waiting")
        return socket

    return sit


@pytest.fixture
def script(monkeypatch):
    """The messages that each new link receives, through a real exchange."""
    scripts = []

    class Scripted:
        stopped = False

        def __init__(self, url, greeting, receive, patience):
            self.url = url
            self.receive = receive
            self.exchange = Exchange(url, greeting)
            self.send = self.exchange.send

        unanswered = property(lambda self: self.exchange.unanswered)

        def hear(self, message):
            self.exchange.receive(message)
            self.receive(message)

        def stop(self):
            self.stopped = True

        async def run(self):
            for message in scripts.pop(0):
                self.hear(message)
            await asyncio.Future()

    monkeypatch.setattr("mastermind_client.session.seat.Link", Scripted)
    return lambda *messages: scripts.append(messages)
