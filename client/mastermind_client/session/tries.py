"""Finds the seats that this device holds at one code: its people's tries, and the seat that set it."""

import datetime
from contextlib import suppress
from typing import NamedTuple

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p
from mastermind_shared.text import fold

from ..net.link import ask_once
from ..plan import Plan
from ..storage.seats import Saved, SeatFile, challenge_seats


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

    async def seats_to_offer(self) -> list[SeatFile]:
        """Returns its seats, and any game at the daily code from before midnight that can still score."""
        files = challenge_seats()
        return [file for file in files if self.has(file.saved) or await self._can_still_score(file.saved)]

    def token_before(self, file: SeatFile) -> str | None:
        """Returns the token of this device's latest other try, or else the one that set the code."""
        others = [each.saved for each in self.seats() if each.path != file.path]
        tries = [saved for saved in others if saved.terms]
        setters = [saved for saved in others if saved.plan.kind == "opener"]
        return next((saved.token for saved in tries + setters), None)

    async def _can_still_score(self, saved: Saved) -> bool:
        today = self.standings.date
        is_yesterdays = today is not None and saved.date == today - datetime.timedelta(days=1)
        if saved.out or saved.url != self.url or not (is_yesterdays and self._is_daily(saved)):
            return False
        with suppress(MastermindError):  # Only the server's clock can tell.
            yesterday = await ask_once(self.url, p.Results(saved.plan.challenge), p.Standings)
            return not yesterday.has_settled
        return False

    def _is_daily(self, saved: Saved) -> bool:
        same_room = fold(saved.plan.room) == fold(self.plan.room)
        is_for_today = not self.plan.challenge and not self.plan.date
        return saved.date is not None and is_for_today and same_room
