"""The store's file: its schema, and opening it safely."""

import sqlite3
from contextlib import closing
from pathlib import Path

from mastermind_shared.errors import MastermindError

FILE_NAME = "mastermind.sqlite3"
VERSION = 1
APPLICATION_ID = 0x4D4D4E44  # "MMND"
CHECK_UP_TO = 16 << 20  # bytes; reading every page of a larger file would slow each start

SCHEMA = f"""
BEGIN;
CREATE TABLE server (id TEXT NOT NULL);
INSERT INTO server VALUES (lower(hex(randomblob(6))));

-- `waits` is 'timer' while a clock or a grace period can end the match, 'player' while only
-- 30 days of neglect can, and NULL once it is over.
CREATE TABLE matches (id INTEGER PRIMARY KEY, waits TEXT, updated REAL NOT NULL, match TEXT NOT NULL);
CREATE INDEX unfinished ON matches (waits) WHERE waits IS NOT NULL;

-- The rows of games in play. When a game ends they move into its match.
CREATE TABLE guesses (
    match_id INTEGER, turn INTEGER, code TEXT NOT NULL, exact INTEGER NOT NULL, misplaced INTEGER NOT NULL,
    made REAL NOT NULL, PRIMARY KEY (match_id, turn)
) WITHOUT ROWID;

CREATE TABLE seats (token_hash BLOB PRIMARY KEY, match_id INTEGER NOT NULL, seat INTEGER NOT NULL)
    WITHOUT ROWID;
CREATE TABLE games (id TEXT PRIMARY KEY, match_id INTEGER NOT NULL, seq INTEGER NOT NULL DEFAULT 0)
    WITHOUT ROWID;

-- The match as it stood when each of its games ended.
CREATE TABLE results (
    id INTEGER PRIMARY KEY, match_id INTEGER NOT NULL, game_id TEXT NOT NULL, ended REAL NOT NULL,
    match TEXT NOT NULL, UNIQUE (match_id, game_id)
);

CREATE TABLE outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, game_id TEXT NOT NULL, payload BLOB NOT NULL);

PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""


def open_to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def holds_a_store(path: Path) -> bool:
    """False for a missing or blank file. Refuses, without writing to it, one that this version cannot use."""
    if not path.exists():
        return False
    try:
        with closing(open_to_read(path)) as db:
            owner, version, tables = db.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if (owner, version, tables) == (0, 0, 0):
                return False
            if version > VERSION:
                raise MastermindError(
                    f"{path} was written by a newer Mastermind (format {version}, and this one reads"
                    f" {VERSION}). It is untouched; upgrade to use it"
                )
            if owner != APPLICATION_ID:
                raise sqlite3.DatabaseError("it is not a Mastermind store")
            small = path.stat().st_size <= CHECK_UP_TO
            if small and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("its pages do not add up")
    except sqlite3.OperationalError as error:
        raise MastermindError(f"{path} cannot be read ({error}). It is untouched") from None
    except (sqlite3.DatabaseError, UnicodeError) as error:
        raise MastermindError(
            f"{path} is damaged ({error}). It is untouched; restore a backup, or move it away to start afresh"
        ) from None
    return True


def open_to_write(path: Path) -> sqlite3.Connection:
    exists = holds_a_store(path)
    if not exists:
        path.touch(mode=0o600)
    try:
        db = sqlite3.connect(path)
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("PRAGMA journal_mode = WAL")
        if not exists:
            db.executescript(SCHEMA)
        db.execute("PRAGMA busy_timeout = 0")  # waiting for a lock would stall every game
    except sqlite3.Error as error:
        raise MastermindError(f"{path} cannot be written ({error})") from None
    return db
