"""Challenges and the daily code through the real commands: piped, in line mode and on the full screen."""

import csv
import json
import re
import sqlite3
from collections import defaultdict
from contextlib import closing, suppress
from functools import partial
from itertools import count
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.processes import free_port, kill_under_load, run
from tests.support.terminal import CTRL_C, DOWN, ENTER, ESCAPE


@pytest.fixture
def client(server, monkeypatch, tmp_path):
    """Runs the client with a pipe, on the usual device or on one of another name."""
    monkeypatch.setenv("MASTERMIND_SERVER", server.url)

    def piped(*flags, lines="", device="home"):
        return run("mastermind-client", *flags, stdin=lines, env={"MASTERMIND_HOME": str(tmp_path / device)})

    return piped


@pytest.fixture
def link(client):
    opened = client("--challenge", "--name", "Ann", "--days", 2, lines="12\n1 2 3 4\n", device="ann").stdout
    assert "2 pegs given" in opened and "It closes in 2 days" in opened and "1234" not in opened
    return re.search(r"http://\S+", opened)[0]


@pytest.mark.slow
def test_a_link_is_tried_once_and_then_shows_the_result_and_no_code(client, link):
    away = client("--server", link, "--name", "Bob", lines="1122\n/hint\n").stdout
    assert "no hints in a challenge" in away
    back = client(*re.search("To come back, run: mastermind-client (.*)", away)[1].split(), lines="1234\n")
    assert f"Bob broke it in 2 guesses: 11 points\n●○··\n●●●●\n{link}" in back.stdout
    for again in client("--challenge", link), client("--server", link, device="ann"):
        assert again.returncode == 0 and "1st  Bob: 11 points" in again.stdout and "1234" not in again.stdout
    assert "challenge against Ann" in client("history").stdout and "classic" in client("stats").stdout
    assert "Cy broke it in 1 guess" in client("--server", link, "--name", "Cy", lines="1234\n").stdout
    taken = client("--server", link, "--name", "BOB", device="another")
    assert taken.returncode == 1 and "Bob broke it in 2" in taken.stdout and "--name" in taken.stderr


def test_a_drawn_challenge_is_played_by_its_opener(client):
    flags = "--challenge", "--role", "breaker", "--pegs", 2, "--symbols", "12", "--name", "Ann"
    assert "Ann broke it in" in client(*flags, lines="11\n12\n21\n22\n").stdout


@pytest.mark.slow
def test_a_rooms_daily_code_has_its_week_and_a_name_is_removed_beside_the_running_server(client, server):
    played = client("--daily", "Lunch", "--name", "Rude", lines="/resign\n").stdout
    assert "This week:" in played and "/?daily=Lunch" in played
    assert "Nobody has tried it yet" in client("--daily", "--screen").stdout
    assert "0 attempts" in run("mastermind-server", "remove", "rude").stdout
    assert (
        "1 attempt and 0 challenges" in run("mastermind-server", "remove", "rude", "--room", "LUNCH").stdout
    )
    again = client("--daily", "lunch", "--name", "Polite", lines="/resign\n").stdout
    assert "Rude" not in again and "Polite did not break it" in again
    rows = list(csv.DictReader(run("mastermind-server", "export").stdout.splitlines()))
    assert [(row["secret"], row["rows"], bool(row["date"])) for row in rows] == [("", "", True)] * 2
    for query in "daily", "daily=a+b", "challenge=abc":
        answer = build_opener(ProxyHandler({})).open(
            f"http://127.0.0.1:{server.port}/invitation.json?{query}"
        )
        assert json.load(answer)["url"].endswith(f"/?{query}")


@pytest.mark.parametrize(
    ("flags", "status", "says"),
    [
        ("--challenge --days 31", 2, "1 to 30 days"),
        ("--days 3", 2, "add --challenge"),
        ("--daily --pegs 5", 2, "--pegs does not go with --daily"),
        ("daily", 2, "did you mean --daily?"),
        ("--server http://127.0.0.1:1/?daily&date=2026-12-2", 2, "date is cut short"),
        ("--daily --challenge", 2, "--daily does not go with"),
        ("--challenge abc --role setter", 2, "set already"),
        ("--challenge abc", 1, "no such challenge"),
        ("--challenge --name Ann", 2, "no challenge was opened"),
    ],
)
@pytest.mark.slow
def test_what_cannot_work_says_why(client, flags, status, says):
    done = client(*flags.split())
    assert done.returncode == status and says in done.stderr


def test_a_server_with_no_daily_code_says_so(start_server):
    done = run("mastermind-client", "--daily", "--server", start_server("--daily", "off").url)
    assert done.returncode == 1 and "no daily code" in done.stderr
    assert "or off" in run("mastermind-server", "--daily", "hard").stderr


