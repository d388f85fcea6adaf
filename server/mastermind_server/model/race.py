"""Defines a race as immutable values: its terms and round, each entrant, and each entrant's game.

These fields are what the store holds, so changing one needs a migration.
"""

from random import Random
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from mastermind_shared.errors import NotAllowed
from mastermind_shared.game import Game
from mastermind_shared.protocol import Enter, RacePhase, Start, Viewer
from mastermind_shared.rules import PRESETS, RACE_CLOCK, RACE_ROUNDS, check_race

from .contest import Contest, ContestGame
from .match import COMPUTER_SEAT, PERSON, Events, Seat, new_id

# One who has left keeps a line in the standings. One who is dormant has none, but can also return.
# Those who are removed or dismissed are out for good.
Presence = Literal["in", "left", "dormant", "removed", "dismissed"]


class Entrant(Struct, frozen=True, omit_defaults=True, gc=False):
    entrant_id: str
    name: str
    playing: bool  # This is false for a screen.
    can_host: bool
    presence: Presence = "in"
    points: int = 0
    millis: int = 0  # summed over the rounds broken
    played: int = 0  # the latest round in which they were dealt a game
    match_id: int = 0  # of the match that holds their games, one after another
    first_round: int = 0  # they were not there for the rounds before it
    anonymous: bool = False
    too_late: bool = False  # They came when the race was over, and wait for the next.

    @property
    def is_new(self) -> bool:
        """Says whether they have yet to be part of this race, as after being away when it started."""
        return self.presence == "dormant" and not self.played

    @property
    def racing(self) -> bool:
        return self.playing and self.presence == "in"

    @property
    def in_standings(self) -> bool:
        return self.racing or self.presence == "left"

    def is_owed(self, round: int) -> bool:
        """Says whether they have a game coming in that round. It is dealt only once they are connected."""
        return self.played < round and self.first_round <= round and self.racing


class Heat(ContestGame, frozen=True):
    """One entrant plays one round. The game stays sealed, even once over, until the round ends."""

    _ending = ("ended",)

    race_id: str = ""
    entrant_id: str = ""
    sealed: bool = False
    millis: int | None = None  # from the round's start to the winning guess
    removed: bool = False  # by the host, so that its points do not count

    @property
    def over(self) -> bool:
        return self.number == self.games and not self.sealed

    @property
    def winner(self) -> None:
        return None

    def secret_and_salt(self, viewer: Viewer) -> tuple[str | None, str | None]:
        return (None, None) if self.sealed else super().secret_and_salt(viewer)

    def leave(self, seat: int) -> tuple[Self, Events]:
        return (self, ()) if self.game.outcome else self.forfeit(seat, "abandoned")

    def remove(self) -> tuple[Self, Events]:
        heat, events = self.leave(PERSON)
        return replace(heat, removed=True), (*events, "quit")

    def reveal(self, rounds: int) -> tuple[Self, Events]:
        """Ends the game with its round, in a race that now has this many."""
        heat, events = (self, ()) if self.game.outcome else self.forfeit(PERSON, "timeout")
        return replace(heat, sealed=False, games=rounds), (
            *events,
            "revealed" if self.sealed else "shortened",
        )

    def _end(self, game: Game) -> Self:
        return replace(self, game=game)


class Race(Contest, frozen=True):
    """Runs one contest after another. The secret and the salt are those of the latest round."""

    race_id: str
    rounds: int
    clock: int
    round: int = 0
    running: bool = False
    started: float = 0  # this round, by the wall clock
    opener: str | None = None
    opener_away: bool = False  # for the grace period, so that another stands in
    previous_id: str | None = None  # the room's race before this one
    locked: bool = False
    planned_rounds: int | None = None  # if the host has cut this race short

    @classmethod
    def open(cls, room: str, terms: Enter, random: Random) -> Self:
        return cls(new_id(random), RACE_ROUNDS, RACE_CLOCK, room=room, rules=PRESETS["classic"])._under(terms)

    @property
    def phase(self) -> RacePhase:
        if self.running:
            return "racing"
        if not self.round:
            return "gathering"
        return "between" if self.round < self.rounds else "over"

    @property
    def next_playable(self) -> int:
        """Returns the first round that someone who arrives now can play."""
        return self.round if self.running else self.round + 1

    def start(self, start: Start, random: Random, wall_time: float) -> Self:
        """Starts the next round, which after the last is the first of a new race."""
        if self.running:
            raise NotAllowed(f"round {self.round} is still being played")
        if start.round != self.round + 1:
            raise NotAllowed(f"the next round is {self.round + 1}, not {start.round}")
        race = self.following(random) if self.phase == "over" else self
        if race.round == 0:
            race = race._under(start)
        return replace(race.with_secret(random), round=race.round + 1, running=True, started=wall_time)

    def stop(self, last: bool) -> Self:
        """Ends the latest round and, if it is to be the last, the race."""
        race = replace(self, running=False)
        if last and race.round < race.rounds:
            race = replace(race, rounds=race.round, planned_rounds=race.rounds)
        return replace(race, locked=race.locked and race.phase != "over")

    def heat_for(self, entrant: Entrant, random: Random) -> Heat:
        return self._game(
            Heat,
            (COMPUTER_SEAT, Seat(entrant.name, anonymous=entrant.anonymous)),
            random,
            number=self.round,
            games=self.rounds,
            race_id=self.race_id,
            entrant_id=entrant.entrant_id,
            sealed=True,
        )

    def following(self, random: Random) -> Self:
        """Returns the room's next race, on the same terms and yet to start."""
        race = replace(self, race_id=new_id(random), previous_id=self.race_id, round=0)
        return replace(race, rounds=self.planned_rounds or self.rounds, planned_rounds=None)

    def _under(self, terms: Enter | Start) -> Self:
        check_race(terms.rounds, terms.clock)
        return replace(
            self,
            rules=terms.rules.resolve() if terms.rules else self.rules,
            rounds=terms.rounds or self.rounds,
            clock=self.clock if terms.clock is None else terms.clock,
        )
