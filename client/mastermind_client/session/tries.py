"""Finds the seats that this device holds at one code: its people's tries, and the seat that set it."""

import time
from typing import NamedTuple

from mastermind_shared import protocol as p
from mastermind_shared.text import fold

from ..plan import Plan
from ..storage.seats import Saved, SeatFile, challenge_seats

STILL_AT_IT = 3600  # seconds for which --daily returns to an unfinished game, even after midnight


class Code(NamedTuple):
    """Is a challenge or a daily code: how it was asked for, at which server, and what that server said."""

    plan: Plan
    url: str
    standings: p.Standings

    def has(self, saved: Saved) -> bool:
        """Says whether a seat is for this code."""
        if saved.plan.challenge:
            return saved.plan.challenge == self.standings.challenge
        return saved.date == self.standings.date and self._is_daily(saved)  # The server never answered it.

    def seats(self) -> list[SeatFile]:
        return [file for file in challenge_seats() if self.has(file.saved)]

    def seats_to_offer(self) -> list[SeatFile]:
        """Returns its seats, and any daily game from before midnight that is still being played."""
        files = challenge_seats()
        return [file for file in files if self.has(file.saved) or self._is_under_way(file.saved)]

    def token_before(self, file: SeatFile) -> str | None:
        """Returns the token of this device's latest other try, or else the one that set the code."""
        others = [each.saved for each in self.seats() if each.path != file.path]
        tries = [saved for saved in others if saved.terms]
        setters = [saved for saved in others if saved.plan.kind == "opener"]
        return next((saved.token for saved in tries + setters), None)

    def _is_under_way(self, saved: Saved) -> bool:
        is_recent = time.time() - saved.played < STILL_AT_IT
        return self._is_daily(saved) and saved.url == self.url and is_recent and not saved.out

    def _is_daily(self, saved: Saved) -> bool:
        same_room = fold(saved.plan.room) == fold(self.plan.room)
        is_for_today = not self.plan.challenge and not self.plan.date
        return saved.date is not None and is_for_today and same_room
