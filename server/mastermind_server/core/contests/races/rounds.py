"""Starts and ends a race's rounds, and counts the games that the referee plays in them."""

from msgspec.structs import replace

from mastermind_shared.errors import NotAllowed, TooFast
from mastermind_shared.protocol import Start, State
from mastermind_shared.text import plural

from ....model.match import PERSON, Events
from ....model.race import Heat
from ...part import Context, Part
from ...tables.live_tables import LiveTables
from ...tables.referee import Referee
from ...tables.table import Table
from ...tables.views import seconds_left
from .announcer import Announcer
from .live_race import LiveRace
from .roster import Member

PACE = 200  # games a second that one race may deal in the long run
BURST = 1500  # games that it may be ahead of that pace when a round starts


class Rounds(Part):
    def __init__(
        self,
        context: Context,
        by_room: dict[str, LiveRace],
        tables: LiveTables,
        referee: Referee,
        announcer: Announcer,
    ) -> None:
        super().__init__(context)
        self._by_room = by_room
        self._tables = tables
        self._referee = referee
        self._announcer = announcer
        referee.owners[Heat] = self

    def start(self, live: LiveRace, start: Start) -> None:
        roster, now = live.roster, self._clock.time()
        race = live.race.start(start, self._random, self._store.wall_time())
        following = race.race_id != live.race.race_id
        present = [member.key for member in roster.members.values() if member.peer and member.entrant.playing]
        if not (present if following else roster.players):
            raise NotAllowed("nobody has entered to play yet")
        if live.dealt_until - now > BURST / PACE:
            raise TooFast(f"a race can deal {PACE} games a second; send this again in a few seconds")
        self._batch.set(live, "dealt_until", max(live.dealt_until, now) + len(present) / PACE)
        live.save(race)
        live.note_activity()
        live.open_play(elapsed=0, last_millis=0)
        for member in list(roster.members.values()):
            if following:
                self._carry_over(live, replace(member, heat=None))
            elif member.heat:
                roster.put(replace(member, heat=None))
        roster.trim()
        self._announcer.announce(live)
        for key in present:
            self.show_game(live, roster.members[key])
        players = plural(roster.players, "player")
        self._batch.log_lines.append(f"race {race.race_id} round {race.round} started with {players}")

    def show_game(self, live: LiveRace, member: Member) -> None:
        """Seats a connected entrant at their game of the latest round, and deals it first if it is owed."""
        if member.entrant.is_owed(live.race.round):
            member = self._deal(live, member)
        # Someone who is at the table already has seen the game dealt.
        if member.heat and member.peer and not member.peer.place:
            self._referee.seat(self._table(member), PERSON, member.peer)

    def strike_out(self, live: LiveRace, member: Member) -> None:
        """Ends the game of someone who is removed, and marks their games of this race as earning nothing."""
        self._store.strike_out(member.entrant.match_id, live.race.race_id)
        if member.heat:
            self._referee.advance(self._table(member), *member.heat.remove())

    def end_if_all_done(self, live: LiveRace) -> None:
        if live.race.running and not live.roster.guessing and not any(live.unfinished()):
            self.end(live)

    def end(self, live: LiveRace, last: bool = False) -> None:
        live.save(race := live.race.stop(last))
        live.restart_clock()
        self._batch.set(live, "quiet_since", self._clock.time())
        for member in list(live.roster.members.values()):
            if member.heat:
                self._referee.advance(self._table(member), *member.heat.reveal(race.rounds))
        self._announcer.announce(live)
        self._batch.log_lines.append(f"race {race.race_id} round {race.round} ended")

    # As the owner of every heat

    def check(self, heat: Heat, table_id: int) -> None:
        """Allows every move, since an entrant who is removed is also taken from their seat."""

    def score(self, heat: Heat, table_id: int) -> Heat:
        if not heat.points:
            return heat
        live, member = self._entry_of(heat)
        # No two finish in the same millisecond, so that time breaks every tie.
        millis = max(round((self._clock.time() - live.zero) * 1000), live.last_millis + 1)
        self._batch.set(live, "last_millis", millis)
        live.roster.save(
            member, points=member.entrant.points + heat.points, millis=member.entrant.millis + millis
        )
        return replace(heat, millis=millis)

    def follow(self, heat: Heat, events: Events) -> None:
        live, member = self._entry_of(heat)
        live.roster.put(replace(member, heat=heat))
        self._announcer.changed(live)
        if "guessed" in events:  # stored only for a game's last, which spares the others a write
            live.note_activity(store="ended" in events)
        if "ended" in events:
            self.end_if_all_done(live)

    def describe(self, heat: Heat, state: State) -> State:
        time_left = seconds_left(self._by_room[heat.room].clock_due, self._clock.time())
        points = heat.points if heat.game.outcome else None
        return replace(state, race=heat.race_id, seconds_left=time_left, points=points)

    # The rest

    def _carry_over(self, live: LiveRace, member: Member) -> None:
        """Takes someone into the following race, where they count only if they are connected."""
        presence = member.entrant.presence
        if presence == "left":
            live.roster.forget(member)
        else:
            presence = "dormant" if presence == "in" and not member.peer else presence
            live.roster.save(member, presence=presence, points=0, millis=0, played=0, first_round=1)

    def _deal(self, live: LiveRace, member: Member) -> Member:
        race, match_id = live.race, member.entrant.match_id
        heat = race.heat_for(member.entrant, self._random)
        if match_id:
            self._referee.advance(self._tables.get(match_id, heat), heat, ("dealt",))
        match_id = match_id or self._referee.open(heat, {})
        member = live.roster.save(replace(member, heat=heat), played=race.round, match_id=match_id)
        if not race.running:  # it ended while they were away
            self._referee.advance(self._table(member), *heat.reveal(race.rounds))
        return live.roster.members[member.key]

    def _table(self, member: Member) -> Table:
        return self._tables.get(member.entrant.match_id, member.heat)

    def _entry_of(self, heat: Heat) -> tuple[LiveRace, Member]:
        live = self._by_room[heat.room]
        member = live.roster.find(heat.entrant_id)
        assert member
        return live, member
