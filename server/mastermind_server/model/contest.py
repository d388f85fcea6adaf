"""Defines a contest: one secret that many people try, each in a game of their own, for points.

A round of a race is one, and so is a challenge. These fields are what the store holds, so changing one
needs a migration.
"""

from random import Random
from typing import Any, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from mastermind_shared.codes import random_code
from mastermind_shared.errors import NotAllowed
from mastermind_shared.game import Game, contest_points
from mastermind_shared.protocol import EntrantStatus
from mastermind_shared.rules import Rules

from .match import Events, Seat, Solo, new_id, new_salt


class ContestGame(Solo, frozen=True):
    """One entrant tries a contest's secret. Nobody else sees the game, except through the standings."""

    watchable = False

    @property
    def points(self) -> int:
        return contest_points(self.game.rules, self.game.rows)

    @property
    def broken(self) -> bool:
        return self.game.outcome == "broken"

    @property
    def status(self) -> EntrantStatus:
        if self.game.outcome is None:
            return "guessing"
        return "broken" if self.broken else "out"

    @property
    def marks(self) -> tuple[tuple[int, int], ...]:
        return tuple([(row.exact, row.misplaced) for row in self.game.rows])

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple([row.code for row in self.game.rows])

    def ready(self, seat: int, random: Random) -> tuple[Self, Events]:
        raise NotAllowed("everyone gets one try at this code")


G = TypeVar("G", bound=ContestGame)


class Contest(Struct, frozen=True, omit_defaults=True, kw_only=True):
    room: str
    rules: Rules
    secret: str = ""
    salt: str = ""

    def with_secret(self, random: Random, chosen: str | None = None) -> Self:
        """Returns the contest with a new salt, and with the chosen secret or else a random one."""
        return replace(self, secret=chosen or random_code(self.rules, random), salt=new_salt(random))

    def _game(self, kind: type[G], seats: tuple[Seat, Seat], random: Random, **more: Any) -> G:
        game = Game(self.rules, self.secret)
        return kind(seats, game, new_id(random), self.salt, room=self.room, **more)
