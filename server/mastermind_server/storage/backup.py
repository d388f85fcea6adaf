"""Copies the whole store while its server plays on, and makes such a copy the store again."""

import os
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from mastermind_shared.errors import MastermindError
from mastermind_shared.files import flush_folder, put_in_place, replacing

from .schema import (
    DamagedStore,
    check_for_a_stray_log,
    connect,
    fold_log,
    holds_a_store,
    locked,
    open_to_read,
    unfinished_copy,
    write_copy,
)


def require_store(store: Path) -> None:
    if not holds_a_store(store):
        raise MastermindError(f"there is no store in {store.parent}; name the server's folder with --data")


def is_a_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def back_up(store: Path, target: Path) -> None:
    """Writes a copy, which gets its name only once it is whole and on the disk."""
    require_store(store)
    if os.path.lexists(target):
        raise MastermindError(f"{target} already exists; give the backup a new file name")
    try:
        with replacing(target) as copy, closing(open_to_read(store)) as db:
            write_copy(db, copy.absolute())
            if os.path.lexists(target):
                raise FileExistsError("another program has made that file meanwhile")
    except (OSError, sqlite3.Error) as error:
        raise MastermindError(f"no backup was made at {target} ({_reason(error)})") from None


def restore(source: Path, store: Path) -> Path | None:
    """Makes a copy the store, and returns where the store that it replaces now is, if there was one."""
    if not is_a_database(source):
        raise MastermindError(
            f"{source} is not a Mastermind store" if source.exists() else f"there is no {source}"
        )
    if store.exists() and source.samefile(store):
        raise MastermindError(f"{source} is the store already")
    check_for_a_stray_log(store)
    try:
        if not holds_a_store(source, every_page=True):
            raise MastermindError(f"{source} is empty, so nothing was restored")
        with locked(store, "stop it first"), unfinished_copy(store) as copy:
            with closing(open_to_read(source)) as db:
                write_copy(db, copy)
            aside = _set_aside(store)
            put_in_place(copy, store)
    except DamagedStore:
        raise MastermindError(
            f"{source} is damaged or not a Mastermind store, so nothing was restored"
        ) from None
    except (OSError, sqlite3.Error) as error:
        raise MastermindError(f"nothing was restored ({_reason(error)})") from None
    return aside


def _set_aside(store: Path) -> Path | None:
    """Gives the store a second home, and leaves no log beside it, as that would corrupt the next store."""
    logs = [Path(f"{store}-{ending}") for ending in ("wal", "shm")]
    if not any(file.exists() for file in (store, *logs)):
        return None
    folder = Path(
        tempfile.mkdtemp(prefix=time.strftime(f"{store.stem}.replaced-%Y-%m-%d-"), dir=store.parent)
    )
    if is_a_database(store):  # with its log folded in, it is whole at every step from here
        with suppress(sqlite3.Error), closing(connect(store)) as db:
            fold_log(db)
    for log in filter(Path.exists, logs):
        log.rename(folder / log.name)
    if store.exists():
        try:
            os.link(store, folder / store.name)  # so that a crash cannot leave the folder with no store
        except OSError:
            store.rename(folder / store.name)
    flush_folder(folder)
    flush_folder(store.parent)
    return folder / store.name


def _reason(error: Exception) -> object:
    return getattr(error, "strerror", None) or error
