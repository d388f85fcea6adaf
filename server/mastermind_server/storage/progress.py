"""Breaks the silence of a long job on the store, and says nothing during a short one."""

import sys
import time

EVERY = 2  # seconds


class Progress:
    def __init__(self, doing: str) -> None:
        self._doing = doing
        self._begun = self._said = time.monotonic()

    def tick(self, done: str = "") -> None:
        now = time.monotonic()
        if now - self._said >= EVERY:
            self._said = now
            print(
                f"{self._doing}: {done or f'{now - self._begun:.0f} s so far'}...",
                file=sys.stderr,
                flush=True,
            )
