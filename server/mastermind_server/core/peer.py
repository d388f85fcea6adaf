"""Defines a connection as the core sees it, and the places that one can be in."""

from msgspec import Struct

from mastermind_shared.protocol import OpenSeat

from ..model.match import Seat


class Waiter(Struct, frozen=True, eq=False):
    peer: "Peer"
    seat: Seat
    wish: OpenSeat
    room: str
    token: str
    movable: bool  # follows a redirect
    arrival: int


class AtTable(Struct, frozen=True, gc=False):
    table: int
    seat: int | None  # None for a spectator
    follows: int | None = None  # A spectator of only one of two games at once follows the seat that sets it.


class InRace(Struct, frozen=True, gc=False):
    race: int
    member: int


class Peer:
    """The transport supplies `send` and `close`, and neither may block or raise."""

    __slots__ = ("address", "entry", "place", "taken_over")

    def __init__(self, address: str) -> None:
        self.address = address
        self.place: Waiter | AtTable | None = None
        self.entry: InRace | None = None  # a racer is also at a table while they have a game
        self.taken_over = False

    def send(self, frames: list[bytes]) -> None:
        raise NotImplementedError

    def close(self, code: int, reason: str) -> None:
        raise NotImplementedError
