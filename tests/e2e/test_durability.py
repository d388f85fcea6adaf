"""Crashes, full disks and old files, with the real processes."""

import csv
import io
import json
import resource
import secrets
import shutil
import signal
import sqlite3
import time
from contextlib import closing, suppress
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.processes import ROOT, kill_under_load, run
from tests.support.sockets import pair

HUGE = "--pegs", "8", "--symbols", "1234567890"  # so that no guess wins by luck
FIXTURE = ROOT / "tests/fixtures/format-1"


@pytest.mark.slow
def test_kill_9_under_load_loses_no_acknowledged_guess(start_server, connect):
    server = start_server("--rate-limit", "0")
    acknowledged = {}

    def play(socket):
        with suppress(ConnectionClosed):
            for _ in range(200):
                socket.send(
                    "play", role="breaker", opponent="computer", rules={"pegs": 8, "symbols": "1234567890"}
                )
                rows = acknowledged[socket.until("seated")["token"]] = []
                game = socket.until("state")["game"]
                for turn in range(1, 13):
                    marked = socket.send("guess", game=game, turn=turn, code=f"{turn:08}").until("marked")
                    rows.append({key: marked[key] for key in ("code", "exact", "misplaced")})

    kill_under_load(
        server, [30, 60, 90], acknowledged, lambda: [partial(play, connect(server.url)) for _ in range(12)]
    )
    for token, rows in acknowledged.items():
        with closing(connect(server.url)) as socket:
            stored = socket.send("resume", token=token).until("state")["rows"]
        assert stored[: len(rows)] == rows and len(stored) <= len(rows) + 1


def test_kill_9_under_load_loses_nothing_from_either_game_head_to_head(start_server, connect):
    server = start_server("--rate-limit", "0")
    acknowledged = {}  # by each player's token

    def play(sockets):
        with suppress(ConnectionClosed):
            for _ in range(200):
                room, breaks = secrets.token_hex(8), {}
                for socket in sockets:
                    socket.send("play", role="both", room=room, rules={"pegs": 8, "symbols": "1234567890"})
                for socket in sockets:
                    rows = acknowledged[socket.until("seated")["token"]] = []
                    state = socket.until("state", role="setter")
                    breaks[socket] = state["twin"], rows
                    socket.send("secret", game=state["game"], code="99999999")
                for socket in sockets:
                    socket.until("state", phase="guessing")
                for turn in range(1, 13):
                    for socket, (game, _) in breaks.items():
                        socket.send("guess", game=game, turn=turn, code=f"{turn:08}")
                    for socket, (game, rows) in breaks.items():
                        rows.append(socket.until("marked", game=game)["code"])

    def players():
        return [partial(play, [connect(server.url), connect(server.url)]) for _ in range(4)]

    kill_under_load(server, [12, 24], acknowledged, players)
    for token, rows in acknowledged.items():
        with closing(connect(server.url)) as socket:
            state = socket.send("resume", token=token).until("state", role="breaker")
        stored = [row["code"] for row in state["rows"]]
        assert stored[: len(rows)] == rows and len(stored) <= len(rows) + 1


@pytest.mark.slow
def test_clients_ride_out_a_restart(server, spawn):
    setter = spawn("mastermind-client", "--role", "setter", "--server", server.url).type("1234")
    breaker = spawn("mastermind-client", "--role", "breaker", "--server", server.url).type("1111")
    breaker.expect("11 turns left")
    server.close()
    breaker.expect("Reconnecting")
    breaker.type("2222", "1234")
    server.start()
    for player in setter, breaker:
        assert player.finish() == 0
        assert [player.output.count(row) for row in (" 1. 1111", " 2. 2222", " 3. 1234")] == [1, 1, 1]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
@pytest.mark.slow
def test_play_goes_on_when_a_full_disk_recovers(server, spawn):
    player = spawn("mastermind-client", "--solo", "--server", server.url, *HUGE)
    player.expect("12 turns left")
    unlimited = resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    player.type("11111111").expect("cannot save right now")
    resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, unlimited)
    player.expect(" 1. 11111111(.|\n)*11 turns left")


def test_a_deleted_data_folder_is_noticed(server, connect, home):
    _, breaker, game = pair(connect, server.url)
    shutil.rmtree(home / "server")
    server.expect("the store failed .its files were deleted")
    assert breaker.send("guess", game=game, turn=1, code="1111").next()["code"] == "storage"
    assert server.finish(signal.SIGTERM) == 0 and "The store is gone" in server.output


@pytest.mark.slow
@pytest.mark.parametrize("role", ["breaker", "setter"])
def test_a_killed_solo_client_resumes_only_when_asked(spawn, role):
    solo = "mastermind-client", "--solo", "--role", role, *HUGE
    first = spawn(*solo)
    first.type("12345678").expect("11 turns left") if role == "breaker" else first.expect("Your secret")
    first.close()
    assert "Resuming" not in run(*solo, stdin="/resign\n").stdout
    assert "no saved game" in run(*solo, "--turns", "3", "--resume", stdin="/resign\n").stdout
    resumed = run(*solo, "--resume", stdin="87654321\n/resign\n").stdout
    assert "Resuming" in resumed and "The secret was" in resumed
    assert (" 1. 12345678" if role == "breaker" else "Computer (fair)") in resumed


