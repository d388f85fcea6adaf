"""Tracks whether the store is whole and can be written."""

import logging
import math

from ..storage.store import Store, WriteError
from .clock import Clock

log = logging.getLogger("mastermind")

RECOVERY = 5  # seconds after a failed write in which nobody forfeits: time to send the move again
FOLD_EVERY = 30  # seconds for which the store's main file can lack moves that are in its log


class Health:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._writable = self._whole = True
        self._store = store
        self._clock = clock
        self._failed_at = -math.inf
        self._reported = False
        self._fold_due = clock.time() + FOLD_EVERY

    @property
    def ok(self) -> bool:
        return self._writable and self._whole

    @property
    def recovering(self) -> bool:
        return self._clock.time() - self._failed_at <= RECOVERY

    def failed(self, error: Exception) -> None:
        now = self._clock.time()
        if now - self._failed_at > 60:
            log.error("the store failed (%s); moves are refused until it works again", error)
            self._reported = True
        self._writable = False
        self._failed_at = now

    def damaged(self, error: Exception) -> None:
        """Notes damage to the file itself, which nothing but a restore will mend."""
        if self._whole:
            log.error("the store is damaged (%s); stop the server, and use mastermind-server restore", error)
        self._whole = False

    def check(self) -> None:
        """Notices a store that has gone, or that works again, without waiting for a move."""
        if self._store.damage:
            self.damaged(self._store.damage)
        in_place = self._store.look_for_files()
        # A file that has been moved away is made whole at once, as it may never meet its log again.
        if self._clock.time() >= self._fold_due or not in_place:
            self._fold_due = self._clock.time() + FOLD_EVERY
            self._store.fold_log()
        if in_place and self._writable:
            return
        try:
            self._store.try_a_write()
        except WriteError as error:
            self.failed(error)
            return
        if self._reported:
            log.info("the store works again")
        self._writable = True
        self._reported = False
