"""Everything that one commit decides: either all of it happens, or none of it did."""

from collections.abc import Callable
from functools import partial

from mastermind_shared.protocol import TAKEN_OVER, Message
from mastermind_shared.wire import encode

from .peer import AtTable, Peer, Waiter


class Batch:
    def __init__(self) -> None:
        self.frames: list[tuple[Peer, bytes]] = []
        self.undo: list[Callable[[], object]] = []
        self.afterwards: list[Callable[[], object]] = []

    def send(self, peer: Peer, message: Message) -> None:
        self.frames.append((peer, encode(message)))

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
        frames, afterwards = self.frames, self.afterwards
        self.frames, self.undo, self.afterwards = [], [], []
        for peer, frame in frames:
            peer.send(frame)
        for action in afterwards:
            action()

    def discard(self) -> None:
        for action in reversed(self.undo):
            action()
        self.frames, self.undo, self.afterwards = [], [], []
