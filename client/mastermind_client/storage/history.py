"""The client's own record of finished games: one file for each, so recording twice is harmless."""

import time
from typing import Literal

import msgspec

from mastermind_shared import Row, Rules
from mastermind_shared.game import Role, other
from mastermind_shared.protocol import State

from ..game_state import winner
from . import files


class Record(msgspec.Struct, frozen=True):
    version: Literal[1]
    game: str
    ended: float
    role: Role
    opponent: str
    rules: Rules
    rows: tuple[Row, ...]
    secret: str | None
    outcome: str | None
    won: bool
    hinted: bool


def record(state: State, hinted: bool) -> None:
    assert state.role != "spectator"
    path = files.folder("history") / f"{state.game}-{state.role}.json"
    if not path.exists():
        opponent, won = state.players[other(state.role)].name, winner(state) == state.role
        facts = state.rules, state.rows, state.secret, state.outcome
        files.write(path, Record(1, state.game, time.time(), state.role, opponent, *facts, won, hinted))


def records() -> tuple[list[Record], list[str]]:
    """The games, oldest first, and the files that cannot be read."""
    found, unreadable = [], []
    for path in files.folder("history").glob("*.json"):
        try:
            found.append(msgspec.json.decode(path.read_bytes(), type=Record))
        except (OSError, msgspec.DecodeError):
            unreadable.append(str(path))
    return sorted(found, key=lambda each: each.ended), unreadable
