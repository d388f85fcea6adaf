"""Starts and ends a race's rounds, and counts the games that the referee plays in them.

Dealing or ending a thousand games in one commit would hold up every other game. So the race itself changes
first, and its members are then `behind` until their turn, in which each one's game is brought into line with
the race. That needs nothing but what is stored, so a restart simply gives everyone a turn again.
"""

from functools import partial

from msgspec.structs import replace

from mastermind_shared.errors import NotAllowed, TooFast
from mastermind_shared.protocol import Start, State
from mastermind_shared.text import plural

from ....model.match import PERSON, Events
from ....model.race import Heat, Race
from ...part import Context, Part
from ...tables.live_tables import LiveTables
from ...tables.referee import Referee
from ...tables.table import Table
from ...tables.views import seconds_left
from .announcer import AT_ONCE, Announcer
from .live_race import LiveRace
from .roster import Member

PACE = 200  # games a second that one race may deal in the long run
BURST = 1500  # games that it may be ahead of that pace when a round starts


def lags(race: Race, member: Member) -> bool:
    """Says whether a member's game has yet to learn that its round has ended, or was the race's last."""
    heat = member.heat
    return heat is not None and not race.running and (heat.sealed or heat.games != race.rounds)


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
        roster = live.roster
        race = live.race.start(start, self._random, self._store.wall_time())
        is_new_race = race.race_id != live.race.race_id
        connected = sum(1 for member in roster.members.values() if member.peer and member.entrant.playing)
        if not (connected if is_new_race else roster.players):
            raise NotAllowed("nobody has entered to play yet")
        self._keep_the_pace(live, games=connected)
        live.save(race)
        live.note_activity()
        live.open_play(elapsed=0, last_millis=0)
        for member in list(roster.members.values()):
            if is_new_race:
                self._carry_over(live, member)
            elif member.heat:
                roster.put(replace(member, heat=None))
        roster.forget_excess_outsiders()
        self._announcer.count_as_told(live)
        self.give_turns(live)
        players = plural(roster.players, "player")
        self._batch.log_lines.append(f"race {race.race_id} round {race.round} started with {players}")

    def end(self, live: LiveRace, last: bool = False) -> None:
        race = live.race.stop(last)
        live.save(race)
        live.restart_clock()
        self._batch.set(live, "quiet_since", self._clock.time())
        self.give_turns(live)
        self._batch.log_lines.append(f"race {race.race_id} round {race.round} ended")

    def end_if_all_done(self, live: LiveRace) -> None:
        if live.race.running and not live.roster.guessing and not any(live.unfinished()):
            self.end(live)

    def give_turns(self, live: LiveRace) -> None:
        self._batch.set(live, "behind", list(live.roster.members))
        self.take_a_turn(live)

    def take_a_turn(self, live: LiveRace) -> None:
        """Catches up the next few members. They hear of a start before their game, and of an end after it."""
        if not live.behind:
            return
        keys, rest = live.behind[:AT_ONCE], live.behind[AT_ONCE:]
        self._batch.set(live, "behind", rest)
        if live.race.running:
            self._announcer.tell_each(live, keys)
        for member in filter(None, map(live.roster.members.get, keys)):
            self.catch_up(live, member)
        self._announcer.announce(live)
        if rest:
            self._in_the_next_tick(partial(self.take_a_turn, live))

    def catch_up(self, live: LiveRace, member: Member) -> None:
        """Brings a member's game into line with the race, and seats them at it if they are connected."""
        race = live.race
        if member.peer and member.entrant.is_owed(race.round):
            member = self._deal(live, member)
        heat = member.heat
        if not heat:
            return
        if lags(race, member):
            self._referee.advance(self._table(member), *heat.reveal(race.rounds))
        # Someone who is at the table already has seen all that.
        if member.peer and not member.peer.place:
            self._referee.seat(self._table(member), PERSON, member.peer)

    def strike_out(self, live: LiveRace, member: Member) -> None:
        """Ends the game of someone who is removed, and marks their games of this race as earning nothing."""
        self._store.strike_out(member.entrant.match_id, live.race.race_id)
        if member.heat:
            self._referee.advance(self._table(member), *member.heat.remove())

    # As the owner of every heat

    def check(self, heat: Heat, table_id: int) -> None:
        """Holds back a move that comes between the end of the round and the end of its game."""
        if heat.sealed and not self._by_room[heat.room].race.running:
            raise TooFast("this round is just ending; send that again")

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

    def describe(self, heat: Heat, table_id: int, state: State) -> State:
        time_left = seconds_left(self._by_room[heat.room].clock_due, self._clock.time())
        points = heat.points if heat.game.outcome else None
        return replace(state, race=heat.race_id, seconds_left=time_left, points=points)

    # The rest

    def _keep_the_pace(self, live: LiveRace, games: int) -> None:
        now = self._clock.time()
        if live.behind or live.paced_until - now > BURST / PACE:
            raise TooFast(f"a race can deal {PACE} games a second; send this again in a few seconds")
        self._batch.set(live, "paced_until", max(live.paced_until, now) + games / PACE)

    def _carry_over(self, live: LiveRace, member: Member) -> None:
        """Takes someone into the following race, where they count only if they are connected."""
        presence = member.entrant.presence
        if presence == "left" or (presence == "in" and not member.peer):
            presence = "dormant"
        live.roster.begin_again(member, presence)

    def _deal(self, live: LiveRace, member: Member) -> Member:
        race = live.race
        match_id = member.entrant.match_id
        heat = race.heat_for(member.entrant, self._random)
        if match_id:
            self._referee.advance(self._tables.get(match_id, heat), heat, ("dealt",))
        else:
            match_id = self._referee.open(heat, {})
        return live.roster.save(replace(member, heat=heat), played=race.round, match_id=match_id)

    def _table(self, member: Member) -> Table:
        return self._tables.get(member.entrant.match_id, member.heat)

    def _entry_of(self, heat: Heat) -> tuple[LiveRace, Member]:
        live = self._by_room[heat.room]
        member = live.roster.find(heat.entrant_id)
        assert member
        return live, member
