"""Adds to a stored race who is connected, who hosts, and its times."""

from collections.abc import Iterator
from typing import Literal

from ....model.race import Race
from ...clock import Timer
from ...part import Context, Part
from .roster import Member, Roster

IDLE = 3600  # seconds with no entry, start or guess, after which a race closes
TIME_TO_ARRIVE = 30  # seconds at the start of a round in which absence does not end it

Deadline = Literal["clock", "absence", "opener", "lock", "age", "turn", "close"]


class LiveRace(Part):
    """Is changed only through `Batch.set`. The times are the core's, so a restart begins them again."""

    def __init__(self, context: Context, key: int, race: Race) -> None:
        super().__init__(context)
        now = self._clock.time()
        self.key = key
        self.race = race
        self.roster = Roster(context)
        self.active_at = now  # the last entry, start or guess
        self.quiet_since = now  # the last departure or change of phase
        self.opened_at = now  # when this round's play began, or began again
        self.zero = now  # what this round's finishers are timed from
        self.last_millis = 0  # the time of its latest finisher
        self.paced_until = now  # when the games dealt so far would have been dealt at the steady pace
        self.behind: list[int] = []  # the members whom the round's start or end has yet to reach
        self.age_due: float | None = None  # when to ask how long it had been idle before a restart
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

    @property
    def deserted(self) -> bool:
        return not any(member.peer for member in self.roster.members.values())

    @property
    def ending(self) -> bool:
        """Says whether the round has ended, and some of its games have yet to."""
        return bool(self.behind) and not self.race.running

    def unfinished(self) -> Iterator[Member]:
        """Yields those whom the round is waiting for, whether or not they are connected."""
        for member in self.roster.members.values():
            still_guessing = member.heat and member.heat.game.outcome is None
            if still_guessing or member.entrant.is_owed(self.race.round):
                yield member

    def deadlines(self) -> Iterator[tuple[float, Deadline]]:
        race = self.race
        grace = self._grace
        if self.clock_due is None:
            yield self.active_at + IDLE, "close"
        else:
            yield self.clock_due, "clock"
        if self.behind:  # Each turn leads to the next. This is for one that could not be stored.
            yield self._clock.time(), "turn"
        if self.age_due is not None:
            yield self.age_due, "age"
        if race.running and not any(member.peer for member in self.unfinished()):
            last_seen = (member.away_since + grace for member in self.unfinished())
            yield max([self.opened_at + min(TIME_TO_ARRIVE, grace), *last_seen]), "absence"
        if (opener := self.roster.find(race.opener)) and not (opener.peer or race.opener_away):
            yield opener.away_since + grace, "opener"
        if race.locked and self.deserted:
            last_seen = (member.away_since for member in self.roster.members.values())
            yield max(last_seen, default=self.quiet_since) + grace, "lock"
        if race.phase in ("gathering", "over") and self.deserted:
            yield self.quiet_since + grace, "close"

    def save(self, race: Race) -> None:
        self._store.races.save(self.key, race)
        self._batch.set(self, "race", race)

    def note_activity(self, store: bool = True) -> None:
        if store:
            self._store.races.note_activity(self.key)
        self._batch.set(self, "active_at", self._clock.time())
        if self.age_due is not None:
            self._batch.set(self, "age_due", None)

    def recall_age(self) -> None:
        self._batch.set(self, "active_at", self._clock.time() - self._store.races.idle_for(self.key))
        self._batch.set(self, "age_due", None)

    def open_play(self, elapsed: float, last_millis: int) -> None:
        """Starts the times of a round that has been running for `elapsed` seconds."""
        now = self._clock.time()
        self._batch.set(self, "opened_at", now)
        self._batch.set(self, "zero", now - elapsed)
        self._batch.set(self, "last_millis", last_millis)
        self.restart_clock()

    def restart_clock(self) -> None:
        timed = self.race.running and self.race.clock
        self._batch.set(self, "clock_due", self._clock.time() + self.race.clock if timed else None)
