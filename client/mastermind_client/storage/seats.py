"""Saved seats. A running client holds the lock on its own, so two terminals are two players."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

import msgspec
from filelock import FileLock, Timeout

from ..plan import Plan, Terms
from . import files


class Saved(msgspec.Struct):
    version: Literal[1]
    plan: Plan
    token: str
    computer_token: str  # used when the computer has a connection of its own
    url: str | None = None  # None while the server is part of this client
    terms: Terms | None = None  # known once seated
    hinted: list[str] = msgspec.field(default_factory=list)  # game ids


class SeatFile:
    def __init__(self, path: Path, saved: Saved) -> None:
        self.saved = saved
        self._path = path
        self._lock = FileLock(path.with_suffix(".lock"))
        self._lock.acquire(timeout=0)

    @classmethod
    def new(cls, plan: Plan, url: str | None) -> Self:
        saved = Saved(1, plan, secrets.token_hex(16), secrets.token_hex(16), url)
        seat = cls(files.folder("seats") / f"{secrets.token_hex(8)}.json", saved)
        seat.save()
        return seat

    @classmethod
    def take_up(cls, plan: Plan) -> Self | None:
        """The latest seat that fits and that no running client holds."""
        found = []
        for path in files.folder("seats").glob("*.json"):
            # A file from a later version, or a damaged one, is left as it is.
            with suppress(OSError, msgspec.DecodeError):
                saved = msgspec.json.decode(path.read_bytes(), type=Saved)
                if plan.continues(saved.plan) and plan.accepts(saved.terms or saved.plan.terms):
                    found.append((path.stat().st_mtime_ns, path, saved))
        for _, path, saved in sorted(found, reverse=True):
            with suppress(Timeout):
                return cls(path, saved)
        return None

    @property
    def store(self) -> Path:
        """Where its solo game is kept."""
        return files.folder("solo") / f"{self._path.stem}.sqlite3"

    def save(self) -> None:
        files.write(self._path, self.saved)

    def release(self) -> None:
        with suppress(OSError):
            self._path.touch()  # the seat last played is the first taken up
        self._lock.release()

    def discard(self) -> None:
        for path in self.store.parent.glob(f"{self._path.stem}.*"):
            path.unlink()
        self._path.unlink(missing_ok=True)
        self._lock.release()
        self._path.with_suffix(".lock").unlink(missing_ok=True)
