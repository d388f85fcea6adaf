"""Slowing the guessing of rooms and tokens."""

from mastermind_shared.errors import TooFast

MISSES_A_MINUTE = 20


class Misses:
    """Counted by address, since connecting again is free."""

    def __init__(self) -> None:
        self._since = 0.0
        self._wrong: dict[str, set[str]] = {}

    def check(self, address: str, now: float) -> None:
        if now - self._since >= 60:
            self._since = now
            self._wrong.clear()
        if len(self._wrong.get(address, ())) >= MISSES_A_MINUTE:
            raise TooFast("too many wrong rooms or tokens from your address; try again in a minute")

    def count(self, address: str, wrong: str, now: float) -> None:
        self.check(address, now)
        self._wrong.setdefault(address, set()).add(wrong)
