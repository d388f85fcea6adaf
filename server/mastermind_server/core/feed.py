"""What the core tells whoever publishes this server's public games."""

from typing import Protocol


class Feed(Protocol):
    def event_posted(self) -> None:
        """There is more in the store's outbox."""

    def seats_changed(self) -> None:
        """Someone has joined or left the public queue."""
