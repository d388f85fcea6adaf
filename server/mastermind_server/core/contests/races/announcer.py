"""Tells entrants about their race: a new phase or host at once, and the rest in batches."""

from collections.abc import Callable
from functools import partial

from ...part import Context, Part
from ...peer import Peer
from .live_race import LiveRace
from .roster import Member
from .standings import race_states

TELL_AFTER = 0.55  # seconds in which changes gather
AT_ONCE = 100  # members seen to in one tick, so that guesses get their marks in between


class Announcer(Part):
    def __init__(self, context: Context, on_alarm: Callable[[LiveRace], None]) -> None:
        super().__init__(context)
        self._on_alarm = on_alarm

    def changed(self, live: LiveRace) -> None:
        """Sets the alarm to tell everyone soon, which also has the race's deadlines looked at again."""
        if live.tell_due is None:
            self._batch.set(live, "tell_due", due := self._clock.time() + TELL_AFTER)
            self.set_alarm(live, due)

    def announce(self, live: LiveRace, asker: Peer | None = None, member: Member | None = None) -> None:
        """Answers the asker, and tells everyone else at once if the phase or the host has changed."""
        self.changed(live)
        if asker:
            self.tell(live, asker, member)
        if _headline(live) != live.headline and not live.ending:
            self.tell_all(live, but=member if asker else None)

    def tell(self, live: LiveRace, peer: Peer, member: Member | None) -> None:
        self._batch.send(peer, next(race_states(live, [member], self._clock.time())))

    def tell_all(self, live: LiveRace, but: Member | None = None) -> None:
        self.count_as_told(live)
        self._take_a_turn(live, [key for key in live.roster.members if not (but and key == but.key)])

    def count_as_told(self, live: LiveRace) -> None:
        self._batch.set(live, "headline", _headline(live))
        self._batch.set(live, "tell_due", None)

    def tell_each(self, live: LiveRace, keys: list[int]) -> None:
        members = filter(None, map(live.roster.members.get, keys))
        listeners = {member.peer: member for member in members if member.peer}
        states = race_states(live, listeners.values(), self._clock.time())
        for peer, state in zip(listeners, states, strict=True):
            self._batch.send(peer, state)

    def set_alarm(self, live: LiveRace, due: float) -> None:
        """Only ever brings the alarm forward. One with nothing to do is harmless, so this is not undone."""
        if live.alarm is None or due < live.alarm[0]:
            self.cancel_alarm(live)
            live.alarm = due, self._clock.call_at(due, partial(self._ring, live))

    def cancel_alarm(self, live: LiveRace) -> None:
        if live.alarm:
            live.alarm[1].cancel()
            live.alarm = None

    def _take_a_turn(self, live: LiveRace, keys: list[int]) -> None:
        if live.ending:  # Everyone is told again, once their games have ended.
            self._batch.set(live, "headline", ())
            return
        self.tell_each(live, keys[:AT_ONCE])
        if rest := keys[AT_ONCE:]:
            self._in_the_next_tick(partial(self._take_a_turn, live, rest))

    def _ring(self, live: LiveRace) -> None:
        live.alarm = None
        self._on_alarm(live)


def _headline(live: LiveRace) -> tuple[object, ...]:
    host = live.host
    return live.race.race_id, live.race.round, live.race.phase, host and host.key
