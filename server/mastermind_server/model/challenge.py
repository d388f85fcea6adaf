"""Defines a challenge, an attempt at it, and the calendar of the daily code.

These fields are what the store holds, so changing one needs a migration. Times are by the wall clock.
"""

import datetime
from collections.abc import Sequence
from random import Random
from typing import Self

from mastermind_shared.protocol import Viewer
from mastermind_shared.rules import Rules

from .contest import Contest, ContestGame
from .match import COMPUTER, COMPUTER_SEAT, PERSON, Events, Seat

HOUR = 3600
DAY = 24 * HOUR
LAST_HOUR = HOUR  # seconds from closing to being settled, in which a game under way still earns points
BEST_DAYS = 5  # that count towards a week


class Attempt(ContestGame, frozen=True):
    """One person tries a challenge. It keeps as a solo game does."""

    challenge_id: str = ""
    drawn: bool = False
    date: datetime.date | None = None
    settles: float = 0
    late: bool = False  # it ended after the challenge was settled

    @property
    def name(self) -> str:
        return self.seats[PERSON].name

    @property
    def points(self) -> int:
        return 0 if self.late else super().points

    def secret_and_salt(self, viewer: Viewer) -> tuple[str | None, str | None]:
        """Withholds both from someone who failed, or they could win under another name."""
        return super().secret_and_salt(viewer) if self.broken else (None, None)

    def is_computer(self, seat: int) -> bool:
        return seat == COMPUTER and self.drawn

    def leave(self, seat: int) -> tuple[Self, Events]:
        return self, ()


class Challenge(Contest, frozen=True):
    """Is open to anyone, once, until it closes. A daily code has a date, and no id until it is tried."""

    challenge_id: str
    closes: float
    by: str | None = None
    drawn: bool = True
    date: datetime.date | None = None
    settled: bool = False  # Anyone may have seen its secret. The store keeps this in a column of its own.

    @classmethod
    def daily(cls, room: str, rules: Rules, date: datetime.date) -> Self:
        """Returns a date's code before anyone has tried it. It closes at the next local midnight."""
        midnight = datetime.datetime.combine(date + datetime.timedelta(1), datetime.time())
        return cls("", midnight.timestamp(), date=date, room=room, rules=rules)

    @property
    def setter(self) -> str | None:
        return None if self.drawn else self.by

    @property
    def settles(self) -> float:
        return self.closes + LAST_HOUR

    def attempt_for(self, name: str, random: Random) -> Attempt:
        return self._game(
            Attempt,
            (Seat(self.setter) if self.setter else COMPUTER_SEAT, Seat(name)),
            random,
            challenge_id=self.challenge_id,
            drawn=self.drawn,
            date=self.date,
            settles=self.settles,
        )


def monday_of(date: datetime.date) -> datetime.date:
    return date - datetime.timedelta(date.weekday())


def week_points(days: Sequence[int | None]) -> int:
    """Returns the sum of the best days.

    >>> week_points([9, 8, None, 1, 7, 7, 6])
    37
    """
    return sum(sorted((points or 0 for points in days), reverse=True)[:BEST_DAYS])
