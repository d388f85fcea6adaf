"""Upgrading a store, failing to, and going back: through kills and on a disk that is really full."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from http.client import HTTPConnection

import pytest

from mastermind_server.storage import progress, schema
from mastermind_server.storage.export import finished_games
from mastermind_shared import MastermindError
from tests.e2e.test_store_commands import multiply_results, old_store, resign  # noqa: F401 - a fixture
from tests.server.storage.test_migrations import dump
from tests.support.processes import eventually, free_port, run, unavailable


@pytest.fixture
def store(old_store):  # noqa: F811
    multiply_results(old_store, 20_000)
    return old_store


@pytest.fixture
def small_disk(tmp_path, cleanup):
    def mount(size):
        (folder := tmp_path / "disk").mkdir()
        if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", folder]).returncode:
            unavailable("mounting a small disk needs root")
        cleanup.callback(subprocess.run, ["umount", "--lazy", folder])
        return folder

    return mount


def games_in(path):
    with finished_games(path, pytest.fail) as games:
        return sum(1 for _ in games)


def files_in(folder):
    return {file.name for file in folder.iterdir()} - {"mastermind.lock"}


def test_going_back_after_an_upgrade_and_a_kill(old_store, start_server, connect):  # noqa: F811
    before, server = dump(old_store), start_server()
    resign(connect(server.url))
    kept = old_store.with_name("mastermind.format-1.sqlite3")
    refused = run("mastermind-server", "restore", kept)
    assert refused.returncode == 1 and "stop it first" in refused.stderr
    server.close()
    done = run("mastermind-server", "restore", kept)
    assert done.returncode == 0 and dump(old_store) == dump(kept) == before
    (aside,) = old_store.parent.glob("*.replaced-*/mastermind.sqlite3")
    assert str(aside) in done.stdout and games_in(aside) == 2 and old_store.stat().st_mode & 0o077 == 0
    assert run("mastermind-server", "restore", aside).returncode == 0 and games_in(old_store) == 2


@pytest.mark.slow
def test_only_a_whole_store_is_restored_and_it_can_replace_a_damaged_one(store, tmp_path):
    whole = store.read_bytes()
    with closing(sqlite3.connect(tmp_path / "other")) as db:
        db.execute("CREATE TABLE shopping (item)")
    (tmp_path / "text").write_text("shopping list")
    (tmp_path / "cut").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "whole").write_bytes(whole)
    for name, says in (
        ("other", "not a"),
        ("text", "not a"),
        ("cut", "damaged"),
        ("none", "no "),
        (store, "already"),
    ):
        done = run("mastermind-server", "restore", tmp_path / name)
        assert done.returncode == 1 and says in done.stderr
    assert store.read_bytes() == whole and not list(store.parent.glob("*.replaced-*"))
    store.write_text("shopping list")
    assert (
        run("mastermind-server", "restore", tmp_path / "whole").returncode == 0 and games_in(store) == 20_001
    )
    assert next(store.parent.glob("*.replaced-*/*.sqlite3")).read_text() == "shopping list"


@pytest.mark.slow
@pytest.mark.parametrize("moment", ["mastermind.unfinished", "mastermind.format-1.sqlite3"])
def test_a_kill_during_an_upgrade_costs_nothing(store, spawn, start_server, moment):
    multiply = "INSERT INTO results SELECT NULL, match_id, game_id || ?, ended, match FROM results"
    with closing(sqlite3.connect(store)) as db, db:
        db.executemany(multiply, "abc")
    server = spawn("mastermind-server", "--port", free_port())
    eventually(store.with_name(moment).exists)
    server.close()
    assert "ready" not in server.output
    start_server().close()
    assert games_in(store) == games_in(store.with_name("mastermind.format-1.sqlite3")) == 160_008
    assert not store.with_name("mastermind.unfinished").exists()


@pytest.mark.slow
def test_a_kill_during_a_restore_costs_nothing(store, spawn, tmp_path):
    shutil.copy(store, tmp_path / "backup")
    before, restoring = dump(store), spawn("mastermind-server", "restore", tmp_path / "backup")
    eventually(
        lambda: store.with_name("mastermind.unfinished").exists() or restoring.popen.poll() is not None
    )
    restoring.close()
    assert dump(store) == before and run("mastermind-server", "restore", tmp_path / "backup").returncode == 0
    assert not store.with_name("mastermind.unfinished").exists()


def test_with_too_little_room_an_upgrade_and_a_restore_leave_nothing_behind(store, small_disk):
    folder, before = small_disk(store.stat().st_size * 3 // 2), dump(store)
    shutil.copy(store, folder)
    done = run("mastermind-server", "--data", folder, "--port", free_port())
    assert done.returncode == 1 and "MB of free space" in done.stderr
    done = run("mastermind-server", "restore", store, "--data", folder)
    assert done.returncode == 1 and "nothing was restored" in done.stderr
    assert files_in(folder) == {store.name} and dump(folder / store.name) == before


@pytest.mark.parametrize("room", [1.5, 2.5], ids=["in the copy", "in the migration"])
@pytest.mark.slow
def test_a_disk_that_fills_during_an_upgrade_is_left_as_it_was(store, small_disk, monkeypatch, room):
    folder, before = small_disk(int(store.stat().st_size * room)), dump(store)
    shutil.copy(store, folder)
    monkeypatch.setattr(shutil, "disk_usage", lambda _, real=shutil.disk_usage: real(store))
    with pytest.raises(MastermindError, match="full"):
        schema.open_to_write(folder / store.name)
    assert files_in(folder) == {store.name} and dump(folder / store.name) == before


@pytest.mark.slow
def test_a_large_store_that_is_malformed_is_not_healthy(store, start_server, connect):
    with closing(sqlite3.connect(store)) as db, db:
        db.execute("INSERT INTO outbox VALUES (NULL, '', zeroblob(?))", [schema.CHECK_UP_TO])
    resign(connect((server := start_server()).url))
    server.close()
    with store.open("r+b") as file:
        file.seek(2 << 20)
        file.write(os.urandom(1 << 16))
    server.start()
    eventually(lambda: "the store is damaged" in server.output)
    with closing(HTTPConnection("127.0.0.1", server.port)) as asker:
        asker.request("GET", "/healthz")
        assert asker.getresponse().status == 503


@pytest.mark.slow
def test_a_long_upgrade_or_export_shows_its_progress(store, monkeypatch, capsys):
    monkeypatch.setattr(progress, "EVERY", 0)
    schema.open_to_write(store).close()
    assert "Upgrading the store: " in capsys.readouterr().err
    games_in(store)
    assert "Exporting: 10,000 of 20,001 games" in capsys.readouterr().err


def test_a_sqlite_that_is_too_old_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 25, 3))
    with pytest.raises(MastermindError, match=r"needs 3\.26 or later"):
        schema.open_to_write(tmp_path / "store")
