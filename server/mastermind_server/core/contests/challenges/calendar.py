"""Decides what the wall clock means for challenges, although that clock and its zone can move.

Only one thing cannot be taken back, which is showing a secret. So a challenge is marked as settled in the
store before its secret is shown, and from then on no clock has a say. Everything else follows the clock.
"""

import datetime

from ....model.challenge import DAY, Challenge
from ...part import Context, Part

EARLIEST = datetime.date(1970, 1, 3)  # before which some systems cannot tell the time of a midnight
# A challenge that seems to be this far past settling, and is not settled, hints at a clock that is wrong.
LONG_OVERDUE = 7 * DAY
STEADY = 60  # seconds for which the clock must then have run with no leap


class Calendar(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._challenges = context.store.challenges
        self._offset = self._store.wall_time() - self._clock.time()
        self._leapt_at = self._clock.time()  # Starting counts as a leap.

    def today(self, room: str) -> datetime.date:
        """Returns the date of the room's open code, which is past the clock's if that one has closed."""
        date = max(EARLIEST, datetime.date.fromtimestamp(self._store.wall_time()))
        while (code := self._challenges.daily(room, date)) and not self.seconds_open(code):
            date += datetime.timedelta(days=1)
        return date

    def seconds_open(self, challenge: Challenge) -> float:
        """Returns how long it still takes new attempts."""
        if challenge.settled:
            return 0
        return max(0, challenge.closes - self._store.wall_time())

    def settle_if_due(self, challenge: Challenge) -> float:
        """Returns the seconds until it settles, or 0 once it has."""
        if challenge.settled:
            return 0
        overdue = self._store.wall_time() - challenge.settles
        if overdue < 0:
            return -overdue
        if overdue > LONG_OVERDUE and (wait := STEADY - self._seconds_steady()) > 0:
            return wait
        self._challenges.settle(challenge.challenge_id)
        return 0

    def _seconds_steady(self) -> float:
        now = self._clock.time()
        offset = self._store.wall_time() - now
        if abs(offset - self._offset) > DAY:
            self._leapt_at = now
        self._offset = offset
        return now - self._leapt_at
