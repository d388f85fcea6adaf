"""Nothing is told before it is on the disk, by the system calls of the real commands."""

import re
import shutil
from contextlib import closing

import pytest

from mastermind_server.storage import schema
from tests.support.broker import Broker, Subscriber
from tests.support.processes import ROOT, eventually
from tests.support.racing import HUGE
from tests.support.sockets import pair
from tests.support.tracing import FLUSHES, calls_of, tracing

SENDS = "write", "writev", "sendto", "sendmsg"


def sends_of(calls, words):
    """Returns the sockets that each word went to. Fails if one left before a flush had covered it."""
    written, flushed, sockets = set(), set(), {word: set() for word in words}
    for call in calls:
        if call.target.endswith("-wal") and call.name in FLUSHES:
            flushed |= written
        for word in (word for word in words if word in call.text):
            if call.target.endswith("-wal"):
                written.add(word)
            elif call.target.startswith(("socket", "TCP")):
                assert word in flushed, f"{word} left early: {call.text[:200]}"
                sockets[word].add(call.target)
    return sockets


def test_no_frame_leaves_before_its_flush(start_server, connect, tmp_path, cleanup):
    broker = cleanup.enter_context(closing(Broker(tmp_path)))
    feed = cleanup.enter_context(closing(Subscriber(broker)))
    server = start_server("--mqtt", broker.url)
    server.expect("connected to the MQTT")
    with tracing(server, tmp_path / "log", [*SENDS, "pwrite64", *FLUSHES]) as calls:
        setter, breaker, game = pair(connect, server.url, "70000001", rules=HUGE)
        spectator = connect(server.url).send("watch", game=game)
        spectator.until("state")
        breaker.send("guess", game=game, turn=1, code="70000002")
        for listener in setter, breaker, spectator:
            listener.until("marked")
        eventually(lambda: "70000002" in feed.output)

        player, token = connect(server.url), "a" * 32
        opened = setter.send("challenge", token=token, name="Ann", code="70000003", rules=HUGE)
        challenge = opened.until("standings")["challenge"]
        game = player.send("attempt", challenge=challenge, name="Cy").until("state")["game"]
        player.send("guess", game=game, turn=1, code="70000004").until("marked")
        setter.send("results", challenge=challenge, token=token).until("standings")

        racer = connect(server.url)
        race = racer.send("enter", name="A new racer").until("race")["race"]
        heat = racer.send("start", race=race, round=1).until("state")["game"]
    listeners = {"70000001": 1, "70000002": 4, "70000003": 1, "70000004": 2, "A new racer": 1, heat: 1}
    assert {word: len(sockets) for word, sockets in sends_of(calls, listeners).items()} == listeners


def test_a_flush_that_fails_is_not_acknowledged_and_play_goes_on_afterwards(server, connect, tmp_path):
    setter, breaker, game = pair(connect, server.url)
    with tracing(server, tmp_path / "log", FLUSHES, "-e", f"inject={','.join(FLUSHES)}:error=EIO"):
        assert breaker.send("guess", game=game, turn=1, code="1111").next()["code"] == "storage"
    assert breaker.send("guess", game=game, turn=1, code="2222").next()["type"] == "marked"
    assert setter.next()["code"] == "2222"
    server.close()
    server.start()
    state = connect(server.url).send("resume", token=breaker.token).until("state")
    assert [row["code"] for row in state["rows"]] == ["2222"]


@pytest.mark.parametrize("command", ["backup", "export --output", "restore"])
def test_a_file_is_flushed_before_it_gets_its_name_and_its_folder_afterwards(command, home, tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/format-2", home)
    written = given = tmp_path / "file"
    if command == "restore":
        written = home / "server" / schema.FILE_NAME
        shutil.copy(written, given)
    renames = "rename", "renameat", "renameat2"
    calls = calls_of(tmp_path / "log", [*FLUSHES, *renames], "mastermind-server", *command.split(), given)
    (at,) = [n for n, call in enumerate(calls) if call.name in renames and f'"{written}"' in call.text]
    draft = re.search('"(.*?)"', calls[at].text)[1]
    assert (calls[at - 1].target, calls[at + 1].target) == (draft, str(written.parent))
    assert written.stat().st_mode & 0o077 == 0


def test_a_flush_goes_past_the_drives_cache_on_macos(tmp_path):
    with closing(schema.open_to_write(tmp_path / "store")) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
