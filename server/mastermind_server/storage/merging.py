"""Makes two people, or two rooms, into one in the standings. Writes join the caller's transaction."""

import datetime
import sqlite3
from collections import defaultdict
from typing import NamedTuple

from mastermind_shared.text import fold
from mastermind_shared.wire import encode

from ..model.challenge import monday_of, week_points


class Moved(NamedTuple):
    attempts: int = 0  # that were under the old name, and now count under the new one
    clashes: int = 0  # codes that both names had tried, of which the later try no longer counts


def move_person(db: sqlite3.Connection, room: str, old: str, new: str) -> Moved:
    """Gives one person's attempts to another. Where both tried a code, the try that began first counts."""
    moving = _attempts_by_code(db, room, old)
    staying = _attempts_by_code(db, room, new) if new != old else {}
    clashes = moving.keys() & staying.keys()
    later = {max(moving[code], staying[code]) for code in clashes}
    kept = set(moving.values()) - later
    db.executemany("DELETE FROM attempts WHERE match_id = ?", [(each,) for each in later])
    db.executemany("UPDATE attempts SET person = ? WHERE match_id = ?", [(new, each) for each in kept])
    query = """
        UPDATE attempts SET after = nullif(:new, person)
        WHERE after IN (:old, :new) AND (SELECT room FROM challenges WHERE id = challenge_id) = :room"""
    db.execute(query, {"room": room, "old": old, "new": new})
    db.execute("DELETE FROM weeks WHERE room = ? AND person = ? AND person != ?", (room, old, new))
    return Moved(len(kept), len(clashes))


def _attempts_by_code(db: sqlite3.Connection, room: str, person: str) -> dict[str, int]:
    query = """
        SELECT challenge_id, match_id FROM attempts CROSS JOIN challenges ON id = challenge_id
        WHERE person = ? AND room = ?"""
    return dict(db.execute(query, (person, room)))


def recount_weeks(db: sqlite3.Connection, room: str, person: str) -> None:
    """Adds up a person's weeks again, from their attempts."""
    query = """
        SELECT json_extract(challenge, '$.date') AS day, points, name
        FROM attempts CROSS JOIN challenges ON id = challenge_id
        WHERE person = ? AND room = ? AND points NOT NULL AND json_valid(challenge) AND day NOT NULL
        ORDER BY match_id"""
    weeks: defaultdict[datetime.date, list[int | None]] = defaultdict(lambda: [None] * 7)
    names = {}
    for day, points, name in db.execute(query, (person, room)).fetchall():
        date = datetime.date.fromisoformat(day)
        days = weeks[monday_of(date)]
        if days[date.weekday()] is None:  # Rooms that were merged can have had a code each.
            days[date.weekday()] = points
        names[monday_of(date)] = name
    db.execute("DELETE FROM weeks WHERE room = ? AND person = ?", (room, person))
    for monday, days in weeks.items():
        values = room, str(monday), person, names[monday], week_points(days), encode(days).decode()
        db.execute("INSERT INTO weeks VALUES (?, ?, ?, ?, ?, ?)", values)


# Before format 4, names and rooms that differed only in the dot of an i were kept apart.


def _has_odd_i(column: str) -> str:
    return f"(instr({column}, 'ı') OR instr({column}, 'i' || char(775)))"


def join_dotted_and_dotless_i(db: sqlite3.Connection) -> None:
    _join_rooms_in_play(db)
    changed: set[tuple[str, str]] = set()
    for (room,) in db.execute(f"SELECT DISTINCT room FROM challenges WHERE {_has_odd_i('room')}").fetchall():
        people = db.execute("SELECT person FROM weeks WHERE room = ?", (room,)).fetchall()
        changed |= {(fold(room), fold(person)) for (person,) in people}
        _move_challenges(db, room, fold(room))
    query = f"""
        SELECT DISTINCT room, person FROM attempts JOIN challenges ON id = challenge_id
        WHERE {_has_odd_i("person")}"""
    for room, person in db.execute(query).fetchall():
        move_person(db, room, person, fold(person))
        changed.add((room, fold(person)))
    db.execute(f"UPDATE challenges SET listed_by = fold(listed_by) WHERE {_has_odd_i('listed_by')}")
    for room, person in changed:
        recount_weeks(db, room, person)


def _move_challenges(db: sqlite3.Connection, old: str, new: str) -> None:
    rooms = {"old": old, "new": new}
    # A room has one code for a date. The other keeps its players, and is found by its id.
    query = """
        UPDATE challenges SET date = NULL
        WHERE room = :old AND date IN (SELECT date FROM challenges WHERE room = :new)"""
    db.execute(query, rooms)
    query = """
        UPDATE challenges SET room = :new, challenge = json_set(challenge, '$.room', :new)
        WHERE room = :old AND json_valid(challenge)"""
    db.execute(query, rooms)
    db.execute("DELETE FROM weeks WHERE room = :old", rooms)


def _join_rooms_in_play(db: sqlite3.Connection) -> None:
    """Moves races and matches. A room holds one race, so a second plays on under its old word."""
    query = "SELECT json_extract(race, '$.room') AS room, id FROM races WHERE json_valid(race)"
    races = dict(db.execute(query))
    for room, key in list(races.items()):
        if fold(room) not in races:
            races[fold(room)] = races.pop(room)
            db.execute("UPDATE races SET race = json_set(race, '$.room', ?) WHERE id = ?", (fold(room), key))
    query = f"""
        SELECT id, json_extract(match, '$.room'), json_extract(match, '$.kind') FROM matches
        WHERE {_has_odd_i("match")} AND json_valid(match)"""
    for key, room, kind in db.execute(query).fetchall():
        stays_with_its_race = kind == "heat" and room in races
        if room and fold(room) and not stays_with_its_race:
            query = "UPDATE matches SET match = json_set(match, '$.room', ?) WHERE id = ?"
            db.execute(query, (fold(room), key))
