"""Builds a challenge's standings and its weeks, and remembers their shared parts while they are asked for."""

import datetime
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar, cast

from msgspec import Raw
from msgspec.structs import replace

from mastermind_shared.protocol import ChallengeLine, Standings, Week, WeekLine
from mastermind_shared.wire import encode

from ....model.challenge import Attempt, Challenge, monday_of
from ....storage.challenge_store import Counts
from ....storage.store import DamagedMatch
from ...part import Context, Part

LINES = 100
WEEK = datetime.timedelta(7)
REMEMBERED = 5  # seconds, after which a name that `mastermind-server remove` took out is gone here too

T = TypeVar("T")


class Leaders(NamedTuple):
    games: set[str]
    marks_only: Raw
    with_codes: Raw


def _place(points: int, counts: Counts) -> int | None:
    """Returns the place that these points have, which equal points share. No points have none."""
    return 1 + sum(count for more, count in counts.items() if more and more > points) if points else None


def _line(attempt: Attempt, counts: Counts, with_codes: bool) -> ChallengeLine:
    place, codes = _place(attempt.points, counts), attempt.codes if with_codes else None
    return ChallengeLine(attempt.name, attempt.points, attempt.status, attempt.marks, place, codes)


def _placed(line: WeekLine, counts: Counts) -> WeekLine:
    return replace(line, place=_place(line.points, counts))


class Scoreboard(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._challenges = context.store.challenges
        self._known: dict[Hashable, Any] = {}
        self._forgetting = False

    def players(self, challenge_id: str) -> int:
        return sum(self._counts(challenge_id).values())

    def standings(self, challenge: Challenge, name: str | None, unlocked: bool) -> Standings:
        """Returns them for an asker of this name. Codes go only to one who is `unlocked`, or once settled."""
        now, challenge_id = self._store.wall_time(), challenge.challenge_id
        shown = bool(challenge.secret) and (unlocked or now >= challenge.settles)
        counts, leaders = self._counts(challenge_id), self._leaders(challenge_id)
        match_id = name and self._challenges.attempt_of(challenge_id, name)
        own = self._attempts([match_id] if match_id else [])
        monday = challenge.date and monday_of(challenge.date)
        return Standings(
            challenge=challenge_id or None,
            rules=challenge.rules,
            open=now < challenge.closes,
            seconds_left=round(challenge.closes - now, 1) if now < challenge.closes else None,
            by=challenge.by,
            drawn=challenge.drawn,
            date=challenge.date,
            players=sum(counts.values()),
            finished=sum(counts.values()) - counts.get(None, 0),
            lines=cast(tuple[ChallengeLine, ...], leaders.with_codes if shown else leaders.marks_only),
            you=_line(own[0], counts, shown) if own else None,
            secret=challenge.secret if shown else None,
            week=self._week(challenge.room, monday, name) if monday else None,
            last_week=self._week(challenge.room, monday - WEEK, name) if monday else None,
        )

    def note_guess(self, attempt: Attempt) -> None:
        leaders = self._known.get(("leaders", attempt.challenge_id))
        if leaders and attempt.game_id in leaders.games:
            del self._known["leaders", attempt.challenge_id]

    def note_start_or_end(self, attempt: Attempt) -> None:
        self._known.pop(("counts", attempt.challenge_id), None)
        self._known.pop(("leaders", attempt.challenge_id), None)
        if attempt.date and attempt.over:
            self._known.pop((attempt.room, monday_of(attempt.date)), None)

    def _counts(self, challenge_id: str) -> Counts:
        return self._remembered(("counts", challenge_id), lambda: self._challenges.counts(challenge_id))

    def _leaders(self, challenge_id: str) -> Leaders:
        def build() -> Leaders:
            attempts, counts = (
                self._attempts(self._challenges.leaders(challenge_id, LINES)),
                self._counts(challenge_id),
            )
            lines = [_line(attempt, counts, with_codes=True) for attempt in attempts]
            marks_only = [replace(line, codes=None) for line in lines]
            return Leaders({each.game_id for each in attempts}, Raw(encode(marks_only)), Raw(encode(lines)))

        return self._remembered(("leaders", challenge_id), build)

    def _week(self, room: str, monday: datetime.date, name: str | None) -> Week:
        def build() -> tuple[Counts, Raw]:
            counts = self._challenges.week_counts(room, monday)
            leaders = self._challenges.week_leaders(room, monday, LINES)
            return counts, Raw(encode([_placed(line, counts) for line in leaders]))

        counts, lines = self._remembered((room, monday), build)
        own = self._challenges.week_of(room, monday, name) if name else None
        return Week(monday, cast(tuple[WeekLine, ...], lines), own and _placed(own, counts))

    def _attempts(self, match_ids: list[int]) -> list[Attempt]:
        """Loads these attempts. A damaged one is left out, so that it costs the others nothing."""
        found = []
        for match_id in match_ids:
            with suppress(DamagedMatch):
                found.append(cast(Attempt, self._store.load(match_id)))
        return found

    def _remembered(self, key: Hashable, build: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = build()
            self._batch.undo.append(self._known.clear)  # it may have been built from what is then undone
            if not self._forgetting:
                self._forgetting = True
                self._clock.call_at(self._clock.time() + REMEMBERED, self._forget)
        return cast(T, self._known[key])

    def _forget(self) -> None:
        self._known.clear()
        self._forgetting = False
