"""Keeps every open race: opens and closes it, lets people in and out, and meets its deadlines."""

from contextlib import suppress
from functools import partial
from itertools import chain
from math import inf

from msgspec.structs import replace

from mastermind_shared.errors import Dismissed, RaceFull, RaceLocked, Removed, UnknownGame, UnknownToken
from mastermind_shared.protocol import Enter, Error, RaceSummary, Seated

from ....model.match import NO_NAME, new_id
from ....model.race import Entrant, Heat, Race
from ....storage.store import DamagedMatch
from ...health import Health
from ...part import Context, Part
from ...peer import AtTable, InRace, Peer
from ...tables.live_tables import LiveTables
from ...tables.referee import Referee
from .announcer import Announcer
from .live_race import IDLE, LiveRace
from .roster import Member
from .rounds import Rounds, lags

MAX_ENTRANTS = 1000
MAX_RACES = 1000
EARLY = 0.05  # seconds by which an alarm may ring before its time
REMOVED = "the host has removed you from this race"
DISMISSED = "your race is over, and the host has opened a new one for the next group"


class Races(Part):
    def __init__(self, context: Context, tables: LiveTables, referee: Referee, health: Health) -> None:
        super().__init__(context)
        self.by_room: dict[str, LiveRace] = {}
        self.announcer = Announcer(context, self._on_alarm)
        self.rounds = Rounds(context, self.by_room, tables, referee, self.announcer)
        self._by_key: dict[int, LiveRace] = {}
        self._context = context
        self._referee = referee
        self._health = health

    def load(self) -> None:
        for key, race in self._store.races.races():
            self._load(key, race)

    def stop(self) -> None:
        for live in self._by_key.values():
            self.announcer.cancel_alarm(live)

    # Finding

    def summary(self, room: str) -> RaceSummary | None:
        live = self.by_room.get(room)
        return RaceSummary(live.race.phase, live.roster.players, live.race.locked) if live else None

    def entry_of(self, token: str) -> InRace | None:
        """Returns the entry that a token holds. Raises if the host has taken it away."""
        race_key, key = self._store.races.entrant_of(token) or (0, 0)
        live = self._by_key.get(race_key)
        member = live.roster.members.get(key) if live else None
        if member and member.entrant.presence == "removed":
            raise Removed(REMOVED)
        if member and member.entrant.presence == "dismissed":
            raise Dismissed(DISMISSED)
        return InRace(race_key, key) if member else None

    def addressed(self, peer: Peer, race_id: str) -> tuple[LiveRace, Member | None]:
        """Returns the race that has or last had this id, and the connection's entrant in it."""
        own, member = self._at(peer.entry) if peer.entry else (None, None)
        for live in filter(None, chain([own], self._by_key.values())):
            if race_id in (live.race.race_id, live.race.previous_id):
                return live, member if live is own else None
        raise UnknownGame("there is no such race here")

    # Coming and going

    def check_door(self, room: str) -> None:
        """Raises unless a newcomer can enter that room's race, or open one there."""
        live = self.by_room.get(room)
        if live and live.race.locked:
            raise RaceLocked("the host has locked this race, so nobody new can join")
        if live and live.roster.inside >= MAX_ENTRANTS:
            raise RaceFull(f"this race is full: it holds {MAX_ENTRANTS:,}, screens included")
        if not live and len(self.by_room) >= MAX_RACES and not self._longest_deserted():
            raise RaceFull(f"this server has {MAX_RACES:,} races open, which is its most; try again later")

    def check_return(self, entry: InRace) -> None:
        live, member = self._at(entry)
        if member.entrant.is_new and member.entrant.entrant_id != live.race.opener:
            self.check_door(live.race.room)

    def enter(self, peer: Peer, enter: Enter, name: str, room: str, token: str) -> None:
        live = self.by_room.get(room) or self._open(Race.open(room, enter, self._random))
        playing = enter.playing is not False
        entrant = Entrant(
            new_id(self._random),
            name or (NO_NAME if playing else "Screen"),
            playing,
            enter.can_host is not False,
            presence="dormant",  # until `resume` lets them in
            first_round=self._round_played_by(enter.replaces, live) + 1,
            anonymous=not name,
        )
        member = live.roster.put(Member(self._store.races.add_entrant(live.key, entrant, token), entrant))
        self.resume(InRace(live.key, member.key), peer, token)

    def resume(self, entry: InRace, peer: Peer, token: str) -> None:
        live, member = self._at(entry)
        if holder := member.peer:
            member = self.unseat(live, member)
            if holder is not peer:
                self._batch.close_taken_over(holder)
        self._batch.set(peer, "entry", entry)
        self._batch.send(peer, Seated(token, self._grace, server=self._store.server_id))
        member = self._let_in(live, replace(member, peer=peer))
        entrant = member.entrant
        race = live.race
        is_opener = race.opener == entrant.entrant_id
        if (is_opener and race.opener_away) or (entrant.can_host and not live.roster.find(race.opener)):
            self._set_opener(live, member)
        self.announcer.announce(live, peer, member)
        self.rounds.catch_up(live, member)

    def detach(self, entry: InRace) -> None:
        """Notes a lost connection. It writes nothing, so that it works with a full disk."""
        live, member = self._at(entry)
        self.unseat(live, member)
        self.announcer.announce(live)

    def leave(self, entry: InRace, peer: Peer) -> None:
        live, member = self._at(entry)
        member = self.unseat(live, member)
        entrant = member.entrant
        if not entrant.played:
            live.roster.forget(member)
        else:
            on_the_podium = live.race.phase == "over" and not entrant.too_late
            keeps_a_line = on_the_podium or entrant.points or (member.heat and member.heat.game.rows)
            live.roster.save(member, presence="left" if keeps_a_line else "dormant")
            live.roster.forget_excess_outsiders()
        if live.race.opener == member.entrant.entrant_id:
            self._set_opener(live, live.stand_in)
        self.rounds.end_if_all_done(live)
        self.announcer.announce(live, peer, live.roster.members.get(member.key))
        if not live.roster.inside:
            self._close(live)

    def unseat(self, live: LiveRace, member: Member) -> Member:
        """Frees an entrant's connection, if they have one."""
        if peer := member.peer:
            self._batch.set(peer, "entry", None)
            if isinstance(peer.place, AtTable):
                self._referee.detach(peer, peer.place)
        self._batch.set(live, "quiet_since", now := self._clock.time())
        return live.roster.put(replace(member, peer=None, away_since=now))

    def _let_in(self, live: LiveRace, member: Member) -> Member:
        entrant = member.entrant
        race = live.race
        if entrant.presence != "in":
            live.note_activity()
            entrant = replace(
                entrant,
                presence="in",
                first_round=max(entrant.first_round, race.next_playable),
                too_late=race.phase == "over" and entrant.presence == "dormant",
            )
        name = self._claim_name(live, member.key, entrant) if entrant.playing else entrant.name
        return live.roster.save(
            member, presence="in", name=name, first_round=entrant.first_round, too_late=entrant.too_late
        )

    def _claim_name(self, live: LiveRace, key: int, entrant: Entrant) -> str:
        """Returns the name that an entrant is to have.

        Those who wait for the next race may take the names of those who have gone. A finished race never
        changes, though, so if one of those comes back, it is the newcomer who gets a number.
        """
        roster = live.roster
        if live.race.phase != "over" or entrant.too_late:
            return roster.free_name(entrant.name, key, absent_keep_names=not entrant.too_late)
        for newcomer in roster.namesakes(entrant.name, key):
            if newcomer.entrant.too_late:
                name = roster.free_name(newcomer.entrant.name, newcomer.key, absent_keep_names=True)
                roster.save(newcomer, name=name)
        return entrant.name

    def _round_played_by(self, token: str | None, live: LiveRace) -> int:
        race_key, key = (token and self._store.races.entrant_of(token)) or (0, 0)
        member = live.roster.members.get(key) if race_key == live.key else None
        return max(member.entrant.played, member.entrant.first_round - 1) if member else 0

    def _set_opener(self, live: LiveRace, member: Member | None) -> None:
        live.save(replace(live.race, opener=member.entrant.entrant_id if member else None, opener_away=False))

    def _at(self, entry: InRace) -> tuple[LiveRace, Member]:
        live = self._by_key[entry.race]
        return live, live.roster.members[entry.member]

    # Deadlines

    def _on_alarm(self, live: LiveRace) -> None:
        # Two steps, so that the second happens even if the first cannot be stored.
        self._submit(partial(self._meet_deadline, live))
        self._submit(partial(self._look_ahead, live))

    def _meet_deadline(self, live: LiveRace) -> None:
        due, deadline = min(live.deadlines())
        if (
            self._by_key.get(live.key) is not live
            or self._health.recovering
            or due > self._clock.time() + EARLY
        ):
            return
        if deadline == "opener":
            live.save(replace(live.race, opener_away=True))
            self.announcer.announce(live)
        elif deadline == "lock":
            live.save(replace(live.race, locked=False))
        elif deadline == "turn":
            self.rounds.take_a_turn(live)
        elif deadline == "age":
            live.recall_age()
            self._meet_deadline(live)
        elif deadline == "close":
            self._close(live)
        else:
            self.rounds.end(live)

    def _look_ahead(self, live: LiveRace) -> None:
        if self._by_key.get(live.key) is not live:
            return
        now = self._clock.time()
        if self._health.recovering and live.clock_due is not None and live.clock_due <= now + EARLY:
            live.restart_clock()  # guesses could not be stored, so the time was of no use
            self.announcer.tell_all(live)
        if live.tell_due is not None and live.tell_due <= now + EARLY:
            self.announcer.tell_all(live)
        due = min(live.deadlines())[0]
        self.announcer.set_alarm(live, min(due if due > now else now + 0.5, live.tell_due or inf))

    # Opening and closing

    def _open(self, race: Race) -> LiveRace:
        if len(self.by_room) >= MAX_RACES and (deserted := self._longest_deserted()):
            self._close(deserted)
        return self._add(self._store.races.add(race), race)

    def _longest_deserted(self) -> LiveRace | None:
        """Returns the race that has been without a connection longest, if that is past the grace period."""
        since = self._clock.time() - self._grace
        deserted = (live for live in self._by_key.values() if live.quiet_since <= since and live.deserted)
        return min(deserted, key=lambda live: live.quiet_since, default=None)

    def _close(self, live: LiveRace) -> None:
        if live.race.running:
            self.rounds.end(live)
        while live.behind:
            self.rounds.take_a_turn(live)
        for member in list(live.roster.members.values()):
            if member.peer:
                self.unseat(live, member)
                self._batch.send(member.peer, Error(UnknownToken.code, "this race has closed"))
        self._store.races.delete(live.key)
        self._list(live, False)
        self._batch.undo.append(partial(self._list, live, True))
        self._batch.afterwards.append(partial(self.announcer.cancel_alarm, live))

    def _add(self, key: int, race: Race) -> LiveRace:
        live = LiveRace(self._context, key, race)
        self._list(live, True)
        self._batch.undo.append(partial(self._list, live, False))
        return live

    def _list(self, live: LiveRace, listed: bool) -> None:
        if listed:
            self._by_key[live.key] = self.by_room[live.race.room] = live
        else:
            del self._by_key[live.key], self.by_room[live.race.room]

    def _load(self, key: int, race: Race) -> None:
        live = self._add(key, race)
        now = self._clock.time()
        last_millis = 0
        for member_key, entrant in self._store.races.entrants(key):
            heat = None
            if entrant.played == race.round > 0:
                with suppress(DamagedMatch):
                    heat = self._store.load(entrant.match_id)
                if not heat:  # Their next game starts afresh.
                    entrant = replace(entrant, match_id=0)
            assert heat is None or isinstance(heat, Heat)
            live.roster.put(Member(member_key, entrant, heat, away_since=now))
            last_millis = max(last_millis, (heat and heat.millis) or 0)
        # Yesterday's race does not hold its room for another hour, but its entrants have time to return.
        # The wall clock is not asked until then, since it may be wrong just after a machine has started.
        live.age_due = now + self._grace
        if race.running:
            elapsed = min(self._store.wall_time() - race.started, race.clock or IDLE)
            live.open_play(max(0, elapsed), last_millis)
        else:
            live.behind = [member.key for member in live.roster.members.values() if lags(race, member)]
        self.announcer.announce(live)
