"""Counts what each connection and each address does in a period, and refuses what is too much."""

import math
from collections import Counter
from collections.abc import Hashable
from functools import partial

from .part import Context, Part


class Allowance(Part):
    """Gives each holder, such as a connection or an address, the same amount anew in every period."""

    def __init__(self, context: Context, amount: int, seconds: int) -> None:
        super().__init__(context)
        self.amount = amount
        self._seconds = seconds
        self._renews_at = -math.inf
        self._spent: Counter[Hashable] = Counter()

    def wait(self, holder: Hashable) -> float:
        """Returns the seconds until this holder can spend again, or 0 if it can now."""
        now = self._clock.time()
        if now >= self._renews_at:
            self._renews_at = now + self._seconds
            self._spent = Counter()
        return self._renews_at - now if self._spent[holder] >= self.amount else 0

    def spend(self, holder: Hashable, amount: int = 1) -> None:
        self._spent[holder] += amount
        self._batch.undo.append(partial(self._spent.subtract, {holder: amount}))

    def forget(self, holder: Hashable) -> None:
        self._spent.pop(holder, None)
