"""Everything that one commit decides: either all of it happens, or none of it did."""

import logging
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from mastermind_shared.protocol import TAKEN_OVER, Message
from mastermind_shared.wire import encode

from .peer import AtTable, Peer, Waiter

log = logging.getLogger("mastermind")


class Batch:
    def __init__(self) -> None:
        self._empty()

    def _empty(self) -> None:
        self.frames: defaultdict[Peer, list[bytes]] = defaultdict(list)
        self.news: list[str] = []  # for the log
        self.undo: list[Callable[[], object]] = []
        self.afterwards: list[Callable[[], object]] = []

    def send(self, peer: Peer, message: Message) -> None:
        self.frames[peer].append(encode(message))

    def place(self, peer: Peer, place: Waiter | AtTable | None) -> None:
        self.undo.append(partial(setattr, peer, "place", peer.place))
        peer.place = place

    def dismiss(self, peer: Peer) -> None:
        """Close a connection whose seat another has taken."""
        self.place(peer, None)
        peer.dismissed = True
        self.undo.append(partial(setattr, peer, "dismissed", False))
        self.afterwards.append(partial(peer.close, TAKEN_OVER, "this seat was taken over"))

    def deliver(self) -> None:
        frames, news, afterwards = self.frames, self.news, self.afterwards
        self._empty()
        if news:
            log.info("%s", "\n".join(news))  # one record, since each costs as much as a guess
        for peer, own in frames.items():
            peer.send(own)
        for action in afterwards:
            action()

    def discard(self) -> None:
        for action in reversed(self.undo):
            action()
        self._empty()
