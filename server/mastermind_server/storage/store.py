"""Stores every match. Writes join one open transaction until `commit`."""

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

from ..model.challenge import Attempt
from ..model.duel import Duel, HeadToHead
from ..model.match import Events, Match, Solo
from ..model.race import Heat
from .challenge_store import ChallengeStore
from .race_store import RaceStore
from .schema import VERSION, fold_log
from .tokens import hashed

log = logging.getLogger("mastermind")

LOCK_WAIT = 250  # milliseconds for which play waits while another program, such as `remove`, writes
OUTBOX_CAP = 100_000

StoreError = sqlite3.Error
WriteError = sqlite3.OperationalError  # a full, locked or missing disk, which may come right
_decode: Callable[[str], Match] = msgspec.json.Decoder(Duel | HeadToHead | Solo | Heat | Attempt).decode

# The writes of play. Each is queued, and run for all its rows at once and in this order.
_WRITES = (
    _ADD_MATCH := "INSERT INTO matches VALUES (?, ?, ?, ?)",
    _ADD_SEAT := "INSERT INTO seats VALUES (?, ?, ?)",
    _ADD_GAME := "INSERT INTO games (id, match_id) VALUES (?, ?)",
    _ADD_GUESS := "INSERT INTO guesses VALUES (?, ?, ?, ?, ?, ?)",
    _SAVE_MATCH := "UPDATE matches SET waits = ?, updated = ?, match = ? WHERE id = ?",
    _DROP_GUESSES := "DELETE FROM guesses WHERE match_id = ? AND setter = ?",
    _ADD_RESULT := "INSERT INTO results VALUES (NULL, ?, ?, ?, ?)",
)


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
        self._queued: dict[str, list[tuple[object, ...]]] = {write: [] for write in _WRITES}
        self._last_id = 0  # of a match; looked up when the first is added
        self.wall_time = wall_time
        self.races = RaceStore(db, wall_time)
        self.challenges = ChallengeStore(db, wall_time)
        self.server_id: str = db.execute("SELECT id FROM server").fetchone()[0]
        path = db.execute("PRAGMA database_list").fetchone()[2]
        self._files = {file: _identity(file) for file in (path, f"{path}-wal") if path}
        self.damage: Exception | None = None  # to the file, as opposed to one match
        self._in_place = True
        self._damaged: set[int] = set()
        self._log_has_news = False
        self._lock_wait = 0
        self._wait_for_locks(LOCK_WAIT)

    def look_for_files(self) -> bool:
        """Returns whether its files are in place.

        SQLite would write on to a deleted one, so `commit` refuses.
        """
        self._in_place = all(_identity(file) == identity for file, identity in self._files.items())
        return self._in_place

    def note_failure(self, error: Exception) -> None:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            self.damage = error

    def try_a_write(self) -> None:
        try:
            self._execute("BEGIN")
            self._execute(f"PRAGMA user_version = {VERSION}")
            self.commit()
        except StoreError:
            self.rollback()
            raise

    def commit(self) -> None:
        self._catch_up()
        if not self._db.in_transaction:
            return
        if not self._in_place:
            raise WriteError("its files were deleted or moved; put them back, or restart to begin afresh")
        self._db.commit()
        self._log_has_news = True
        self._wait_for_locks(LOCK_WAIT)

    def rollback(self) -> None:
        for rows in self._queued.values():
            rows.clear()
        self._db.rollback()
        self._wait_for_locks(0)  # Until a write works again, waiting for each would stall every game.

    def fold_log(self) -> None:
        """Makes the main file whole by itself, unless another program is in the middle of a read."""
        if self._log_has_news:
            lock_wait = self._lock_wait
            self._wait_for_locks(0)
            self._log_has_news = not fold_log(self._db)
            self._wait_for_locks(lock_wait)

    def _wait_for_locks(self, milliseconds: int) -> None:
        if milliseconds != self._lock_wait:
            self._execute(f"PRAGMA busy_timeout = {milliseconds}")
            self._lock_wait = milliseconds

    def close(self) -> None:
        self._db.close()

    def add(self, match: Match, tokens: dict[int, str]) -> int:
        """Stores a new match with the token of each seat, and returns its id."""
        last_id: int = self._last_id or self._execute("SELECT max(id) FROM matches").fetchone()[0] or 0
        self._last_id = match_id = last_id + 1
        self._queued[_ADD_MATCH].append((match_id, _waits(match), self.wall_time(), encode(match).decode()))
        self._add_games(match_id, match)
        for seat, token in tokens.items():
            self._queued[_ADD_SEAT].append((hashed(token), match_id, seat))
        return match_id

    def add_guess(self, match_id: int, match: Match) -> None:
        """Appends a game's last row, which costs far less than saving its match."""
        rows = match.game.rows
        row = rows[-1]
        self._queued[_ADD_GUESS].append(
            (match_id, match.setter, len(rows), row.code, row.exact, row.misplaced)
        )

    def record(self, match_id: int, match: Match, events: Events) -> None:
        if events == ("guessed",):
            self.add_guess(match_id, match)
            return
        now = self.wall_time()
        text = encode(match).decode()
        self._queued[_SAVE_MATCH].append((_waits(match), now, text, match_id))
        if "dealt" in events:
            self._add_games(match_id, match)
        for side in match.ended_by(events):
            self._queued[_DROP_GUESSES].append((match_id, side.setter))
        if "twin ended" in events:
            for side in match.sides():
                self._queued[_ADD_RESULT].append((match_id, side.game_id, now, encode(side).decode()))
        elif "revealed" in events:
            self._queued[_ADD_RESULT].append((match_id, match.game_id, now, text))

    def _add_games(self, match_id: int, match: Match) -> None:
        for side in match.sides():
            self._queued[_ADD_GAME].append((side.game_id, match_id))

    def strike_out(self, match_id: int, race_id: str) -> None:
        """Marks the finished games that one entrant has played in a race as those of someone removed."""
        self._catch_up()
        query = """
            UPDATE results SET match = json_set(match, '$.removed', json('true'))
            WHERE match_id = ? AND json_valid(match) AND json_extract(match, '$.race_id') = ?"""
        self._execute(query, (match_id, race_id))

    def _catch_up(self) -> None:
        """Runs the queued writes, before a commit or before anything that reads what they write."""
        for write, rows in self._queued.items():
            if rows:
                self._db.executemany(write, rows)
                rows.clear()

    def load(self, match_id: int) -> Match:
        with self._reading(match_id):
            (text,) = self._execute("SELECT match FROM matches WHERE id = ?", (match_id,)).fetchone()
            match = decode_match(text)
            in_front = match.game_id
            for game_id in [side.game_id for side in match.sides() if side.game.outcome is None]:
                match = self._with_its_guesses(match_id, match.facing(game_id) or match)
        return match.facing(in_front) or match

    def _with_its_guesses(self, match_id: int, side: Match) -> Match:
        query = "SELECT code, exact, misplaced FROM guesses WHERE match_id = ? AND setter = ? ORDER BY turn"
        found = self._execute(query, (match_id, side.setter)).fetchall()
        rows = tuple(Row(*row) for row in msgspec.convert(found, list[tuple[str, int, int]]))
        return replace(side, game=replace(side.game, rows=rows))

    def result(self, match_id: int, game_id: str) -> Match | None:
        """Returns the match as it stood when that game of it ended."""
        query = "SELECT match FROM results WHERE match_id = ? AND game_id = ?"
        with self._reading(match_id):
            row = self._execute(query, (match_id, game_id)).fetchone()
            return decode_match(row[0]) if row else None

    @contextmanager
    def _reading(self, match_id: int) -> Iterator[None]:
        """Turns a match that cannot be read into its own players' trouble, and nobody else's."""
        self._catch_up()  # whose failure is not that match's
        try:
            yield
        except (StoreError, msgspec.DecodeError, TypeError) as error:
            self.note_failure(error)
            if match_id not in self._damaged:
                self._damaged.add(match_id)
                log.error("match %d cannot be read (%s); a backup may have it", match_id, error)
            raise DamagedMatch("that game is damaged in the server's store, so it cannot go on") from None

    def seat_of(self, token: str) -> tuple[int, int] | None:
        """Returns the match and the seat that a token holds."""
        self._catch_up()
        row = self._execute(
            "SELECT match_id, seat FROM seats WHERE token_hash = ?", (hashed(token),)
        ).fetchone()
        return (row[0], row[1]) if row else None

    def match_of(self, game_id: str) -> int | None:
        self._catch_up()
        row = self._execute("SELECT match_id FROM games WHERE id = ?", (game_id,)).fetchone()
        return int(row[0]) if row else None

    def timed(self) -> list[int]:
        """Returns the matches whose timers must run even if nobody comes back."""
        return [row[0] for row in self._execute("SELECT id FROM matches WHERE waits = 'timer' ORDER BY id")]

    def post(self, game_id: str, event: Message) -> None:
        """Numbers an event within its game and puts it in the outbox. A full one loses its oldest."""
        self._catch_up()
        self._execute("UPDATE games SET seq = seq + 1 WHERE id = ?", (game_id,))
        (seq,) = self._execute("SELECT seq FROM games WHERE id = ?", (game_id,)).fetchone()
        payload = encode({**msgspec.to_builtins(event), "seq": seq})
        newest = self._execute("INSERT INTO outbox VALUES (NULL, ?, ?)", (game_id, payload)).lastrowid
        self._execute("DELETE FROM outbox WHERE id <= ? - ?", (newest, OUTBOX_CAP))

    def outbox(self, after: int, limit: int) -> list[tuple[int, str, bytes]]:
        query = "SELECT id, game_id, payload FROM outbox WHERE id > ? ORDER BY id LIMIT ?"
        return self._execute(query, (after, limit)).fetchall()

    def delivered(self, up_to: int) -> None:
        self._execute("DELETE FROM outbox WHERE id <= ?", (up_to,))
