"""Tells the core the time. The clock is passed in, so that a test can bring its own."""

from collections.abc import Callable
from typing import Protocol

BEAT = 0.25  # seconds


class Timer(Protocol):
    def cancel(self) -> object: ...


class Clock(Protocol):
    """Offers the part of an event loop that the core needs."""

    def time(self) -> float: ...

    def call_soon(self, callback: Callable[[], object], /) -> object: ...

    def call_at(self, when: float, callback: Callable[[], object], /) -> Timer: ...


class AwakeClock:
    """Stands still while the process does, as when a laptop sleeps, so that nobody is charged that time."""

    def __init__(self, loop: Clock) -> None:
        self.loop = loop
        self.call_soon = loop.call_soon
        self.asleep = 0.0  # in all
        self._seen = loop.time()
        self._beat: Timer

    def start(self, on_beat: Callable[[], object]) -> None:
        """Starts the beat. A running process is seen on each one, so a longer gap means that it slept."""
        self._beat = self.call_at(self.time() + BEAT, lambda: self.start(on_beat))
        on_beat()

    def stop(self) -> None:
        self._beat.cancel()

    def time(self) -> float:
        now = self.loop.time()
        if now - self._seen > 2 * BEAT:
            self.asleep += now - self._seen
        self._seen = now
        return now - self.asleep

    def call_at(self, when: float, callback: Callable[[], object], /) -> Timer:
        return _Alarm(self, when, callback)


class _Alarm:
    __slots__ = ("_callback", "_clock", "_timer", "_when")

    def __init__(self, clock: AwakeClock, when: float, callback: Callable[[], object]) -> None:
        self._clock = clock
        self._when = when
        self._callback = callback
        self._set()

    def cancel(self) -> None:
        self._timer.cancel()

    def _set(self) -> None:
        self._timer = self._clock.loop.call_at(self._when + self._clock.asleep, self._ring)

    def _ring(self) -> None:
        if self._when - self._clock.time() > 0.05:  # a loop's timers are only so exact
            self._set()
        else:
            self._callback()
