"""The play of a race: starting a round, each entrant's moves, and the round's end."""

from random import Random

from msgspec.structs import replace

from mastermind_shared.errors import NotAllowed, UnknownGame
from mastermind_shared.protocol import Guess, Move, Over, Start
from mastermind_shared.text import plural

from ...model.match import PERSON, Events
from ...model.race import Entrant, Heat, Race
from ...storage.store import Store
from .. import views
from ..batch import Batch
from ..clock import Clock
from ..peer import Peer
from .announcer import Announcer
from .live_race import LiveRace
from .roster import Member


class Rounds:
    def __init__(
        self, store: Store, batch: Batch, clock: Clock, random: Random, announcer: Announcer
    ) -> None:
        self._store = store
        self._batch = batch
        self._clock = clock
        self._random = random
        self._announcer = announcer

    def start(self, live: LiveRace, start: Start) -> None:
        race = live.race.start(start, self._random, self._store.wall_time())
        if not live.roster.players:
            raise NotAllowed("nobody has entered to play yet")
        self.save_race(live, race)
        self.note_activity(live)
        self.open_play(live, elapsed=0, last_millis=0)
        for member in list(live.roster.members.values()):
            if race.round == 1 and member.entrant.presence == "left":
                self.forget(live, member)
            else:
                entrant = member.entrant.afresh() if race.round == 1 else member.entrant
                self.deal(live, replace(member, heat=None), entrant)
        self._announcer.announce(live)
        for member in live.roster.members.values():
            self._announcer.show_game(live, member)
        players = plural(live.roster.players, "player")
        self._batch.news.append(f"race {race.race_id} round {race.round} started with {players}")

    def open_play(self, live: LiveRace, elapsed: float, last_millis: int) -> None:
        now = self._clock.time()
        self._batch.set(live, "opened_at", now)
        self._batch.set(live, "zero", now - elapsed)
        self._batch.set(live, "last_millis", last_millis)
        self.restart_clock(live)

    def restart_clock(self, live: LiveRace) -> None:
        self._batch.set(live, "clock_due", self._clock.time() + live.race.clock if live.race.clock else None)

    def deal(self, live: LiveRace, member: Member, entrant: Entrant) -> Member:
        """Saves the entrant, with a game if they are owed one in this round."""
        race = live.race
        if race.running and entrant.racing and entrant.played < race.round:
            member = replace(member, heat=(heat := race.heat_for(entrant, self._random)))
            entrant = replace(entrant, played=race.round, match_id=self._store.add(heat, {}))
        return self.save_member(live, member, entrant)

    def move(self, live: LiveRace, member: Member, peer: Peer, move: Move) -> None:
        heat = member.heat
        if not heat or heat.game_id != move.game:
            heat = self._earlier_heat(member, move.game)  # which is over, so it refuses all but a repeat
        heat, events = heat.play(PERSON, move, self._random)
        if isinstance(move, Guess):
            self._batch.send(peer, views.marked(heat, move.turn))
        elif not events:
            self._announcer.show_game(live, member)
        if "guessed" in events:  # stored only for a game's last, which spares the others a write
            self.note_activity(live, store="ended" in events)
        if events:
            self._advance(live, member, heat, events)
            self.end_if_all_done(live)

    def abandon(self, live: LiveRace, member: Member) -> Member:
        if member.heat and member.guessing:
            return self._advance(live, member, *member.heat.forfeit(PERSON, "abandoned"))
        return member

    def end_if_all_done(self, live: LiveRace) -> None:
        if live.race.running and not live.roster.guessing:
            self.end(live)

    def end(self, live: LiveRace) -> None:
        self.save_race(live, race := replace(live.race, running=False))
        self._batch.set(live, "clock_due", None)
        self._batch.set(live, "quiet_since", self._clock.time())
        for member in list(live.roster.members.values()):
            if member.heat:
                heat, events = member.heat.unseal()
                self._store.record(member.entrant.match_id, heat, events)
                self._announcer.show_game(live, live.roster.put(replace(member, heat=heat)), Over)
        self._announcer.announce(live)
        self._batch.news.append(f"race {race.race_id} round {race.round} ended")

    def save_race(self, live: LiveRace, race: Race) -> None:
        self._store.races.save(live.key, race)
        self._batch.set(live, "race", race)

    def save_member(self, live: LiveRace, member: Member, entrant: Entrant) -> Member:
        if entrant != member.entrant:
            self._store.races.save_entrant(member.key, entrant)
            member = replace(member, entrant=entrant)
        return live.roster.put(member)

    def forget(self, live: LiveRace, member: Member) -> None:
        self._store.races.delete_entrant(member.key)
        live.roster.drop(member)

    def note_activity(self, live: LiveRace, store: bool = True) -> None:
        if store:
            self._store.races.note_activity(live.key)
        self._batch.set(live, "active_at", self._clock.time())

    def _earlier_heat(self, member: Member, game_id: str) -> Heat:
        match_id = self._store.match_of(game_id)
        heat = self._store.result(match_id, game_id) if match_id else None
        if not isinstance(heat, Heat) or heat.entrant_id != member.entrant.entrant_id:
            raise UnknownGame("you have no seat in that game")
        return heat

    def _advance(self, live: LiveRace, member: Member, heat: Heat, events: Events) -> Member:
        entrant = member.entrant
        if heat.race_points:
            millis = max(round((self._clock.time() - live.zero) * 1000), live.last_millis + 1)
            self._batch.set(live, "last_millis", millis)
            heat = replace(heat, millis=millis)
            entrant = replace(
                entrant, points=entrant.points + heat.race_points, millis=entrant.millis + millis
            )
        self._store.record(entrant.match_id, heat, events)
        member = self.save_member(live, replace(member, heat=heat), entrant)
        if "ended" in events:
            self._announcer.show_game(live, member, Over)
        self._announcer.changed(live)
        return member
