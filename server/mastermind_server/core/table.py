"""A match in memory: who plays it, and when their time runs out. None of that is stored."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ..model.match import Events, Match
from .peer import Peer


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
        """After a move, the clock starts again."""
        return replace(self, match=match, clock_due=None)

    def untimed(self) -> Self:
        return replace(self, clock_due=None, grace_due=(None, None))

    def timed(self, now: float, grace: float) -> Self:
        """Start the timers that should run and stop the others. One that is running is left alone."""
        match, table = self.match, self
        if match.clock and self.clock_due is None and match.game.outcome is None:
            table = replace(table, clock_due=now + match.clock)
        if not match.has_grace:
            return table
        absent = [seat for seat in match.awaited if self.players[seat] is None]
        dues = [(self.grace_due[seat] or now + grace) if seat in absent else None for seat in (0, 1)]
        return replace(table, grace_due=tuple(dues))

    def expired(self) -> tuple[Match, Events]:
        """What happens when the earliest timer runs out."""
        if absent := [seat for seat in (0, 1) if self.grace_due[seat] == self.due]:
            return self.match.abandon(*absent)
        return self.match.forfeit(self.match.awaited[0], "timeout")
