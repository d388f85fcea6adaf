"""The store's file: opening it safely, and bringing it up to date. `steps/N.sql` makes format N."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from mastermind_shared.errors import MastermindError
from mastermind_shared.text import fold

FILE_NAME = "mastermind.sqlite3"
VERSION = 2
APPLICATION_ID = 0x4D4D4E44  # "MMND"
WAL_KEPT = 8 << 20  # bytes; a long read by another program makes it grow, and then it is cut back
CHECK_UP_TO = 16 << 20  # bytes; reading every page of a larger file would slow each start


class DamagedStore(MastermindError):
    pass


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """A new store takes every step. Each is one transaction, so a crash leaves a whole format."""
    db.create_function("fold", 1, fold)
    for version in range(version_of(db) + 1, VERSION + 1):
        step = Path(__file__).with_name("steps").joinpath(f"{version}.sql").read_text(encoding="utf-8")
        with db:
            db.executescript(f"BEGIN; {step} PRAGMA user_version = {version};")


def _keep_a_copy(db: sqlite3.Connection, copy: Path) -> None:
    copy.touch(mode=0o600)
    with closing(sqlite3.connect(copy)) as target:
        db.backup(target)


def without_host(uri: str) -> str:
    """SQLite refuses a URI with a host, so a network share's goes in the path."""
    return re.sub("^file://(?!/)", "file:////", uri)


def open_to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{without_host(path.resolve().as_uri())}?mode=ro", uri=True)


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
        raise DamagedStore(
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
        db.execute(f"PRAGMA journal_size_limit = {WAL_KEPT}")
        if exists and version_of(db) < VERSION:
            _keep_a_copy(db, path.with_suffix(f".format-{version_of(db)}.sqlite3"))
        migrate(db)
        db.execute("PRAGMA busy_timeout = 0")  # waiting for a lock would stall every game
    except sqlite3.Error as error:
        raise MastermindError(f"{path} cannot be written ({error})") from None
    return db
