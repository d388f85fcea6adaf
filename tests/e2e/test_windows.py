"""The wheel on Windows' Python. Wine runs it, and Wine is not Windows."""

import json
import os
import socket
import struct
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psutil
import pytest
from openpyxl import load_workbook

from tests.support.broker import Broker, Subscriber
from tests.support.frames import HANDSHAKE
from tests.support.processes import PATIENCE, eventually, free_port, run
from tests.support.sockets import pair

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600), pytest.mark.xdist_group("wine")]
HUGE = "--pegs", "8", "--symbols", "1234567890"  # so that no guess wins by luck


@pytest.fixture(autouse=True)
def windows_environment(wine, home, monkeypatch):
    for name, value in {
        **wine.env,
        "MASTERMIND_HOME": f"Z:{home}",
        "MASTERMIND_PORT": str(free_port()),
    }.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def url():
    return f"ws://127.0.0.1:{os.environ['MASTERMIND_PORT']}/ws"


@pytest.fixture
def client(wine):
    return wine.command("mastermind_client")


@pytest.fixture
def host(wine, spawn):
    def start(*flags):
        server = spawn(*wine.command("mastermind_server"), *flags)
        server.expect("Ctrl-C stops")
        return server

    return start


@pytest.fixture
def broker(tmp_path):
    with closing(Broker(tmp_path)) as broker:
        yield broker


def knock():
    return socket.create_connection(("127.0.0.1", int(os.environ["MASTERMIND_PORT"])), PATIENCE)


def reset_while_being_accepted():
    for _ in range(300):
        with knock() as sock:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def test_solo_with_a_hint(client, spawn):
    """The input stays open, since on Windows a pending read of it can keep NumPy from loading."""
    player = spawn(*client, "--solo", "--pegs", "2", "--symbols", "12")
    player.type("/hint").expect("Try ")
    player.type("11", "12", "21", "22").expect("Congratulations")
    assert player.finish() == 0


def test_a_killed_solo_game_resumes(client, spawn):
    first = spawn(*client, "--solo", *HUGE).type("12345678")
    first.expect("11 turns left")
    first.close()
    assert " 1. 12345678" in run(*client, "--solo", "--resume", *HUGE, stdin="/resign\n").stdout


def test_two_players_ride_out_a_kill_and_the_game_is_backed_up_and_exported(
    wine, host, client, spawn, url, tmp_path
):
    server = host()
    setter = spawn(*client, "--role", "setter", "--server", url).type("1234")
    breaker = spawn(*client, "--role", "breaker", "--server", url, "--name", "Zoe").type("1111")
    breaker.expect("11 turns left")
    server.close()
    breaker.expect("Reconnecting")
    breaker.type("1234")
    host()
    for player in setter, breaker:
        assert player.finish() == 0 and " 1. 1111" in player.output and " 2. 1234" in player.output
    (tmp_path / "copy").mkdir()
    for words in "backup copy/mastermind.sqlite3", "export --data copy --output games.xlsx":
        done = run(*wine.command("mastermind_server"), *words.split(), cwd=tmp_path)
        assert done.returncode == 0, done.stderr
    _, game = load_workbook(tmp_path / "games.xlsx").active.values
    assert "1111=1,0 1234=4,0" in game


def test_the_server_survives_resets_and_more_sockets_than_select_takes(host, connect, url):
    server = host()
    assert "room for 280 connections" in server.output
    _, breaker, game = pair(connect, url)
    reset_while_being_accepted()
    with ExitStack() as stack:
        for _ in range(300):
            stack.enter_context(sock := knock()).sendall(HANDSHAKE)
            assert sock.recv(12) == b"HTTP/1.1 101"
        for _ in range(400):
            stack.enter_context(knock())
        assert connect(url).next()["code"] == "server_full"
        breaker.send("guess", game=game, turn=1, code="1234").until("over")
    assert "Traceback" not in server.output


def test_the_coach_answers_and_ends_with_a_killed_server(wine, host):
    def workers():
        lines = (" ".join(each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"]))
        return [
            line for line in lines if "coach.worker" in line and str(wine.python) in line.replace("\\", "/")
        ]

    server = host()
    with closing(HTTPConnection("127.0.0.1", int(os.environ["MASTERMIND_PORT"]), PATIENCE)) as http:
        http.request("GET", "/coach/hint?row=1123=0,4")
        assert len(json.load(http.getresponse())["code"]) == 4
    assert len(workers()) == 1
    server.close()
    eventually(lambda: not workers())


def test_the_server_publishes_to_mqtt(host, broker, connect, url):
    with closing(Subscriber(broker)) as feed:
        host("--mqtt", broker.url)
        _, breaker, game = pair(connect, url)
        breaker.send("guess", game=game, turn=1, code="1234")
        assert feed.await_message("games", lambda event: event["type"] == "over")["secret"] == "1234"


@pytest.mark.parametrize("mqtt", [False, True])
def test_the_server_inside_the_client_survives_resets(client, spawn, broker, connect, url, mqtt):
    with closing(Subscriber(broker)) as feed:
        env = {"MASTERMIND_MQTT": broker.url} if mqtt else {}
        setter = spawn(*client, "--serve", "--role", "setter", env=env).type("1234")
        setter.expect("Waiting for")
        reset_while_being_accepted()
        breaker = connect(url).send("play", role="breaker")
        breaker.send("guess", game=breaker.until("state", phase="guessing")["game"], turn=1, code="1234")
        breaker.until("over")
        if mqtt:
            feed.await_message("games", lambda event: event["type"] == "over")
    assert "Error" not in setter.output