def test_line_mode_confirms_the_name_and_offers_another(client, link, terminal):
    screen = terminal("mastermind-client", "--plain", "--server", link, size=(60, 100))
    screen.expect("What name will the others know you by")
    screen.type("ann\r").expect(r"(?s)Ann set this code.*1\) Try it under another name.*Choose")
    screen.type("1\rBob\r").expect("Your guess")
    assert "See the secret" not in screen.text
    secret = screen.type("1234\r").expect(r"(\d)\) See the secret\nChoose")[1]
    screen.type(f"{secret}\r").expect(r"The secret is +1 +2 +3 +4")
    assert screen.type("q\r").finish() == 0


@pytest.mark.slow
def test_the_full_screen_from_a_link_to_a_challenge_of_ones_own(client, link, terminal):
    screen = terminal("mastermind-client", "--server", link)
    screen.expect("What name")
    screen.type("Bob\r").expect("Your move")
    screen.type("1122\r").expect("guess 2 of 12")
    assert screen.type(CTRL_C).finish() == 130
    screen = terminal("mastermind-client")
    screen.expect("(?s)Bob's try at a challenge.*unfinished; 1 player")
    screen.type(ENTER).expect("guess 2 of 12")
    screen.type("1234\r").expect("Press Enter for the standings")
    screen.type(ENTER).expect("Bob broke it in 2 guesses: 11 points, 1st of 1")
    assert "The secret is" not in screen.text
    client("--server", link, "--name", "Cy", lines="1234\n", device="cy")
    screen.expect("2nd of 2")
    screen.type("s").expect(r"The secret is +1 +2 +3 +4")
    screen.type("g").expect("Whose guesses")
    screen.type(DOWN + ENTER).expect("Review +Cy broke it")
    screen.type(ESCAPE + "f").expect("Who chooses the code")
    screen.type(ENTER).expect("How long")
    screen.type(DOWN + ENTER).expect("Your secret")
    screen.type("6655\r").expect("(?s)Bob's challenge.*It closes in 24 hours.*█▀▀▀▀▀█")
    screen.type(ESCAPE).expect("yours; 0 players")


@pytest.mark.slow
def test_with_no_server_the_terminal_offers_to_host(terminal, monkeypatch):
    monkeypatch.setenv("MASTERMIND_PORT", str(free_port()))
    screen = terminal("mastermind-client", "--solo", "--name", "Ann")
    screen.expect("Your move")
    screen.type("/resign\r").expect("Resign this game")
    screen.type(ENTER).expect("Challenge a friend")
    screen.type("f").expect("(?s)No server found.*Host on this machine")
    screen.type(DOWN + ENTER).expect("▶ Play as Ann")
    screen.type(ENTER).expect("Who chooses")
    screen.type(DOWN + ENTER).expect("How long")
    screen.type(ENTER).expect("(?s)Ann's challenge.*You are the host")
    screen.type(ENTER).expect("Your move")


@pytest.mark.slow
def test_kill_9_loses_no_challenge_attempt_guess_or_point(start_server, connect, home):
    server, names = start_server("--rate-limit", "0"), count()
    told, earned, opened = defaultdict(list), {}, {}

    def play(socket):
        """Opens a challenge, tries it, tries today's code, and begins again."""
        with suppress(ConnectionClosed):
            while True:
                token = f"{next(names):032x}"
                socket.send("challenge", token=token, name="Ann", code="1234")
                opened[token] = json.loads(socket.ws.recv())["challenge"]
                for target in {"challenge": opened[token]}, {"daily": True}:
                    socket.send("attempt", name=(name := str(next(names))), **target)
                    own, state = (json.loads(socket.ws.recv()) for _ in range(2))
                    told[own["token"]] = []
                    for turn, code in enumerate(["1111", "1234"], 1):
                        socket.send("guess", game=state["game"], turn=turn, code=code)
                        told[own["token"]].append((marked := json.loads(socket.ws.recv()))["code"])
                        if marked["exact"] == 4:
                            break
                    else:
                        socket.send("resign", game=state["game"])
                    earned[name] = state["challenge"], json.loads(socket.ws.recv())["points"]

    kill_under_load(
        server, [20, 40, 60], earned, lambda: [partial(play, connect(server.url)) for _ in range(6)]
    )

    socket = connect(server.url)
    for token, challenge in opened.items():
        assert socket.send("challenge", token=token, name="Ann").until("standings")["challenge"] == challenge
    for token, codes in told.items():
        rows = socket.send("resume", token=token).send("leave").until("state")["rows"]
        assert [row["code"] for row in rows][: len(codes)] == codes
    for name, (challenge, points) in earned.items():
        socket.send("results", challenge=challenge, name=name)
        seen = json.loads(socket.ws.recv())
        assert seen["you"]["points"] == points and (
            "week" not in seen or seen["week"]["you"]["points"] == points
        )
    with closing(sqlite3.connect(home / "server/mastermind.sqlite3")) as db:
        assert db.execute("SELECT (SELECT count(*) FROM matches) - count(*) FROM attempts").fetchone() == (0,)
