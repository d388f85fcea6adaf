"""Stores challenges, who has tried them, and each week's table. Writes join the store's open transaction."""

import datetime
import sqlite3
from collections.abc import Callable, Iterable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from mastermind_shared.protocol import WeekLine
from mastermind_shared.rules import RANGES
from mastermind_shared.text import fold
from mastermind_shared.wire import encode

from ..model.challenge import DAY, Attempt, Challenge, monday_of, week_points
from .tokens import hashed

ROOM_KEPT = 14 * DAY  # after an attempt, so long its room does not count as empty
LISTED_EACH = 3  # challenges that one person can have on the start screen

Counts = dict[int | None, int]  # how many have each number of points, where None is not finished

_decode = msgspec.json.Decoder(Challenge).decode
_decode_days = msgspec.json.Decoder(tuple[int | None, ...]).decode


class Entry(NamedTuple):
    """Is an attempt's row in the standings."""

    match_id: int
    name: str  # which `rename` can change, unlike the one in the match
    after: str | None  # the person who had already played or set the code on the same device


def _week_lines(rows: Iterable[tuple[str, int, str]]) -> list[WeekLine]:
    return [WeekLine(name, points, _decode_days(days)) for name, points, days in rows]


class ChallengeStore:
    def __init__(self, db: sqlite3.Connection, wall_time: Callable[[], float]) -> None:
        self._execute = db.execute
        self._wall_time = wall_time

    # Challenges

    def add(self, challenge: Challenge, token: str | None = None) -> None:
        now = self._wall_time()
        query = """
            INSERT INTO challenges
            (id, room, date, token_hash, listed_by, opened, days, closes, keeps_room, challenge)
            VALUES (:id, :room, :date, :token, :person, :opened, :days, :closes, :closes, :challenge)"""
        values = {
            "id": challenge.challenge_id,
            "room": challenge.room,
            "date": challenge.date and str(challenge.date),
            "token": token and hashed(token),
            "person": challenge.by and fold(challenge.by),
            "opened": now,
            "days": None if challenge.date else round((challenge.closes - now) / DAY),
            "closes": challenge.closes,
            "challenge": encode(challenge).decode(),
        }
        self._execute(query, values)
        if challenge.by:
            self._unlist_older(challenge.room, fold(challenge.by))

    def _unlist_older(self, room: str, person: str) -> None:
        query = """
            UPDATE challenges SET listed_by = NULL
            WHERE room = :room AND listed_by = :person AND rowid NOT IN (
                SELECT rowid FROM challenges INDEXED BY listed_by_person
                WHERE room = :room AND listed_by = :person AND closes > :now ORDER BY rowid DESC LIMIT :most
            )"""
        values = {"room": room, "person": person, "now": self._wall_time(), "most": LISTED_EACH}
        self._execute(query, values)

    def settle(self, challenge_id: str) -> None:
        if challenge_id:  # A daily code that nobody tried is not stored.
            self._execute("UPDATE challenges SET settled = 1, listed_by = NULL WHERE id = ?", (challenge_id,))

    def with_id(self, challenge_id: str) -> Challenge | None:
        return self._one("id = ?", challenge_id)

    def daily(self, room: str, date: datetime.date) -> Challenge | None:
        return self._one("room = ? AND date = ?", room, str(date))

    def opened_by(self, token: str) -> Challenge | None:
        return self._one("token_hash = ?", hashed(token))

    def listed(self, room: str, count: int) -> list[Challenge]:
        """Returns a room's newest open challenges. One that cannot be read is left out."""
        query = """
            WITH RECURSIVE lengths (days) AS (SELECT 1 UNION ALL SELECT days + 1 FROM lengths LIMIT :longest)
            SELECT challenge FROM lengths JOIN challenges ON challenges.rowid IN (
                SELECT rowid FROM challenges AS newest INDEXED BY listing
                WHERE room = :room AND listed_by IS NOT NULL AND newest.days = lengths.days AND closes > :now
                ORDER BY closes DESC, rowid DESC LIMIT :count
            )
            WHERE json_valid(challenge) ORDER BY opened DESC, challenges.rowid DESC LIMIT :count"""
        values = {"room": room, "now": self._wall_time(), "count": count, "longest": max(RANGES["days"])}
        return [_decode(text) for (text,) in self._execute(query, values)]

    def keeps(self, room: str) -> bool:
        """Says whether the room has an open challenge or a recent attempt."""
        query = "SELECT 1 FROM challenges WHERE room = ? AND keeps_room > ?"
        return self._execute(query, (room, self._wall_time())).fetchone() is not None

    def _one(self, condition: str, *values: object) -> Challenge | None:
        row = self._execute(f"SELECT challenge, settled FROM challenges WHERE {condition}", values).fetchone()
        return replace(_decode(row[0]), settled=bool(row[1])) if row else None

    # Attempts

    def add_attempt(self, match_id: int, attempt: Attempt, after: str | None = None) -> None:
        query = "INSERT INTO attempts (match_id, challenge_id, person, name, after) VALUES (?, ?, ?, ?, ?)"
        self._execute(query, (match_id, attempt.challenge_id, fold(attempt.name), attempt.name, after))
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
        self._execute(query, values)
        if attempt.date and (name := self.name_in(match_id)):
            self._add_to_week(attempt, name, attempt.date)

    def name_in(self, match_id: int) -> str | None:
        """Returns the name under which that attempt counts, unless it has been removed."""
        row = self._execute("SELECT name FROM attempts WHERE match_id = ?", (match_id,)).fetchone()
        return str(row[0]) if row else None

    def entry_of(self, challenge_id: str, name: str) -> Entry | None:
        query = "SELECT match_id, name, after FROM attempts WHERE person = ? AND challenge_id = ?"
        row = self._execute(query, (fold(name), challenge_id)).fetchone()
        return Entry(*row) if row else None

    def person_with(self, token: str, challenge: Challenge) -> str | None:
        """Returns the person who set or tried this code with that token, if anyone did."""
        if challenge.setter and self.opened_by(token) == challenge:
            return fold(challenge.setter)
        query = """
            SELECT person FROM seats JOIN attempts USING (match_id)
            WHERE token_hash = ? AND challenge_id = ?"""
        row = self._execute(query, (hashed(token), challenge.challenge_id)).fetchone()
        return str(row[0]) if row else None

    def leaders(self, challenge_id: str, count: int) -> list[Entry]:
        query = """
            SELECT match_id, name, after FROM attempts WHERE challenge_id = ?
            ORDER BY points DESC, arrival LIMIT ?"""
        return [Entry(*row) for row in self._execute(query, (challenge_id, count))]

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

    def _add_to_week(self, attempt: Attempt, name: str, date: datetime.date) -> None:
        monday = monday_of(date)
        earlier = self.week_of(attempt.room, monday, name)
        days: list[int | None] = [*earlier.days] if earlier else [None] * 7
        days[date.weekday()] = attempt.points
        key = attempt.room, str(monday), fold(name)
        values = *key, name, week_points(days), encode(days).decode()
        self._execute("INSERT OR REPLACE INTO weeks VALUES (?, ?, ?, ?, ?, ?)", values)
