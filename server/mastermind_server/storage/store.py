"""The store: the truth about every match. Writes join one open transaction until `commit`."""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from mastermind_shared import MastermindError, Row
from mastermind_shared.protocol import Message
from mastermind_shared.wire import encode

from ..match import Duel, Events, Match, Solo
from ..race import Heat
from .race_store import RaceStore
from .schema import VERSION
from .tokens import hashed

log = logging.getLogger("mastermind")

SOLO_WAIT = 30 * 24 * 3600
OUTBOX_CAP = 100_000

StoreError = sqlite3.Error
WriteError = sqlite3.OperationalError  # a full, locked or missing disk, which may come right
_decode: Callable[[str], Match] = msgspec.json.Decoder(Duel | Solo | Heat).decode


class DamagedMatch(MastermindError):
    code = "internal"


def _identity(path: str) -> int | None:
    try:
        return os.stat(path).st_ino
    except OSError:
        return None


def _waits(match: Match) -> str | None:
    if match.over or isinstance(match, Heat):  # its race keeps the time
        return None
    return "timer" if match.has_grace or match.clock else "player"


def decode_match(text: str) -> Match:
    try:
        return _decode(text)
    except msgspec.DecodeError as error:
        raise sqlite3.DatabaseError(f"a stored match is damaged: {error}") from None


