"""Changes a name in the standings, from outside a server that may be running.

Such a server waits while another program writes, so each change is one brief transaction.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from mastermind_shared.errors import MastermindError
from mastermind_shared.text import fold

from .backup import require_store
from .merging import Moved, move_person, recount_weeks
from .schema import VERSION, connect, version_of

FIRST_FORMAT = 3  # of the store, that has challenges
PATIENCE = 30  # seconds to wait for a turn to write


def remove_name(store: Path, name: str, room: str) -> tuple[int, int]:
    """Takes a name out of a room's standings and listing. Returns how many attempts and challenges it had."""
    who = {"person": fold(name), "room": room}
    with _beside_the_server(store) as db:
        if version_of(db) < FIRST_FORMAT:
            return 0, 0
        query = "SELECT id FROM challenges WHERE room = :room AND listed_by = :person"
        listed = db.execute(query, who).fetchall()
        db.executemany("UPDATE challenges SET listed_by = NULL WHERE id = ?", listed)
        db.execute("DELETE FROM weeks WHERE room = :room AND person = :person", who)
        query = """
            DELETE FROM attempts
            WHERE person = :person AND (SELECT room FROM challenges WHERE id = challenge_id) = :room"""
        return db.execute(query, who).rowcount, len(listed)


def rename(store: Path, old: str, new: str, room: str) -> Moved:
    with _beside_the_server(store) as db:
        if version_of(db) < VERSION:
            raise MastermindError(f"{store} is in an older format; start the server once, which upgrades it")
        db.execute("BEGIN IMMEDIATE")  # Or a game could end between the reading and the writing.
        moved = move_person(db, room, fold(old), fold(new))
        if any(moved):
            query = """
                UPDATE attempts SET name = :name
                WHERE person = :person AND (SELECT room FROM challenges WHERE id = challenge_id) = :room"""
            db.execute(query, {"name": new, "person": fold(new), "room": room})
            recount_weeks(db, room, fold(new))
        return moved


@contextmanager
def _beside_the_server(store: Path) -> Iterator[sqlite3.Connection]:
    """Lends one transaction on the store, in whatever format it has."""
    require_store(store)
    try:
        with closing(connect(store, patience=PATIENCE)) as db, db:
            # SQLite up to 3.51.2 can corrupt a file whose log two connections fold in at once.
            db.execute("PRAGMA wal_autocheckpoint = 0")
            yield db
    except sqlite3.Error as error:
        raise MastermindError(f"{store} cannot be written ({error}). Nothing was changed") from None