@pytest.mark.slow
def test_a_match_that_ended_meanwhile_is_shown_and_a_forgotten_seat_dropped(start_server, connect, home):
    server = start_server("--grace", "0.2")
    setter = connect(server.url).send("play", role="breaker")
    flags = "mastermind-client", "--role", "setter", "--server", server.url, "--resume"
    run(*flags)
    assert setter.until("over")["outcome"] == "abandoned"
    setter.send("play", role="breaker").until("waiting")
    again = run(*flags).stdout
    assert "Your last match has ended. You abandoned the game." in again and "Your secret" in again
    server.close()
    shutil.rmtree(home / "server")
    server.start()
    connect(server.url).send("play", role="breaker").until("waiting")
    assert "no longer knows your saved seat" in run(*flags).stdout


def test_a_client_whose_seat_is_taken_does_not_fight_for_it(server, spawn, connect, home):
    player = spawn("mastermind-client", "--solo", "--server", server.url)
    player.expect("Your guess")
    (seat,) = home.glob("seats/*.json")
    connect(server.url).send("resume", token=json.loads(seat.read_text())["token"]).until("state")
    player.expect("taken over")
    assert player.finish() == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_server_stops_cleanly_and_has_kept_its_secrets(server, connect, home, number):
    setter, breaker, _ = pair(connect, server.url, "rrggyy", rules={"preset": "kata", "pegs": 6})
    assert server.finish(number) == 0
    assert list(breaker.ws) == [] and breaker.ws.close_code == 1001
    stored = b"".join(path.read_bytes() for path in home.glob("server/*"))
    assert "started" in server.output and "rrggyy" not in server.output
    assert setter.token not in server.output and setter.token.encode() not in stored and b"rrggyy" in stored
    assert all(path.stat().st_mode & 0o077 == 0 for path in [home / "server", *home.glob("server/*")])


def test_a_port_or_a_folder_in_use_gets_one_line(server):
    for flags, way_out in (("--port", server.port), "--port"), (("--port", 0), "--data"):
        done = run("mastermind-server", *flags)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1) and way_out in done.stderr


def test_a_low_open_file_limit_is_raised_or_reported(start_server):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (300, 1000))

    assert "room for 768 connections" in start_server(preexec_fn=limit).output


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


def overwritten(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:8192] + b"\x07" * 8192 + whole[16384:])


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (newer, "newer"),
        (overwritten, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (lambda path: path.write_text("shopping list" * 100), "damaged"),
    ],
)
def test_a_newer_or_damaged_store_is_refused_and_untouched(home, spoil, says):
    shutil.copytree(FIXTURE, home)
    store = home / "server/mastermind.sqlite3"
    spoil(store)
    before = store.read_bytes()
    done = run("mastermind-server", "--port", "0")
    assert done.returncode == 1 and says in done.stderr and store.read_bytes() == before


def test_export_beside_a_running_server_keeps_names_as_text(server, connect):
    pair(connect, server.url)
    names = ["=1+1", "@x", '+a,"b"', "-2", "Zoë"]
    for name in names:
        player = connect(server.url).send("play", role="breaker", opponent="computer", name=name)
        player.send("resign", game=player.until("state")["game"]).until("over")
    table = list(csv.DictReader(io.StringIO(run("mastermind-server", "export").stdout)))
    assert [row["breaker"] for row in table] == ["'=1+1", "'@x", '\'+a,"b"', "'-2", "Zoë"]
    lines = run("mastermind-server", "export", "--format", "jsonl").stdout.splitlines()
    assert [(game["breaker"], game["points"]) for game in map(json.loads, lines)] == [
        (name, 13) for name in names
    ]


def test_files_of_format_1_open(home, start_server, connect):
    """These files were written by a release. Never regenerate them: add a new folder for a new format."""
    shutil.copytree(FIXTURE, home)
    with closing(sqlite3.connect(next(home.glob("solo/*")))) as db, db:
        db.execute("UPDATE matches SET updated = ?", (time.time(),))  # or its 30 days would run out
    state = connect(start_server().url).send("resume", token="b" * 32).until("state")
    assert (state["role"], state["secret"], state["clock"]) == ("setter", "6655", 600)
    assert state["match"] == {"number": 2, "games": 2, "over": False, "by_points": True}
    assert state["players"]["breaker"] | {"grace_left": 0} == {
        "name": "Ann", "score": 2, "connected": False, "ready": False, "grace_left": 0
    }  # fmt: skip
    assert state["rows"] == [{"code": "5566", "exact": 0, "misplaced": 4}]
    assert '"1122=1,1 1234=4,0"' in run("mastermind-server", "export").stdout
    solo = run("mastermind-client", "--solo", "--resume").stdout
    assert "Resuming" in solo and " 1. 1122" in solo and " 2. 3344" in solo
    assert " 1. rryg" in run("mastermind-client", "review").stdout
