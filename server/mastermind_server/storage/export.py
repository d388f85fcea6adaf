"""Exports finished games, for a spreadsheet or a script."""

import csv
import json
import sqlite3
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from msgspec import to_builtins

from mastermind_shared import MastermindError, Rules

from ..model.challenge import Attempt
from ..model.match import COMPUTER, Match
from ..model.race import Heat
from .backup import require_store
from .progress import Progress
from .schema import migrate, open_to_read
from .store import StoreError, decode_match

Record = dict[str, Any]

RACE_COLUMNS = "race", "entrant", "race_points", "seconds"
CHALLENGE_COLUMNS = "challenge", "date", "challenge_points"
COLUMNS = (
    *("game", "ended", "setter", "breaker", "opponent", *Rules.__struct_fields__),
    *("number", "games", "outcome", "forfeited_by", "winner", "points", "guesses", "secret", "rows"),
    *RACE_COLUMNS,
    *CHALLENGE_COLUMNS,
    "twin",
)


@contextmanager
def finished_games(store: Path, on_damage: Callable[[str], object]) -> Iterator[Iterator[Record]]:
    """Lends the games, oldest first, but for the damaged ones, whose ids go to `on_damage`.

    They come from a passing copy, so an older store stays as it is, and a slow reader holds up no server.
    """
    require_store(store)
    try:
        with closing(sqlite3.connect("")) as copy:
            with closing(open_to_read(store)) as db:
                db.backup(copy)
            migrate(copy)
            yield _records(copy, on_damage)
    except StoreError as error:
        raise MastermindError(f"{store} cannot be read to its end ({error})") from None


def _records(db: sqlite3.Connection, on_damage: Callable[[str], object]) -> Iterator[Record]:
    db.text_factory = bytes  # or one row that is not UTF-8 would end the query
    progress = Progress("Exporting")
    (total,) = db.execute("SELECT count(*) FROM results").fetchone()
    query = """
        SELECT CAST(game_id AS TEXT), ended, match, points, settled, name
        FROM results LEFT JOIN attempts USING (match_id) LEFT JOIN challenges ON challenges.id = challenge_id
        ORDER BY results.id"""
    for done, (game_id, ended, text, points, settled, name) in enumerate(db.execute(query)):
        progress.tick(f"{done:,} of {total:,} games")
        try:
            match = decode_match(text.decode())
            record = _record(ended, match) | _race_cells(match) | _challenge_cells(match, points, settled)
            if name:  # An attempt can have been renamed.
                record["breaker"] = name.decode()
            record["twin"] = match.twin_id
        except Exception:  # damage can take any shape
            on_damage(game_id.decode(errors="replace"))
        else:
            yield record


def _record(ended: float, match: Match) -> Record:
    game = match.game
    return {
        "game": match.game_id,
        "ended": datetime.fromtimestamp(ended, UTC).isoformat(timespec="seconds"),
        "setter": match.seats[match.setter].name,
        "breaker": match.seats[match.breaker].name,
        "opponent": "computer" if match.is_computer(COMPUTER) else "human",
        **to_builtins(game.rules),
        "number": match.number,
        "games": match.games,
        "outcome": game.outcome,
        "forfeited_by": game.forfeited_by,
        "winner": game.winner,
        "points": game.points,
        "guesses": len(game.rows),
        "secret": match.secret_and_salt("spectator")[0],
        "rows": to_builtins(game.rows),
    }


def _race_cells(match: Match) -> Record:
    if not isinstance(match, Heat):
        return dict.fromkeys(RACE_COLUMNS)
    return {
        "race": match.race_id,
        "entrant": match.entrant_id,
        "race_points": 0 if match.removed else match.points,
        "seconds": None if match.millis is None else match.millis / 1000,
    }


def _challenge_cells(match: Match, points: int | None, settled: bool) -> Record:
    """Returns a challenge's cells, and blanks the codes while they can still earn points."""
    if not isinstance(match, Attempt):
        return dict.fromkeys(CHALLENGE_COLUMNS)
    cells = {
        "challenge": match.challenge_id,
        "date": to_builtins(match.date),
        "challenge_points": points or 0,
    }
    if settled or time.time() >= match.settles:
        return cells | {"secret": match.game.secret}
    return cells | {"secret": None, "rows": []}


def _as_text(name: str) -> str:
    """Puts an apostrophe before whatever a spreadsheet would run. Some split a line at its semicolons."""
    cells = name.split(";")
    plain = (unicodedata.normalize("NFKC", cell).lstrip(' "') for cell in cells)
    return ";".join(
        f"'{cell}" if start.startswith(("=", "+", "-", "@")) else cell
        for cell, start in zip(cells, plain, strict=True)
    )


def _flat(record: Record) -> Record:
    rows = (f"{row['code']}={row['exact']},{row['misplaced']}" for row in record["rows"])
    return record | {"rows": " ".join(rows)}


def write_csv(records: Iterator[Record], out: TextIO) -> None:
    table = csv.DictWriter(out, COLUMNS, lineterminator="\n")
    table.writeheader()
    for record in records:
        table.writerow(_flat(record) | {role: _as_text(record[role]) for role in ("setter", "breaker")})


def write_jsonl(records: Iterator[Record], out: TextIO) -> None:
    for record in records:
        print(json.dumps(record), file=out)


def write_xlsx(records: Iterator[Record], out: BinaryIO) -> None:
    from .workbook import write_workbook

    cells = (_flat(record) | {"ended": datetime.fromisoformat(record["ended"])} for record in records)
    write_workbook(out, COLUMNS, ([row.get(column) for column in COLUMNS] for row in cells))
