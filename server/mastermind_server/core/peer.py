"""A connection as the core sees it, and the places that one can be in."""

from msgspec import Struct

from mastermind_shared.protocol import OpenSeat


class Waiter(Struct, frozen=True, eq=False):
    peer: "Peer"
    wish: OpenSeat
    room: str
    token: str
    movable: bool  # follows a redirect
    arrival: int


class AtTable(Struct, frozen=True, gc=False):
    table: int
    seat: int | None  # None for a spectator


class InRace(Struct, frozen=True, gc=False):
    race: int
    member: int


Place = Waiter | AtTable | InRace


class Peer:
    """The transport supplies `send` and `close`, and neither may block or raise."""

    __slots__ = ("address", "dismissed", "place")

    def __init__(self, address: str) -> None:
        self.address = address
        self.place: Place | None = None
        self.dismissed = False

    def send(self, frames: list[bytes]) -> None:
        raise NotImplementedError

    def close(self, code: int, reason: str) -> None:
        raise NotImplementedError
