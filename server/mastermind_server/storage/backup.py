"""A whole copy of the store, taken while its server plays on."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from mastermind_shared.errors import MastermindError

from .schema import holds_a_store, open_to_read


def require_store(store: Path) -> None:
    if not holds_a_store(store):
        raise MastermindError(f"there is no store in {store.parent}; name the server's folder with --data")


def is_a_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def back_up(store: Path, target: Path) -> None:
    """The copy gets its name only once it is whole and on the disk."""
    require_store(store)
    if os.path.lexists(target):
        raise MastermindError(f"{target} already exists; give the backup a new file name")
    try:
        with tempfile.TemporaryDirectory(prefix=".unfinished-backup-", dir=target.parent) as folder:
            copy = Path(folder, "copy").absolute()
            copy.touch(mode=0o600)
            with closing(open_to_read(store)) as db:
                db.execute("VACUUM INTO ?", (str(copy),))  # one snapshot, however much is written meanwhile
            with copy.open("r+b") as file:
                os.fsync(file.fileno())
            target.touch(mode=0o600, exist_ok=False)  # the name may have been taken meanwhile
            copy.replace(target)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise MastermindError(f"no backup was made at {target} ({reason})") from None
