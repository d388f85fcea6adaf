"""Holds the flow's notes for as long as each should stay beside the board."""

import time
from collections.abc import Sequence

from ...events import ConnectionChanged, Event, GameEnded
from ...session.ui import Lasting

A_MOMENT = 6  # seconds
MOST = 3  # notes that wait for a move


class Notes:
    def __init__(self) -> None:
        self.until_a_move: list[str] = []
        self._old: list[str] = []  # those of them that came before the latest message
        self._until_news = ""
        self._for_a_moment = ""
        self._moment_ends = 0.0

    @property
    def current(self) -> list[str]:
        passing = self._for_a_moment if time.monotonic() < self._moment_ends else ""
        return [self._until_news, *self.until_a_move, passing]

    def add(self, text: str, lasts: Lasting) -> None:
        if lasts == "until news":
            self._until_news = text
        elif lasts == "a moment":
            self._for_a_moment = text
            self._moment_ends = time.monotonic() + A_MOMENT
        else:
            others = [note for note in self.until_a_move if note != text]
            self.until_a_move = [*others, text][-MOST:]

    def take_in(self, news: Sequence[Event]) -> None:
        if any(event != ConnectionChanged(up=False) for event in news):
            self._until_news = ""
        if GameEnded() in news:  # A setter or a spectator has made no move that would clear them.
            self.until_a_move = [note for note in self.until_a_move if note not in self._old]
            self._for_a_moment = ""
        self._old = list(self.until_a_move)

    def moved(self) -> None:
        self.until_a_move = []
        self._for_a_moment = ""
