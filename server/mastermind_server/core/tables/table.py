"""Adds to a match who plays it, and when their time runs out. None of that is stored."""

from random import Random
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ...model.match import Events, Match
from ..peer import Peer

SHORTEST_BREAK = 30  # seconds between the games of a timed match, once one player is ready


class Table(Struct, frozen=True):
    id: int
    match: Match
    players: tuple[Peer | None, Peer | None] = (None, None)
    clock_due: float | None = None
    grace_due: tuple[float | None, float | None] = (None, None)

    @property
    def due(self) -> float | None:
        if self.grace_due == (None, None):
            return self.clock_due
        return min(due for due in (self.clock_due, *self.grace_due) if due is not None)

    def with_player(self, seat: int, peer: Peer | None) -> Self:
        return replace(self, players=(peer, self.players[1]) if seat == 0 else (self.players[0], peer))

    def with_match(self, match: Match) -> Self:
        """Returns the table after a move, which starts the clock again."""
        return replace(self, match=match, clock_due=None)

    def untimed(self) -> Self:
        return replace(self, clock_due=None, grace_due=(None, None))

    def timed(self, now: float, grace: float) -> Self:
        """Starts the timers that should run and stops the others. One that is running is left alone."""
        match, table = self.match, self
        if match.clock and self.clock_due is None:
            if match.game.outcome is None:
                table = replace(table, clock_due=now + match.clock)
            elif not match.over and any(seat.ready for seat in match.seats):
                table = replace(table, clock_due=now + max(match.clock, SHORTEST_BREAK))
        if not match.has_grace:
            return table
        absent = [seat for seat in match.awaited if self.players[seat] is None]
        dues = [(self.grace_due[seat] or now + grace) if seat in absent else None for seat in (0, 1)]
        return replace(table, grace_due=tuple(dues))

    def expired(self, random: Random) -> tuple[Match, Events]:
        """Returns what happens when the earliest timer runs out."""
        if absent := [seat for seat in (0, 1) if self.grace_due[seat] == self.due]:
            return self.match.abandon(*absent)
        if self.match.game.outcome:
            return self.match.ready(self.match.awaited[0], random)
        return self.match.forfeit(self.match.awaited[0], "timeout")
