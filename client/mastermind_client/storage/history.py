"""Keeps the client's own record of finished games: one file for each, so recording twice is harmless."""

import datetime
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from mastermind_shared import Row, Rules, parse_code
from mastermind_shared.game import Role, other
from mastermind_shared.protocol import GameId, State, Tally
from mastermind_shared.text import fold, printable

from ..game_state import winner
from . import files

MatchResult = Literal["won", "lost", "drawn"]
_UNREADABLE = OSError, ValueError, msgspec.DecodeError


class Standing(msgspec.Struct, frozen=True):
    """Says where a race stood after one of its rounds."""

    room: str
    round: int
    rounds: int
    place: int | None  # None while nobody had scored
    players: int  # 0 if the server did not say


class Record(msgspec.Struct, frozen=True):
    version: Literal[1]
    game: GameId
    ended: Annotated[float, msgspec.Meta(ge=0, le=1e10)]
    role: Role
    opponent: str
    rules: Rules
    rows: tuple[Row, ...]
    secret: str | None
    outcome: str | None
    won: bool
    hinted: bool
    name: str | None = None  # this player's
    match: MatchResult | None = None  # if the match ended with this game
    race: str | None = None  # its id, if this game was a round of one
    standing: Standing | None = msgspec.field(default=None, name="heat")
    challenge: str | None = None  # its id, if this game was an attempt at one
    date: datetime.date | None = None  # of a daily code
    room: str = ""  # of a daily code
    hints: tuple[int, ...] = ()  # the rows, from 1, in which the coach's guess was played
    tally: Tally | None = None  # as it stood after this game, between two people
    twin: GameId | None = None  # the game that was played at the same time, head to head
    forfeited: bool = False  # whether someone left the match
    seat: str | None = None  # tells apart two terminals that share this history and play each other

    @property
    def sealed(self) -> bool:
        """Says whether its secret is still withheld, which a review could give away."""
        return self.challenge is not None and self.secret is None


def record_of(state: State, ended: float, hinted: bool) -> Record:
    assert state.role != "spectator"
    return Record(
        version=1,
        game=state.game,
        ended=ended,
        role=state.role,
        opponent=state.players[other(state.role)].name,
        rules=state.rules,
        rows=state.rows,
        secret=state.secret,
        outcome=state.outcome,
        won=winner(state) == state.role,
        hinted=hinted,
        name=state.players[state.role].name,
        match=_match_result(state),
        race=state.race,
        challenge=state.challenge,
        date=state.date,
        tally=state.tally,
        twin=state.twin,
        forfeited=state.match.forfeited_by is not None,
    )


def _match_result(state: State) -> MatchResult | None:
    if not state.match.over or state.race or state.challenge:
        return None
    if not state.match.winner:
        return "drawn"
    return "won" if state.match.winner == state.role else "lost"


def add(record: Record) -> None:
    """Adds a game. If it is there already, only what has become known since is added to it."""
    if earlier := find(record.game, record.role):
        record = replace(
            earlier,
            name=record.name,
            match=record.match,  # Someone may have left between games.
            tally=record.tally,
            forfeited=record.forfeited,
            seat=record.seat,
            standing=record.standing or earlier.standing,
            secret=record.secret or earlier.secret,
        )
    if record != earlier:
        files.write(_path(record.game, record.role), record)


def find(game: str, role: Role) -> Record | None:
    with suppress(*_UNREADABLE):
        return _read(_path(game, role))
    return None


def _path(game: str, role: Role) -> Path:
    return files.folder("history") / f"{game}-{role}.json"


def records() -> tuple[list[Record], list[str]]:
    """Returns the games, oldest first, and the files that cannot be read."""
    found = []
    unreadable = []
    for path in files.folder("history").glob("*.json"):
        try:
            found.append(_read(path))
        except _UNREADABLE:
            unreadable.append(str(path))
    return sorted(found, key=lambda each: each.ended), unreadable


def seen_by(name: str | None, games: list[Record]) -> list[Record]:
    """Leaves out other people's tries, whose codes this person may still want to break.

    Other games give nothing away, and stay, so that a change of name does not lose them. Tries from before
    a device had people, which name no seat, are also its first person's. With no `name`, all are returned.
    """
    if name is None:
        return games
    first_person = next((game.name for game in games if game.name), "")

    def is_shown(game: Record) -> bool:
        is_own = fold(game.name or "") == fold(name)
        is_inherited = game.seat is None and fold(first_person) == fold(name)
        return game.challenge is None or is_own or is_inherited

    return [game for game in games if is_shown(game)]


def _read(path: Path) -> Record:
    record = msgspec.json.decode(path.read_bytes(), type=Record)
    codes = [*(row.code for row in record.rows), record.secret]
    if any(code is not None and parse_code(code, record.rules) != code for code in codes):
        raise ValueError("a code is not as it was written")
    if any(min(row.marks) < 0 or sum(row.marks) > record.rules.pegs for row in record.rows):
        raise ValueError("a row has impossible marks")
    return replace(record, opponent=printable(record.opponent))
