import shutil
import sqlite3
from contextlib import closing

import pytest

from mastermind_server.model.duel import Duel
from mastermind_server.model.match import Solo
from mastermind_server.storage import schema
from mastermind_server.storage.store import Store
from mastermind_shared import MastermindError
from mastermind_shared.text import room_key
from tests.support.processes import ROOT, run
from tests.support.world import World

FIXTURES = ROOT / "tests/fixtures"


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return schema.version_of(db), list(db.iterdump())


@pytest.fixture
def old(home):
    shutil.copytree(FIXTURES / "format-1", home)
    return home / "server" / schema.FILE_NAME


def test_an_older_store_is_copied_and_then_brought_up_to_date(old, home):
    before = dump(old)
    for path, kind in (old, Duel), (next(home.glob("solo/*")), Solo):
        with closing(schema.open_to_write(path)) as db:
            assert schema.version_of(db) == schema.VERSION and type(Store(db).load(1)) is kind
    copy = old.with_name("mastermind.format-1.sqlite3")
    assert dump(copy) == before and copy.stat().st_mode & 0o077 == 0


def test_a_step_that_fails_changes_nothing(old):
    with closing(sqlite3.connect(old)) as db:
        db.execute("CREATE TRIGGER full BEFORE UPDATE ON results BEGIN SELECT raise(FAIL, 'no room'); END")
    before = dump(old)
    with pytest.raises(MastermindError, match="no room"):
        schema.open_to_write(old)
    assert dump(old) == before


def test_a_damaged_match_does_not_stop_a_migration(old):
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("INSERT INTO matches VALUES (99, NULL, 0, '{')")
    with closing(schema.open_to_write(old)) as db:
        assert Store(db).load(1).game.secret == "6655"


def test_the_export_reads_an_older_store_and_leaves_it_as_it_is(old):
    before = dump(old)
    assert '"1122=1,1 1234=4,0"' in run("mastermind-server", "export").stdout
    assert dump(old) == before


@pytest.mark.parametrize("typed", ["Cafe\u0301", "Ann’s", "\u200b"])
def test_a_stored_room_still_matches_and_stays_private(old, typed):
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("UPDATE matches SET match = json_set(match, '$.room', ?)", [typed.casefold()])
    with closing(schema.open_to_write(old)) as db:
        assert Store(db).load(1).room == (room_key(typed) or typed)


def test_a_network_share_gets_a_uri_with_no_host():
    assert schema.without_host("file://nas/games/a%20b") == "file:////nas/games/a%20b"
    assert schema.without_host("file:///C:/games") == "file:///C:/games"


def test_the_log_of_writes_shrinks_after_another_programs_long_read(old):
    with closing(schema.open_to_write(old)) as db:
        wal = old.with_name(old.name + "-wal")
        with closing(schema.open_to_read(old)) as reader:
            rows = reader.execute("SELECT * FROM seats")
            with db:
                db.execute("INSERT INTO outbox VALUES (NULL, '', zeroblob(20 << 20))")
            rows.close()
        assert wal.stat().st_size > 20 << 20
        for _ in range(3):
            Store(db).try_a_write()
        assert wal.stat().st_size <= schema.WAL_KEPT


@pytest.mark.parametrize("fixture", ["format-1", "format-2", "client-74fa024", "page-74fa024"])
def test_a_released_store_keeps_every_game_and_takes_challenges(fixture, home):
    shutil.copytree(FIXTURES / fixture, home)
    path = home / "server" / schema.FILE_NAME
    before = run("mastermind-server", "export").stdout
    assert "0 attempts" in run("mastermind-server", "remove", "Ann").stdout and dump(path)[0] < schema.VERSION
    schema.open_to_write(path).close()
    assert dump(path)[0] == schema.VERSION and run("mastermind-server", "export").stdout == before
    world = World(path=path)
    assert world.client().ask("attempt", daily=True, name="Ann")["challenge"]
    world.disk.close()


def test_a_store_of_format_3_keeps_its_games_in_play_its_standings_and_its_listing(home):
    shutil.copytree(FIXTURES / "client-6719910", home)
    path = home / "server" / schema.FILE_NAME
    with closing(sqlite3.connect(path)) as db:
        guesses = db.execute("SELECT match_id, turn, code FROM guesses").fetchall()
        players = dict(db.execute("SELECT challenge_id, count(*) FROM attempts GROUP BY 1"))
        listed = {
            id for (id,) in db.execute("SELECT id FROM challenges WHERE listed_by NOT NULL AND room = ''")
        }
        (then,) = db.execute("SELECT max(updated) FROM matches").fetchone()
    exported = run("mastermind-server", "export").stdout
    schema.open_to_write(path).close()
    assert guesses and players and listed and run("mastermind-server", "export").stdout == exported
    world = World(path=path, now=then)
    for match_id, turn, code in guesses:
        assert world.store.load(match_id).game.rows[turn - 1].code == code
    for id, count in players.items():
        seen = world.client().ask("results", challenge=id)
        assert seen["open"] and len(seen["lines"]) == count
    assert {each["challenge"] for each in world.client().ask("list")["challenges"]} == listed
    world.disk.close()


def test_what_had_settled_in_format_3_is_settled_for_good(home):
    shutil.copytree(FIXTURES / "client-6719910", home)
    path = home / "server" / schema.FILE_NAME
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE matches SET updated = updated + 2 * 86400")
    with closing(schema.open_to_write(path)) as db:
        settled = db.execute("SELECT DISTINCT date NOT NULL, settled FROM challenges ORDER BY 1").fetchall()
    assert settled == [(False, False), (True, True)]


def test_someone_who_entered_a_released_race_late_is_owed_no_earlier_round(home):
    shutil.copytree(FIXTURES / "format-2", home)
    path = home / "server" / schema.FILE_NAME
    with closing(sqlite3.connect(path)) as db, db:
        late = '{"entrant_id": "late", "name": "Late", "playing": true, "can_host": true}'
        db.execute("INSERT INTO entrants SELECT 99, id, x'00', ? FROM races LIMIT 1", [late])
    with closing(schema.open_to_write(path)) as db:
        key, race = next((races := Store(db).races).races())
        entrant = dict(races.entrants(key))[99]
    assert race.round and not entrant.is_owed(race.round) and entrant.is_owed(race.round + 1)
