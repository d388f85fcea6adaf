"""Builds a challenge's standings and its weeks, and remembers their shared parts while they are asked for.

Marks can give a code away, since anyone can replay a program's guesses against them. So each line has two
forms: a whole one for those who may know the secret, and a covered one with only the number of guesses.
"""

import datetime
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar, cast

from msgspec import Raw
from msgspec.structs import replace

from mastermind_shared.protocol import ChallengeLine, Standings, Week, WeekLine
from mastermind_shared.text import fold
from mastermind_shared.wire import encode

from ....model.challenge import Attempt, Challenge, monday_of
from ....storage.challenge_store import Counts, Entry
from ....storage.store import DamagedMatch
from ...part import Context, Part
from .calendar import Calendar

LINES = 100
WEEK = datetime.timedelta(7)
REMEMBERED = 5  # seconds, after which what another command has changed in the store shows here too

T = TypeVar("T")


class Asker(NamedTuple):
    name: str = ""  # whose line is `you`
    own_game: str | None = None  # the attempt that their token holds
    knows_secret: bool = False


class EncodedLine(NamedTuple):
    whole: Raw
    covered: Raw


def _place(points: int, counts: Counts) -> int | None:
    """Returns the place that these points have, which equal points share. No points have none."""
    if not points:
        return None
    return 1 + sum(count for other, count in counts.items() if other and other > points)


def _placed(line: WeekLine, counts: Counts) -> WeekLine:
    return replace(line, place=_place(line.points, counts))


def _covered(line: ChallengeLine) -> ChallengeLine:
    return replace(line, marks=(), codes=None)


class Scoreboard(Part):
    def __init__(self, context: Context, calendar: Calendar) -> None:
        super().__init__(context)
        self.lines_read = 0  # from the store, ever
        self._challenges = context.store.challenges
        self._calendar = calendar
        self._known: dict[Hashable, Any] = {}
        self._forgetting = False

    def players(self, challenge_id: str) -> int:
        return sum(self._counts(challenge_id).values())

    def was_just_shown(self, challenge: Challenge) -> bool:
        return ("shown", challenge.challenge_id, challenge.room, challenge.date) in self._known

    def standings(self, challenge: Challenge, asker: Asker) -> Standings:
        self._remembered(("shown", challenge.challenge_id, challenge.room, challenge.date), lambda: True)
        seconds_open = self._calendar.seconds_open(challenge)
        settles_in = self._calendar.settle_if_due(challenge)
        shown = asker.knows_secret or not settles_in
        lines = [
            line.whole if shown or game == asker.own_game else line.covered
            for game, line in self._leaders(challenge).items()
        ]
        counts = self._counts(challenge.challenge_id)
        players = sum(counts.values())
        standings = Standings(
            challenge=challenge.challenge_id or None,
            rules=challenge.rules,
            open=seconds_open > 0,
            seconds_left=round(seconds_open, 1) if seconds_open else None,
            settles_in=round(settles_in, 1) if settles_in else None,
            by=challenge.by,
            drawn=challenge.drawn,
            date=challenge.date,
            players=players,
            finished=players - counts.get(None, 0),
            lines=cast(tuple[ChallengeLine, ...], lines),
            you=self._you(challenge, asker, shown),
        )
        if shown and challenge.secret:
            standings = replace(standings, secret=challenge.secret, salt=challenge.salt)
        if not challenge.date:
            return standings
        monday = monday_of(challenge.date)
        return replace(
            standings,
            week=self._week(challenge.room, monday, asker.name),
            last_week=self._week(challenge.room, monday - WEEK, asker.name),
        )

    def note_guess(self, attempt: Attempt) -> None:
        if attempt.game_id in self._known.get(("leaders", attempt.challenge_id), ()):
            del self._known["leaders", attempt.challenge_id]

    def note_start_or_end(self, attempt: Attempt) -> None:
        self._known.pop(("counts", attempt.challenge_id), None)
        self._known.pop(("leaders", attempt.challenge_id), None)
        if attempt.date and attempt.over:
            self._known.pop(("week", attempt.room, monday_of(attempt.date)), None)

    # Lines

    def _you(self, challenge: Challenge, asker: Asker, shown: bool) -> ChallengeLine | None:
        entry = self._challenges.entry_of(challenge.challenge_id, asker.name)
        attempt = entry and self._attempt(entry)
        if not (entry and attempt):
            return None
        line = self._line(challenge, entry, attempt)
        return line if shown or attempt.game_id == asker.own_game else _covered(line)

    def _leaders(self, challenge: Challenge) -> dict[str, EncodedLine]:
        """Returns the first lines in order, by the id of each one's game."""

        def build() -> dict[str, EncodedLine]:
            leaders = {}
            for entry in self._challenges.leaders(challenge.challenge_id, LINES):
                if attempt := self._attempt(entry):
                    line = self._line(challenge, entry, attempt)
                    leaders[attempt.game_id] = EncodedLine(Raw(encode(line)), Raw(encode(_covered(line))))
            self.lines_read += len(leaders)
            return leaders

        return self._remembered(("leaders", challenge.challenge_id), build)

    def _line(self, challenge: Challenge, entry: Entry, attempt: Attempt) -> ChallengeLine:
        return ChallengeLine(
            name=entry.name,
            points=attempt.points,
            status=attempt.status,
            guesses=len(attempt.game.rows),
            marks=attempt.marks,
            place=_place(attempt.points, self._counts(challenge.challenge_id)),
            codes=attempt.codes,
            after=self._name_of(challenge, entry.after) if entry.after else None,
        )

    def _name_of(self, challenge: Challenge, person: str) -> str | None:
        """Returns the name under which a person set or tried this code, unless it has been removed."""
        if challenge.setter and fold(challenge.setter) == person:
            return challenge.setter
        entry = self._challenges.entry_of(challenge.challenge_id, person)
        return entry.name if entry else None

    def _attempt(self, entry: Entry) -> Attempt | None:
        """Loads an attempt. A damaged one is left out, so that it costs the others nothing."""
        try:
            return cast(Attempt, self._store.load(entry.match_id))
        except DamagedMatch:
            return None

    def _week(self, room: str, monday: datetime.date, name: str) -> Week:
        def build() -> tuple[Counts, Raw]:
            counts = self._challenges.week_counts(room, monday)
            leaders = self._challenges.week_leaders(room, monday, LINES)
            self.lines_read += len(leaders)
            return counts, Raw(encode([_placed(line, counts) for line in leaders]))

        counts, lines = self._remembered(("week", room, monday), build)
        own = self._challenges.week_of(room, monday, name) if name else None
        return Week(monday, cast(tuple[WeekLine, ...], lines), own and _placed(own, counts))

    # Remembering

    def _counts(self, challenge_id: str) -> Counts:
        return self._remembered(("counts", challenge_id), lambda: self._challenges.counts(challenge_id))

    def _remembered(self, key: Hashable, build: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = build()
            self._batch.undo.append(self._known.clear)  # It may have been built from what is then undone.
            if not self._forgetting:
                self._forgetting = True
                self._clock.call_at(self._clock.time() + REMEMBERED, self._forget)
        return cast(T, self._known[key])

    def _forget(self) -> None:
        self._known.clear()
        self._forgetting = False
