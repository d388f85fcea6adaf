"""Adds to a match who plays it, and when their time runs out. None of that is stored."""

from collections.abc import Mapping
from random import Random
from types import MappingProxyType
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ...model.match import Events, Match
from ..peer import Peer

SHORTEST_BREAK = 30  # seconds between the games of a timed match, once one player is ready
_NO_CLOCKS: Mapping[str, float] = MappingProxyType({})


def _time_allowed(side: Match) -> float | None:
    """Returns the seconds that a timed game gives for what it is waiting for, if that is timed."""
    if side.to_move is not None:
        return side.clock
    if side.between_games and not side.over and any(seat.ready for seat in side.seats):
        return max(side.clock, SHORTEST_BREAK)
    return None


class Table(Struct, frozen=True):
    id: int
    match: Match
    players: tuple[Peer | None, Peer | None] = (None, None)
    clock_due: Mapping[str, float] = _NO_CLOCKS  # for each game whose clock is running
    grace_due: tuple[float | None, float | None] = (None, None)

    @property
    def due(self) -> float | None:
        if not self.clock_due and self.grace_due == (None, None):
            return None
        return min(due for due in (*self.clock_due.values(), *self.grace_due) if due is not None)

    def with_player(self, seat: int, peer: Peer | None) -> Self:
        return replace(self, players=(peer, self.players[1]) if seat == 0 else (self.players[0], peer))

    def with_match(self, match: Match) -> Self:
        """Returns the table after a move, which starts the clock of that game again."""
        if not self.clock_due:
            return replace(self, match=match)
        others = {game: due for game, due in self.clock_due.items() if game != match.game_id}
        return replace(self, match=match, clock_due=others)

    def untimed(self) -> Self:
        return replace(self, clock_due=_NO_CLOCKS, grace_due=(None, None))

    def timed(self, now: float, grace: float) -> Self:
        """Starts the timers that should run and stops the others. One that is running is left alone."""
        match = self.match
        table = self
        if match.clock:
            clock_due = {}
            for side in match.sides():
                if seconds := _time_allowed(side):
                    clock_due[side.game_id] = self.clock_due.get(side.game_id, now + seconds)
            table = replace(table, clock_due=clock_due)
        if match.has_grace:
            grace_due: list[float | None] = [None, None]
            for seat in (0, 1):
                if self.players[seat] is None and seat in match.awaited:
                    grace_due[seat] = self.grace_due[seat] or now + grace
            table = replace(table, grace_due=tuple(grace_due))
        return table

    def expired(self, random: Random) -> tuple[Match, Events]:
        """Returns what happens when the earliest timer runs out."""
        match = self.match
        if absent := [seat for seat in (0, 1) if self.grace_due[seat] == self.due]:
            return match.leave(absent[0]) if match.over else match.abandon(*absent)
        side = next(side for side in match.sides() if self.clock_due.get(side.game_id) == self.due)
        if side.to_move is None:
            return side.ready(side.awaited[0], random)
        return side.forfeit(side.to_move, "timeout")
