"""Finished games, for a spreadsheet or a script."""

import csv
import json
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import TextIO

from msgspec import to_builtins

from mastermind_shared.errors import MastermindError

from ..match import Match
from .schema import holds_a_store, migrate, open_to_read
from .store import StoreError, decode_match

COLUMNS = (
    *("game", "ended", "setter", "breaker", "opponent", "preset", "pegs", "symbols", "turns", "repeats"),
    *("number", "games", "outcome", "forfeited_by", "winner", "points", "guesses", "secret", "rows"),
)


def _finished_games(store: Path) -> Iterator[tuple[float, Match]]:
    """When each game ended and its match then, oldest first.

    They come from a passing copy, so an older store stays as it is, and a slow reader holds up no server.
    """
    with closing(sqlite3.connect("")) as copy:
        with closing(open_to_read(store)) as db:
            db.backup(copy)
        migrate(copy)
        for ended, text in copy.execute("SELECT ended, match FROM results ORDER BY id"):
            yield ended, decode_match(text)


def _record(ended: float, match: Match) -> dict[str, object]:
    game = match.game
    return {
        "game": match.game_id,
        "ended": datetime.fromtimestamp(ended, UTC).isoformat(timespec="seconds"),
        "setter": match.seats[match.setter].name,
        "breaker": match.seats[1 - match.setter].name,
        "opponent": "human" if len(match.people) == 2 else "computer",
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


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{name}" if unicodedata.normalize("NFKC", name).startswith(("=", "+", "-", "@")) else name


def _cells(record: dict[str, object], match: Match) -> dict[str, object]:
    return record | {
        "setter": _as_text(str(record["setter"])),
        "breaker": _as_text(str(record["breaker"])),
        "rows": " ".join(f"{row.code}={row.exact},{row.misplaced}" for row in match.game.rows),
    }


def export(store: Path, style: str, out: TextIO) -> None:
    if not holds_a_store(store):
        raise MastermindError(f"there is no store in {store.parent}; name the server's folder with --data")
    table = csv.DictWriter(out, COLUMNS, lineterminator="\n")
    if style == "csv":
        table.writeheader()
    try:
        for ended, match in _finished_games(store):
            if style == "csv":
                table.writerow(_cells(_record(ended, match), match))
            else:
                print(json.dumps(_record(ended, match)), file=out)
    except StoreError as error:
        raise MastermindError(f"{store} cannot be read to its end ({error})") from None
