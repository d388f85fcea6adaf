"""Stores races and their entrants. Writes join the store's open transaction."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from typing import TypeVar

import msgspec

from mastermind_shared.wire import encode

from ..model.race import Entrant, Race
from .tokens import hashed

log = logging.getLogger("mastermind")

T = TypeVar("T")


class RaceStore:
    """A race and an entrant each have a key, their row's number. An entrant's gives the order of entry."""

    def __init__(self, db: sqlite3.Connection, wall_time: Callable[[], float]) -> None:
        self._execute = db.execute
        self._wall_time = wall_time

    def add(self, race: Race) -> int:
        values = self._wall_time(), encode(race).decode()
        return self._execute("INSERT INTO races VALUES (NULL, ?, ?)", values).lastrowid or 0

    def save(self, key: int, race: Race) -> None:
        self._execute("UPDATE races SET race = ? WHERE id = ?", (encode(race).decode(), key))

    def note_activity(self, key: int) -> None:
        self._execute("UPDATE races SET updated = ? WHERE id = ?", (self._wall_time(), key))

    def delete(self, key: int) -> None:
        self._execute("DELETE FROM entrants WHERE race_id = ?", (key,))
        self._execute("DELETE FROM races WHERE id = ?", (key,))

    def add_entrant(self, race_key: int, entrant: Entrant, token: str) -> int:
        # Replacing frees a token from a row that is damaged.
        query = "INSERT OR REPLACE INTO entrants VALUES (NULL, ?, ?, ?)"
        return self._execute(query, (race_key, hashed(token), encode(entrant).decode())).lastrowid or 0

    def save_entrant(self, key: int, entrant: Entrant) -> None:
        self._execute("UPDATE entrants SET entrant = ? WHERE id = ?", (encode(entrant).decode(), key))

    def delete_entrant(self, key: int) -> None:
        self._execute("DELETE FROM entrants WHERE id = ?", (key,))

    def entrant_of(self, token: str) -> tuple[int, int] | None:
        """Returns the keys of the race and of the entrant that a token holds."""
        row = self._execute(
            "SELECT race_id, id FROM entrants WHERE token_hash = ?", (hashed(token),)
        ).fetchone()
        return (row[0], row[1]) if row else None

    def races(self) -> Iterator[tuple[int, Race]]:
        return self._read(Race, "SELECT id, CAST(race AS BLOB) FROM races ORDER BY id")

    def entrants(self, race_key: int) -> Iterator[tuple[int, Entrant]]:
        query = "SELECT id, CAST(entrant AS BLOB) FROM entrants WHERE race_id = ? ORDER BY id"
        return self._read(Entrant, query, race_key)

    def idle_for(self, key: int) -> float:
        """Returns the seconds since its last entry, start or guess."""
        (updated,) = self._execute("SELECT updated FROM races WHERE id = ?", (key,)).fetchone()
        return max(0.0, self._wall_time() - float(updated))

    def _read(self, kind: type[T], query: str, *values: int) -> Iterator[tuple[int, T]]:
        for key, text in self._execute(query, values).fetchall():
            try:
                yield key, msgspec.json.decode(text, type=kind)
            except (msgspec.DecodeError, UnicodeError) as error:
                log.error("%s %d cannot be read (%s), so it is left out", kind.__name__.lower(), key, error)
