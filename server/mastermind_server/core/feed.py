"""Lets the core wake whoever publishes this server's public games."""

from typing import Protocol


class Feed(Protocol):
    def event_posted(self) -> None:
        """Says that there is more in the store's outbox."""

    def seats_changed(self) -> None:
        """Says that someone has joined or left the public queue."""
