"""Opens the store's file safely, and brings it up to date. `steps/N.sql` makes format N."""

import math
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from mastermind_shared.errors import MastermindError
from mastermind_shared.files import flush_folder, make_folder, make_private, put_in_place
from mastermind_shared.text import fold

from .merging import join_dotted_and_dotless_i
from .progress import Progress

FILE_NAME = "mastermind.sqlite3"
VERSION = 4
OLDEST_SQLITE = 3, 26
APPLICATION_ID = 0x4D4D4E44  # "MMND"
WAL_KEPT = 8 << 20  # bytes; a long read by another program makes it grow, and then it is cut back
CHECK_UP_TO = 16 << 20  # bytes; reading every page of a larger file would slow the start
_STEPS = Path(__file__).with_name("steps")


class DamagedStore(MastermindError):
    pass


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Takes the steps that a store lacks, all in one transaction, so that a crash leaves the old format."""
    old_version = version_of(db)
    steps = [_STEPS / f"{version}.sql" for version in range(old_version + 1, VERSION + 1)]
    if not steps:
        return
    script = "".join(step.read_text(encoding="utf-8") for step in steps)
    db.create_function("fold", 1, fold)
    db.set_progress_handler(Progress("Upgrading the store").tick, 100_000)
    try:
        with db:
            db.executescript(f"BEGIN; {script} PRAGMA user_version = {VERSION};")
            if 0 < old_version < 4:
                join_dotted_and_dotless_i(db)
    finally:
        db.set_progress_handler(None, 0)


def write_copy(db: sqlite3.Connection, path: Path) -> None:
    """Writes one snapshot, however much is written meanwhile, to one private file."""
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")  # an unfinished copy is thrown away anyway
        db.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def unfinished_copy(store: Path) -> Iterator[Path]:
    """Lends a name beside the store, and clears what a crash or a failure leaves under it."""

    def clear() -> None:
        for leftover in store.parent.glob(f"{store.stem}.unfinished*"):
            leftover.unlink()

    clear()
    try:
        yield store.with_suffix(".unfinished")
    finally:
        clear()


def _upgrade(db: sqlite3.Connection, path: Path) -> None:
    """Keeps a copy in the old format, and then migrates. A failure leaves the folder as it was."""
    kept = path.with_suffix(f".format-{version_of(db)}.sqlite3")
    with unfinished_copy(path) as copy:
        fold_log(db)
        # The copy takes the store's size, and the log of the changes can take as much again.
        needed = int(2.2 * path.stat().st_size)
        free = shutil.disk_usage(path.parent).free
        if free < needed:
            raise MastermindError(
                f"upgrading {path} needs {math.ceil(needed / 1e6):,} MB of free space, and there is"
                f" {free // 10**6:,} MB. It is untouched; make room, or go on with the older server"
            )
        write_copy(db, copy)
        was_kept = kept.exists()
        put_in_place(copy, kept)
    try:
        migrate(db)
    except sqlite3.Error:
        if not was_kept:
            kept.unlink()
        raise


def fold_log(db: sqlite3.Connection) -> bool:
    """Moves the latest commits from the log into the main file, and says whether that could be done now."""
    try:
        blocked, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.Error:  # They are safe in the log meanwhile.
        return False
    return not blocked


def check_for_a_stray_log(store: Path) -> None:
    """Raises if the store has gone and left its latest moves behind, which SQLite would delete."""
    log = Path(f"{store}-wal")
    if _size(log) and not _size(store):
        raise DamagedStore(
            f"{log} holds the latest moves of a store that is no longer beside it. It is untouched."
            f" Put {store.name} back, or move this file to join it, under the same name with -wal added."
            " Delete it only if that store is gone for good"
        )


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def without_host(uri: str) -> str:
    """Moves a network share's host into the path, as SQLite refuses a URI that has one."""
    return re.sub("^file://(?!/)", "file:////", uri)


def open_to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{without_host(path.resolve().as_uri())}?mode=ro", uri=True)


def holds_a_store(path: Path, every_page: bool = False) -> bool:
    """Returns False for a missing or blank file, and raises for one that this version cannot use."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise MastermindError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and Mastermind needs"
            f" {'.'.join(map(str, OLDEST_SQLITE))} or later"
        )
    check_for_a_stray_log(path)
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
            every_page = every_page or path.stat().st_size <= CHECK_UP_TO
            if every_page and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("its pages do not add up")
    except sqlite3.OperationalError as error:
        raise MastermindError(f"{path} cannot be read ({error}). It is untouched") from None
    except (sqlite3.DatabaseError, UnicodeError) as error:
        raise DamagedStore(
            f"{path} is damaged ({error}). It is untouched; bring back a backup with"
            " mastermind-server restore FILE, or move its whole folder away to start afresh"
        ) from None
    return True


def connect(path: Path, patience: float = 5) -> sqlite3.Connection:
    """Returns a connection whose commits are on the disk by the time that they return."""
    db = sqlite3.connect(path, timeout=patience)
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # On macOS, a plain flush stops short of the disk.
    return db


def open_to_write(path: Path) -> sqlite3.Connection:
    exists = holds_a_store(path)
    if not exists:
        path.touch(mode=0o600)
        flush_folder(path.parent)
    try:
        with ExitStack() as on_failure:
            db = on_failure.enter_context(closing(connect(path)))
            db.execute("PRAGMA journal_mode = WAL")
            db.execute(f"PRAGMA journal_size_limit = {WAL_KEPT}")
            if exists and version_of(db) < VERSION:
                _upgrade(db, path)
            migrate(db)
            db.execute("PRAGMA busy_timeout = 0")
            # A server that was killed may have written its last commit and not flushed it. This does.
            fold_log(db)
            on_failure.pop_all()
    except sqlite3.Error as error:
        raise MastermindError(f"{path} cannot be written ({error}). Its games are as they were") from None
    return db


@contextmanager
def locked(store: Path, otherwise: str) -> Iterator[None]:
    """Makes the store's folder, and keeps every server out of it. `otherwise` is advice if one is there."""
    folder = store.parent
    make_folder(folder)
    # A folder with other things in it is not ours to close; the store's own files are private anyway.
    if all(name.startswith(store.stem) for name in os.listdir(folder)):
        make_private(folder)
    for file in folder.glob(f"{store.stem}.*sqlite3*"):
        make_private(file)
    try:
        lock = FileLock(store.with_suffix(".lock"), mode=0o600).acquire(timeout=0)
    except Timeout:
        raise MastermindError(f"another server is using {folder}; {otherwise}") from None
    with lock:
        yield
