"""A race, as immutable values: its terms and round, each entrant, and each entrant's game.

These fields are what the store holds, so changing one needs a migration.
"""

from random import Random
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from mastermind_shared.codes import random_code
from mastermind_shared.errors import NotAllowed
from mastermind_shared.game import Game
from mastermind_shared.protocol import Enter, RacePhase, Start, Viewer
from mastermind_shared.rules import PRESETS, RACE_CLOCK, RACE_ROUNDS, Rules, check_race

from .match import PERSON, Events, Seat, Solo, new_id


class Entrant(Struct, frozen=True, omit_defaults=True, gc=False):
    entrant_id: str
    name: str
    playing: bool  # a screen is not
    can_host: bool
    presence: Literal["in", "left", "removed"] = "in"
    points: int = 0
    millis: int = 0  # summed over the rounds broken
    played: int = 0  # the latest round in which they had a game
    match_id: int = 0  # of that game

    @property
    def racing(self) -> bool:
        return self.playing and self.presence == "in"

    @property
    def ranked(self) -> bool:
        return self.racing or (self.presence == "left" and self.played > 0)

    def afresh(self) -> Self:
        return replace(self, points=0, millis=0, played=0, match_id=0)


class Heat(Solo, frozen=True):
    """One entrant's game in one round. It stays sealed, even once over, until the round ends."""

    _ending = ("ended",)

    race_id: str = ""
    entrant_id: str = ""
    sealed: bool = False
    millis: int | None = None  # from the round's start to the winning guess

    @property
    def over(self) -> bool:
        return self.number == self.games and not self.sealed

    @property
    def winner(self) -> None:
        return None

    @property
    def race_points(self) -> int:
        game = self.game
        return game.rules.turns + 1 - len(game.rows) if game.outcome == "broken" else 0

    def secret_and_salt(self, viewer: Viewer) -> tuple[str | None, str | None]:
        return (None, None) if self.sealed else super().secret_and_salt(viewer)

    def unseal(self) -> tuple[Self, Events]:
        heat, events = (self, ()) if self.game.outcome else self.forfeit(PERSON, "timeout")
        return replace(heat, sealed=False), (*events, "revealed")

    def _ready(self, seat: int, random: Random) -> tuple[Self, Events]:
        raise NotAllowed("in a race, the host starts each round")

    def _end(self, game: Game) -> Self:
        return replace(self, game=game)


class Race(Struct, frozen=True, omit_defaults=True):
    race_id: str
    room: str
    rules: Rules
    rounds: int
    clock: int
    round: int = 0
    running: bool = False
    secret: str = ""
    salt: str = ""
    started: float = 0  # this round, by the wall clock
    opener: str | None = None
    opener_away: bool = False  # for the grace period, so that another stands in
    previous_id: str | None = None  # the room's race before this one

    @classmethod
    def open(cls, room: str, terms: Enter, random: Random) -> Self:
        return cls(new_id(random), room, PRESETS["classic"], RACE_ROUNDS, RACE_CLOCK)._under(terms)

    @property
    def phase(self) -> RacePhase:
        if self.running:
            return "racing"
        return "gathering" if not self.round else "between" if self.round < self.rounds else "over"

    def start(self, start: Start, random: Random, wall_time: float) -> Self:
        """The next round, which after the last is the first of a new race."""
        if self.running:
            raise NotAllowed(f"round {self.round} is still being played")
        if start.round != self.round + 1:
            raise NotAllowed(f"the next round is {self.round + 1}, not {start.round}")
        race = self
        if race.phase == "over":
            race = replace(race, race_id=new_id(random), previous_id=race.race_id, round=0)
        if race.round == 0:
            race = race._under(start)
        secret, salt = random_code(race.rules, random), random.randbytes(16).hex()
        return replace(race, round=race.round + 1, running=True, secret=secret, salt=salt, started=wall_time)

    def heat_for(self, entrant: Entrant, random: Random) -> Heat:
        return Heat(
            (Seat("Computer"), Seat(entrant.name)),
            Game(self.rules, self.secret),
            new_id(random),
            self.salt,
            number=self.round,
            games=self.rounds,
            room=self.room,
            race_id=self.race_id,
            entrant_id=entrant.entrant_id,
            sealed=True,
        )

    def _under(self, terms: Enter | Start) -> Self:
        check_race(terms.rounds, terms.clock)
        return replace(
            self,
            rules=terms.rules.resolve() if terms.rules else self.rules,
            rounds=terms.rounds or self.rounds,
            clock=self.clock if terms.clock is None else terms.clock,
        )
