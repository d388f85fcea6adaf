"""The store's main file and its log: who can read them, and what happens when they are parted."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from mastermind_server.storage import schema
from mastermind_server.storage.backup import restore
from mastermind_server.storage.export import finished_games
from mastermind_server.storage.store import Store, WriteError
from tests.support.processes import ROOT
from tests.support.world import World


@pytest.fixture
def world(tmp_path):
    schema.open_to_write(tmp_path / schema.FILE_NAME).close()
    world = World(beating=True, path=tmp_path / schema.FILE_NAME)
    world.join("breaker", opponent="computer").move("resign")
    yield world
    world.disk.close()


def games_in(path):
    with finished_games(path, pytest.fail) as games:
        return len(list(games))


def test_the_main_file_is_whole_by_itself_within_a_minute(world, tmp_path):
    assert games_in(shutil.copyfile(world.path, tmp_path / "early")) == 0
    world.clock.advance(60)
    assert games_in(shutil.copyfile(world.path, tmp_path / "later")) == 1


def test_a_main_file_that_is_moved_from_under_the_server_is_made_whole_at_once(world, tmp_path):
    moved = world.path.rename(tmp_path / "moved")
    world.clock.advance(1)
    assert games_in(moved) == 1


@pytest.mark.parametrize("left", ["nothing", "an empty file"])
def test_a_log_that_has_lost_its_store_is_never_discarded(world, tmp_path, left):
    (killed := tmp_path / "killed").mkdir()
    store, moved = killed / schema.FILE_NAME, shutil.copyfile(world.path, tmp_path / "moved")
    log = shutil.copyfile(f"{world.path}-wal", killed / f"{schema.FILE_NAME}-wal")
    if left == "an empty file":
        store.touch()
    for step in lambda: schema.open_to_write(store), lambda: restore(moved, store):
        with pytest.raises(schema.DamagedStore, match=r"latest moves.*under the same name with -wal added"):
            step()
    log.rename(f"{moved}-wal")
    restore(moved, store)
    assert games_in(store) == 1


def test_a_store_that_others_could_read_is_closed_to_them(home, start_server):
    shutil.copytree(ROOT / "tests/fixtures/format-2", home)
    folder = home / "server"
    (folder / "notes.txt").touch()
    for file in folder.iterdir():
        file.chmod(0o644)
    start_server()
    assert {file.name for file in folder.iterdir() if file.stat().st_mode & 0o077} == {"notes.txt"}


def test_play_waits_for_a_brief_write_by_another_program_but_not_for_a_long_one(tmp_path):
    def patience():
        return db.execute("PRAGMA busy_timeout").fetchone()[0]

    with (
        closing(schema.open_to_write(tmp_path / "store")) as db,
        closing(sqlite3.connect(tmp_path / "store", check_same_thread=False)) as other,
    ):
        store = Store(db)
        other.execute("BEGIN IMMEDIATE")
        assert patience() > 0
        with pytest.raises(WriteError):
            store.try_a_write()
        assert patience() == 0
        other.commit()
        store.try_a_write()
        assert patience() > 0
