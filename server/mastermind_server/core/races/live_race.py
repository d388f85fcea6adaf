"""A race in memory: who is connected, who hosts, and its times. Only the values in it are stored."""

from collections.abc import Iterator
from typing import Literal

from ...model.race import Race
from ..clock import Timer
from .roster import Member, Roster

IDLE = 3600  # seconds with no entry, start or guess, after which a race closes
SETTLING = 30  # seconds at the start of a round in which absence does not end it

Deadline = Literal["clock", "absence", "opener", "close"]


class LiveRace:
    """Change these through `Batch.set`. The times are the core's, so a restart begins them again."""

    def __init__(self, key: int, race: Race, roster: Roster, now: float) -> None:
        self.key = key
        self.race = race
        self.roster = roster
        self.active_at = now  # the last entry, start or guess
        self.quiet_since = now  # the last departure or change of phase
        self.opened_at = now  # when this round's play began, or began again
        self.zero = now  # what this round's finishers are timed from
        self.last_millis = 0  # the time of its latest finisher
        self.clock_due: float | None = None
        self.headline: tuple[object, ...] = ()  # the phase and host that everyone was last told
        self.tell_due: float | None = None
        self.alarm: tuple[float, Timer] | None = None

    @property
    def host(self) -> Member | None:
        return self.stand_in if self.race.opener_away else self.roster.find(self.race.opener)

    @property
    def stand_in(self) -> Member | None:
        able = (member for member in self.roster.members.values() if member.peer and member.entrant.can_host)
        return min(able, key=lambda member: member.key, default=None)

    def deadlines(self, grace: float) -> Iterator[tuple[float, Deadline]]:
        race, members = self.race, self.roster.members.values()
        if self.clock_due is None:
            yield self.active_at + IDLE, "close"
        else:
            yield self.clock_due, "clock"
        if race.running and not any(member.guessing and member.peer for member in members):
            last_seen = (member.away_since + grace for member in members if member.guessing)
            yield max([self.opened_at + min(SETTLING, grace), *last_seen]), "absence"
        if (opener := self.roster.find(race.opener)) and not (opener.peer or race.opener_away):
            yield opener.away_since + grace, "opener"
        if race.phase in ("gathering", "over") and not any(member.peer for member in members):
            yield self.quiet_since + grace, "close"
