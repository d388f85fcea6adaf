"""Gathers all that one commit decides, so that either all of it happens or none of it did."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from mastermind_shared.protocol import TAKEN_OVER, Message
from mastermind_shared.wire import encode

from ..storage.store import Store
from .peer import Peer

log = logging.getLogger("mastermind")

Action = Callable[[], object]
# A client's frame, or something that the server does on its own account.
Job = tuple[Peer, bytes] | Action


class Batch:
    """Whoever changes anything in memory adds its reverse to `undo`. Effects go in `afterwards`."""

    def __init__(self, store: Store, handle: Callable[[Peer, bytes], None]) -> None:
        self.retrying = False
        self._store = store
        self._handle = handle
        self._empty()

    def _empty(self) -> None:
        self.frames: defaultdict[Peer, list[bytes]] = defaultdict(list)
        self.log_lines: list[str] = []
        self.undo: list[Action] = [self._store.rollback]
        self.afterwards: list[Action] = []

    def run(self, jobs: list[Job]) -> Iterator[tuple[Job, Exception]]:
        """Yields the jobs that fail. If the whole fails, each is tried alone, so that only those do."""
        if not self._attempt(jobs):
            return
        self.retrying = True
        for job in jobs:
            if error := self._attempt([job]):
                yield job, error
        self.retrying = False

    def send(self, peer: Peer, message: Message) -> None:
        self.frames[peer].append(encode(message))

    def set(self, owner: object, name: str, value: object) -> None:
        self.undo.append(partial(setattr, owner, name, getattr(owner, name)))
        setattr(owner, name, value)

    def close_taken_over(self, peer: Peer) -> None:
        """Closes a connection whose seat another has taken."""
        self.set(peer, "place", None)
        self.set(peer, "taken_over", True)
        self.afterwards.append(partial(peer.close, TAKEN_OVER, "this seat was taken over"))

    def _attempt(self, jobs: list[Job]) -> Exception | None:
        try:
            for job in jobs:
                if isinstance(job, tuple):
                    self._handle(*job)
                else:
                    job()
            self._store.commit()
        except Exception as error:
            for action in reversed(self.undo):
                action()
            self._empty()
            return error
        self._deliver()
        return None

    def _deliver(self) -> None:
        frames = self.frames
        lines = self.log_lines
        afterwards = self.afterwards
        self._empty()
        if lines:
            log.info("%s", "\n".join(lines))  # one record, since each costs as much as a guess
        for peer, own in frames.items():
            peer.send(own)
        for action in afterwards:
            action()
