"""Stores challenges, who has tried them, and each week's table. Writes join the store's open transaction."""

import datetime
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

import msgspec

from mastermind_shared.errors import MastermindError
from mastermind_shared.protocol import WeekLine
from mastermind_shared.rules import RANGES
from mastermind_shared.text import fold
from mastermind_shared.wire import encode

from ..model.challenge import DAY, Attempt, Challenge, monday_of, week_points
from .backup import require_store
from .schema import version_of
from .tokens import hashed

ROOM_KEPT = 14 * DAY  # after an attempt, so long its room does not count as empty
FIRST_FORMAT = 3  # of the store, that has challenges

Counts = dict[int | None, int]  # how many have each number of points, where None is not finished

_decode = msgspec.json.Decoder(Challenge).decode
_decode_days = msgspec.json.Decoder(tuple[int | None, ...]).decode


def _week_lines(rows: Iterable[tuple[str, int, str]]) -> list[WeekLine]:
    return [WeekLine(name, points, _decode_days(days)) for name, points, days in rows]


class ChallengeStore:
    def __init__(self, db: sqlite3.Connection, wall_time: Callable[[], float]) -> None:
        self._execute = db.execute
        self._wall_time = wall_time

    # Challenges

    def add(self, challenge: Challenge, token: str | None = None) -> None:
        date, closes = challenge.date and str(challenge.date), challenge.closes
        keys = challenge.challenge_id, challenge.room, date, token and hashed(token)
        rest = (
            challenge.by and fold(challenge.by),
            self._wall_time(),
            closes,
            closes,
            encode(challenge).decode(),
        )
        self._execute("INSERT INTO challenges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*keys, *rest))

    def with_id(self, challenge_id: str) -> Challenge | None:
        return self._one("id = ?", challenge_id)

    def daily(self, room: str, date: datetime.date) -> Challenge | None:
        return self._one("room = ? AND date = ?", room, str(date))

    def opened_by(self, token: str) -> Challenge | None:
        return self._one("token_hash = ?", hashed(token))

    def listed(self, room: str, count: int) -> list[Challenge]:
        """Returns a room's newest open challenges. One that cannot be read is left out."""
        query = """
            SELECT challenge FROM challenges INDEXED BY listing
            WHERE room = ? AND listed_by IS NOT NULL AND opened > ? AND closes > ? AND json_valid(challenge)
            ORDER BY opened DESC, rowid DESC LIMIT ?"""
        now = self._wall_time()
        earliest = now - max(RANGES["days"]) * DAY
        return [_decode(text) for (text,) in self._execute(query, (room, earliest, now, count))]

    def keeps(self, room: str) -> bool:
        """Says whether the room has an open challenge or a recent attempt."""
        query = "SELECT 1 FROM challenges WHERE room = ? AND keeps_room > ?"
        return self._execute(query, (room, self._wall_time())).fetchone() is not None

    def _one(self, condition: str, *values: object) -> Challenge | None:
        row = self._execute(f"SELECT challenge FROM challenges WHERE {condition}", values).fetchone()
        return _decode(row[0]) if row else None

    # Attempts

    def add_attempt(self, match_id: int, attempt: Attempt) -> None:
        values = match_id, attempt.challenge_id, fold(attempt.name)
        self._execute("INSERT INTO attempts VALUES (?, ?, ?, NULL, NULL)", values)
        query = "UPDATE challenges SET keeps_room = max(closes, ?) WHERE id = ?"
        self._execute(query, (self._wall_time() + ROOM_KEPT, attempt.challenge_id))

    def finish(self, attempt: Attempt, match_id: int) -> None:
        """Counts an attempt that has ended, unless it has been removed."""
        query = """
            UPDATE attempts SET points = :points, arrival = (
                SELECT coalesce(max(arrival), 0) + 1 FROM attempts
                WHERE challenge_id = :id AND points = :points
            ) WHERE match_id = :match"""
        values = {"points": attempt.points, "id": attempt.challenge_id, "match": match_id}
        if self._execute(query, values).rowcount and attempt.date:
            self._add_to_week(attempt, attempt.date)

    def counts_attempt(self, match_id: int) -> bool:
        """Says whether that attempt has not been removed."""
        return self._execute("SELECT 1 FROM attempts WHERE match_id = ?", (match_id,)).fetchone() is not None

    def attempt_of(self, challenge_id: str, name: str) -> int | None:
        query = "SELECT match_id FROM attempts WHERE person = ? AND challenge_id = ?"
        row = self._execute(query, (fold(name), challenge_id)).fetchone()
        return int(row[0]) if row else None

    def leaders(self, challenge_id: str, count: int) -> list[int]:
        query = "SELECT match_id FROM attempts WHERE challenge_id = ? ORDER BY points DESC, arrival LIMIT ?"
        return [match_id for (match_id,) in self._execute(query, (challenge_id, count))]

    def counts(self, challenge_id: str) -> Counts:
        query = "SELECT points, count(*) FROM attempts WHERE challenge_id = ? GROUP BY points"
        return dict(self._execute(query, (challenge_id,)).fetchall())

    # Weeks

    def week_leaders(self, room: str, monday: datetime.date, count: int) -> list[WeekLine]:
        query = """
            SELECT name, points, days FROM weeks WHERE room = ? AND monday = ?
            ORDER BY points DESC, rowid LIMIT ?"""
        return _week_lines(self._execute(query, (room, str(monday), count)))

    def week_counts(self, room: str, monday: datetime.date) -> Counts:
        query = "SELECT points, count(*) FROM weeks WHERE room = ? AND monday = ? GROUP BY points"
        return dict(self._execute(query, (room, str(monday))).fetchall())

    def week_of(self, room: str, monday: datetime.date, name: str) -> WeekLine | None:
        query = "SELECT name, points, days FROM weeks WHERE room = ? AND person = ? AND monday = ?"
        return next(iter(_week_lines(self._execute(query, (room, fold(name), str(monday))))), None)

    def _add_to_week(self, attempt: Attempt, date: datetime.date) -> None:
        monday = monday_of(date)
        earlier = self.week_of(attempt.room, monday, attempt.name)
        days: list[int | None] = [*earlier.days] if earlier else [None] * 7
        days[date.weekday()] = attempt.points
        key = attempt.room, str(monday), fold(attempt.name)
        values = *key, attempt.name, week_points(days), encode(days).decode()
        self._execute("INSERT OR REPLACE INTO weeks VALUES (?, ?, ?, ?, ?, ?)", values)


def remove_name(store: Path, name: str, room: str) -> tuple[int, int]:
    """Takes a name out of a room's standings and listing. Returns how many attempts and challenges it had.

    A server may be running, so the write is brief, and an older store, which has neither, is not upgraded.
    """
    require_store(store)
    who = {"person": fold(name), "room": room}
    try:
        with closing(sqlite3.connect(store, timeout=10)) as db, db:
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
    except sqlite3.Error as error:
        raise MastermindError(f"{store} cannot be written ({error}). Nothing was removed") from None
