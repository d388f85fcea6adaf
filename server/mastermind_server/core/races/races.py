"""Every open race: entering and leaving, the host's orders, and what happens by itself."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from math import inf
from random import Random

from msgspec.structs import replace

from mastermind_shared.errors import NotAllowed, RaceFull, Removed, UnknownGame, UnknownToken
from mastermind_shared.protocol import Enter, Error, Lock, Move, Order, Remove, Seated, Start

from ...model.match import new_id
from ...model.race import Entrant, Heat, Race
from ...storage.store import DamagedMatch, Store
from ..batch import Action, Batch
from ..clock import Clock
from ..health import Health
from ..peer import InRace, Peer
from .announcer import Announcer
from .live_race import IDLE, LiveRace
from .roster import Member, Roster
from .rounds import Rounds

MAX_ENTRANTS = 1000
MAX_RACES = 1000
EARLY = 0.05  # seconds by which an alarm may ring before its time
REMOVED = "the host has removed you from this race"


class Races:
    def __init__(
        self,
        store: Store,
        batch: Batch,
        clock: Clock,
        random: Random,
        grace: float,
        health: Health,
        submit: Callable[[Action], None],
    ) -> None:
        self.by_room: dict[str, LiveRace] = {}
        self._by_key: dict[int, LiveRace] = {}
        self._store = store
        self._batch = batch
        self._clock = clock
        self._random = random
        self._grace = grace
        self._health = health
        self._submit = submit
        self._announcer = Announcer(batch, clock, submit, self._on_alarm)
        self._rounds = Rounds(store, batch, clock, random, self._announcer)

    def load(self) -> None:
        for key, race in self._store.races.races():
            self._load(key, race)

    def stop(self) -> None:
        for live in self._by_key.values():
            self._announcer.cancel_alarm(live)

    # Coming and going

    def place_of(self, token: str) -> InRace | None:
        race_key, key = self._store.races.entrant_of(token) or (0, 0)
        live = self._by_key.get(race_key)
        member = live.roster.members.get(key) if live else None
        if member and member.entrant.presence == "removed":
            raise Removed(REMOVED)
        return InRace(race_key, key) if member else None

    def check_room_for_one(self, room: str) -> None:
        live = self.by_room.get(room)
        if live and live.roster.held >= MAX_ENTRANTS:
            raise RaceFull(f"this race is full: it holds {MAX_ENTRANTS:,}, screens included")
        if not live and len(self.by_room) >= MAX_RACES:
            raise RaceFull(f"this server has {MAX_RACES:,} races open, which is its most; try again later")

    def enter(self, peer: Peer, enter: Enter, name: str, room: str, token: str) -> None:
        if not (live := self.by_room.get(room)):
            race = Race.open(room, enter, self._random)
            live = self._add(self._store.races.add(race), race)
        playing = enter.playing is not False
        name = live.roster.free_name(name or "Player") if playing else name or "Screen"
        entrant = Entrant(new_id(self._random), name, playing, enter.can_host is not False)
        member = live.roster.put(Member(self._store.races.add_entrant(live.key, entrant, token), entrant))
        self._rounds.note_activity(live)
        self.resume(InRace(live.key, member.key), peer, token)

    def resume(self, place: InRace, peer: Peer, token: str) -> None:
        live, member = self._at(place)
        if member.peer and member.peer is not peer:
            self._batch.dismiss(member.peer)
        self._batch.place(peer, place)
        self._batch.send(peer, Seated(token, self._grace))
        entrant, race = member.entrant, live.race
        if entrant.presence == "left":
            self._rounds.note_activity(live)
        member = self._rounds.deal(live, replace(member, peer=peer), replace(entrant, presence="in"))
        is_opener = race.opener == entrant.entrant_id
        if (is_opener and race.opener_away) or (entrant.can_host and not live.roster.find(race.opener)):
            self._set_opener(live, member)
        self._announcer.announce(live, peer, member)
        self._announcer.show_game(live, member)

    def detach(self, place: InRace) -> None:
        """Writes nothing, so that it works with a full disk."""
        live, member = self._at(place)
        self._unseat(live, member)
        self._announcer.announce(live)

    def leave(self, place: InRace, peer: Peer) -> None:
        live, member = self._at(place)
        member = self._unseat(live, self._rounds.abandon(live, member))
        member = self._rounds.save_member(live, member, replace(member.entrant, presence="left"))
        if not member.entrant.ranked:
            self._rounds.forget(live, member)
        if live.race.opener == member.entrant.entrant_id:
            self._set_opener(live, live.stand_in)
        self._rounds.end_if_all_done(live)
        self._announcer.announce(live, peer, live.roster.members.get(member.key))

    def move(self, place: InRace, peer: Peer, move: Move) -> None:
        self._rounds.move(*self._at(place), peer, move)

    # The host

    def obey(self, peer: Peer, order: Order) -> None:
        live, member = self._addressed(peer, order)
        race = live.race
        if isinstance(order, Lock):
            raise NotAllowed("this server cannot lock a race")
        if isinstance(order, Remove):
            target = live.roster.find(order.entrant)
            done = target is not None and target.entrant.presence == "removed"
        else:
            done = 1 <= order.round <= race.round - (race.running and not isinstance(order, Start))
        if done or order.race == race.previous_id:
            self._announcer.tell(live, peer, member)
        elif member is None or member is not live.host:
            raise NotAllowed("only the host can do that")
        elif isinstance(order, Start):
            self._rounds.start(live, order)
        elif isinstance(order, Remove):
            self._remove(live, member, target)
            self._announcer.announce(live, peer, live.roster.members[member.key])
        elif race.running and order.round == race.round:
            self._rounds.end(live)
        else:
            raise NotAllowed(f"round {order.round} is not being played")

    def _addressed(self, peer: Peer, order: Order) -> tuple[LiveRace, Member | None]:
        place = peer.place if isinstance(peer.place, InRace) else None
        own = [self._by_key[place.race]] if place else []
        for live in chain(own, self._by_key.values()):
            if order.race in (live.race.race_id, live.race.previous_id):
                return live, live.roster.members[place.member] if place and live in own else None
        raise UnknownGame("there is no such race here")

    def _remove(self, live: LiveRace, host: Member, target: Member | None) -> None:
        if live.race.opener != host.entrant.entrant_id:
            raise NotAllowed("only the one who opened this race can remove anyone")
        if target is None or target is host:
            raise NotAllowed("you cannot remove yourself" if target else "there is no such entrant")
        if target.peer:
            self._batch.send(target.peer, Error(Removed.code, REMOVED))
        target = self._rounds.abandon(live, self._unseat(live, target))
        self._rounds.save_member(live, target, replace(target.entrant, presence="removed"))
        self._rounds.end_if_all_done(live)

    def _set_opener(self, live: LiveRace, member: Member | None) -> None:
        opener = member.entrant.entrant_id if member else None
        self._rounds.save_race(live, replace(live.race, opener=opener, opener_away=False))

    # Time

    def _on_alarm(self, live: LiveRace) -> None:
        # Two steps, so that the second happens even if the first cannot be stored.
        self._submit(partial(self._meet_deadline, live))
        self._submit(partial(self._look_ahead, live))

    def _meet_deadline(self, live: LiveRace) -> None:
        due, deadline = min(live.deadlines(self._grace))
        if (
            self._by_key.get(live.key) is not live
            or due > self._clock.time() + EARLY
            or self._health.recovering
        ):
            return
        if deadline == "opener":
            self._rounds.save_race(live, replace(live.race, opener_away=True))
            self._announcer.announce(live)
        elif deadline == "close":
            self._close(live)
        else:
            self._rounds.end(live)

    def _look_ahead(self, live: LiveRace) -> None:
        if self._by_key.get(live.key) is not live:
            return
        now = self._clock.time()
        if self._health.recovering and live.clock_due is not None and live.clock_due <= now + EARLY:
            self._rounds.restart_clock(live)  # guesses could not be stored, so the time was of no use
            self._announcer.tell_all(live)
        if live.tell_due is not None and live.tell_due <= now + EARLY:
            self._announcer.tell_in_turns(live)
        due = min(live.deadlines(self._grace))[0]
        self._announcer.set_alarm(live, min(due if due > now else now + 0.5, live.tell_due or inf))

    def _close(self, live: LiveRace) -> None:
        if live.race.running:
            self._rounds.end(live)
        for member in list(live.roster.members.values()):
            if member.peer:
                self._unseat(live, member)
                self._batch.send(member.peer, Error(UnknownToken.code, "this race has closed"))
        self._store.races.delete(live.key)
        self._list(live, False)
        self._batch.undo.append(partial(self._list, live, True))
        self._batch.afterwards.append(partial(self._announcer.cancel_alarm, live))

    # The rest

    def _at(self, place: InRace) -> tuple[LiveRace, Member]:
        live = self._by_key[place.race]
        return live, live.roster.members[place.member]

    def _unseat(self, live: LiveRace, member: Member) -> Member:
        if member.peer:
            self._batch.place(member.peer, None)
        self._batch.set(live, "quiet_since", now := self._clock.time())
        return live.roster.put(replace(member, peer=None, away_since=now))

    def _add(self, key: int, race: Race) -> LiveRace:
        live = LiveRace(key, race, Roster(self._batch), self._clock.time())
        self._list(live, True)
        self._batch.undo.append(partial(self._list, live, False))
        return live

    def _list(self, live: LiveRace, listed: bool) -> None:
        if listed:
            self._by_key[live.key] = self.by_room[live.race.room] = live
        else:
            del self._by_key[live.key], self.by_room[live.race.room]

    def _load(self, key: int, race: Race) -> None:
        live, now, last_millis = self._add(key, race), self._clock.time(), 0
        for member_key, entrant in self._store.races.entrants(key):
            heat = None
            with suppress(DamagedMatch):
                heat = self._store.load(entrant.match_id) if entrant.played == race.round > 0 else None
            assert heat is None or isinstance(heat, Heat)
            live.roster.put(Member(member_key, entrant, heat, away_since=now))
            last_millis = max(last_millis, (heat and heat.millis) or 0)
        # Yesterday's race does not hold its room for another hour, but its entrants have time to return.
        live.active_at = now - min(self._store.races.idle_for(key), IDLE - self._grace)
        if race.running:
            self._rounds.open_play(live, self._store.wall_time() - race.started, last_millis)
        self._announcer.announce(live)