class Store:
    def __init__(self, db: sqlite3.Connection, wall_time: Callable[[], float] = time.time) -> None:
        self._db = db
        self._execute = db.execute
        # Written together at the commit. Until then their matches are in memory, and so are not loaded.
        self._guesses: list[tuple[object, ...]] = []
        self._ended: list[tuple[int]] = []
        self.wall_time = wall_time
        self.races = RaceStore(db, wall_time)
        self.server_id: str = db.execute("SELECT id FROM server").fetchone()[0]
        path = db.execute("PRAGMA database_list").fetchone()[2]
        self._files = {file: _identity(file) for file in (path, f"{path}-wal") if path}
        self._in_place = True
        self._damaged: set[int] = set()

    def look_for_files(self) -> bool:
        """SQLite goes on writing to a deleted file, so `commit` refuses once this has found one missing."""
        self._in_place = all(_identity(file) == identity for file, identity in self._files.items())
        return self._in_place

    def try_a_write(self) -> None:
        try:
            self._execute("BEGIN")
            self._execute(f"PRAGMA user_version = {VERSION}")
            self.commit()
        finally:
            self.rollback()

    def commit(self) -> None:
        if self._guesses:
            self._db.executemany("INSERT INTO guesses VALUES (?, ?, ?, ?, ?, ?)", self._guesses)
            self._guesses.clear()
        if self._ended:
            self._db.executemany("DELETE FROM guesses WHERE match_id = ?", self._ended)
            self._ended.clear()
        if not self._in_place and self._db.in_transaction:
            raise WriteError("its files were deleted or moved; put them back, or restart to begin afresh")
        self._db.commit()

    def rollback(self) -> None:
        self._guesses.clear()
        self._ended.clear()
        self._db.rollback()

    def close(self) -> None:
        self._db.close()

    def add(self, match: Match, tokens: dict[int, str]) -> int:
        """Store a new match with the token of each seat, and return its id."""
        match_id = self._execute(
            "INSERT INTO matches (waits, updated, match) VALUES (?, ?, ?)",
            (_waits(match), self.wall_time(), encode(match).decode()),
        ).lastrowid
        assert match_id is not None
        for seat, token in tokens.items():
            self._execute("INSERT INTO seats VALUES (?, ?, ?)", (hashed(token), match_id, seat))
        self._add_game(match_id, match)
        return match_id

    def record(self, match_id: int, match: Match, events: Events) -> None:
        now = self.wall_time()
        if events == ("guessed",):  # appending it costs far less than saving the match
            row = match.game.rows[-1]
            self._guesses.append((match_id, len(match.game.rows), row.code, row.exact, row.misplaced, now))
            return
        text = encode(match).decode()
        change = _waits(match), now, text, match_id
        self._execute("UPDATE matches SET waits = ?, updated = ?, match = ? WHERE id = ?", change)
        if "dealt" in events:
            self._add_game(match_id, match)
        if "ended" in events:
            self._ended.append((match_id,))
        if "revealed" in events:
            self._execute(
                "INSERT INTO results VALUES (NULL, ?, ?, ?, ?)", (match_id, match.game_id, now, text)
            )

    def _add_game(self, match_id: int, match: Match) -> None:
        self._execute("INSERT INTO games (id, match_id) VALUES (?, ?)", (match.game_id, match_id))

    def load(self, match_id: int) -> Match:
        with self._reading(match_id):
            (text,) = self._execute("SELECT match FROM matches WHERE id = ?", (match_id,)).fetchone()
            query = "SELECT code, exact, misplaced FROM guesses WHERE match_id = ? ORDER BY turn"
            found = msgspec.convert(self._execute(query, (match_id,)).fetchall(), list[tuple[str, int, int]])
            match, rows = decode_match(text), tuple(Row(*row) for row in found)
        return replace(match, game=replace(match.game, rows=rows)) if rows else match

    def result(self, match_id: int, game_id: str) -> Match | None:
        """The match as it stood when that game of it ended."""
        query = "SELECT match FROM results WHERE match_id = ? AND game_id = ?"
        with self._reading(match_id):
            row = self._execute(query, (match_id, game_id)).fetchone()
            return decode_match(row[0]) if row else None

    @contextmanager
    def _reading(self, match_id: int) -> Iterator[None]:
        """A match that cannot be read is its own players' trouble, and nobody else's."""
        try:
            yield
        except (StoreError, msgspec.DecodeError, TypeError) as error:
            if match_id not in self._damaged:
                self._damaged.add(match_id)
                log.error("match %d cannot be read (%s); a backup may have it", match_id, error)
            raise DamagedMatch("that game is damaged in the server's store, so it cannot go on") from None

    def seat_of(self, token: str) -> tuple[int, int] | None:
        """The match and the seat that a token holds."""
        row = self._execute(
            "SELECT match_id, seat FROM seats WHERE token_hash = ?", (hashed(token),)
        ).fetchone()
        return (row[0], row[1]) if row else None

    def match_of(self, game_id: str) -> int | None:
        row = self._execute("SELECT match_id FROM games WHERE id = ?", (game_id,)).fetchone()
        return int(row[0]) if row else None

    def timed(self) -> list[int]:
        """The matches whose timers must run even if nobody comes back."""
        return [row[0] for row in self._execute("SELECT id FROM matches WHERE waits = 'timer' ORDER BY id")]

    def neglected(self) -> list[int]:
        """Unfinished matches with no move for 30 days."""
        query = """
            SELECT id FROM matches WHERE waits IS NOT NULL AND updated <= :then
            AND NOT EXISTS (SELECT * FROM guesses WHERE match_id = id AND made > :then)"""
        return [row[0] for row in self._execute(query, {"then": self.wall_time() - SOLO_WAIT})]

    def post(self, game_id: str, event: Message) -> None:
        """Number an event within its game and put it in the outbox. A full one loses its oldest."""
        self._execute("UPDATE games SET seq = seq + 1 WHERE id = ?", (game_id,))
        (seq,) = self._execute("SELECT seq FROM games WHERE id = ?", (game_id,)).fetchone()
        payload = encode({**msgspec.to_builtins(event), "seq": seq})
        newest = self._execute("INSERT INTO outbox VALUES (NULL, ?, ?)", (game_id, payload)).lastrowid
        self._execute("DELETE FROM outbox WHERE id <= ? - ?", (newest, OUTBOX_CAP))

    def outbox(self, after: int, limit: int) -> list[tuple[int, str, bytes]]:
        query = "SELECT id, game_id, payload FROM outbox WHERE id > ? ORDER BY id LIMIT ?"
        return self._execute(query, (after, limit)).fetchall()

    def delivered(self, up_to: int) -> None:
        with self._db:
            self._execute("DELETE FROM outbox WHERE id <= ?", (up_to,))
