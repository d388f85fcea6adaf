"""Names what a seat can hear: a message, two that belong together, or that the connection is down."""

from msgspec import Struct

from mastermind_shared.protocol import ServerMessage, State


class Dropped(Struct, frozen=True):
    """The connection is down, and the link is trying again."""


class Twins(Struct, frozen=True):
    """Holds both games of a match that is head to head.

    The server sends them one after the other. They are heard together, so that nobody acts on half the news.
    """

    first: State
    second: State


Incoming = ServerMessage | Twins | Dropped
