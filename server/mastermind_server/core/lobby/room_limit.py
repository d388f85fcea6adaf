"""Slows the guessing of rooms, and locks nobody out."""

from collections import defaultdict

from mastermind_shared.errors import TooFast

from ..clock import Clock
from ..peer import Peer

# Empty rooms tried in a minute. Connecting again is free, but a whole school can share one address.
EACH_CONNECTION = 20
EACH_ADDRESS = 600
WAIT = 3  # seconds that each further room costs


class RoomLimit:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since = clock.time()
        self._tried: defaultdict[Peer | str, set[str]] = defaultdict(set)
        self._asked: dict[Peer, tuple[str, float]] = {}

    def check(self, peer: Peer, room: str) -> None:
        """Raises `TooFast` past the allowance, for a right room too, or that would give it away."""
        now = self._turn_over()
        own, shared = self._tried.get(peer, ()), self._tried.get(peer.address, ())
        if room in shared or (len(own) < EACH_CONNECTION and len(shared) < EACH_ADDRESS):
            return
        if self._asked.get(peer, ("",))[0] != room:
            self._asked[peer] = room, now
        if now - self._asked[peer][1] < WAIT:
            raise TooFast(f"many empty rooms were tried from here; send this again in {WAIT} seconds")

    def count_empty(self, peer: Peer, room: str) -> None:
        self._tried[peer].add(room)
        self._tried[peer.address].add(room)

    def _turn_over(self) -> float:
        now = self._clock.time()
        if now - self._since >= 60:
            self._since = now
            self._tried.clear()
            self._asked.clear()
        return now
