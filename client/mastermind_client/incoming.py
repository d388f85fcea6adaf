"""Names what a seat can hear: a server's message, or that the connection is down."""

from msgspec import Struct

from mastermind_shared.protocol import ServerMessage


class Dropped(Struct, frozen=True):
    """The connection is down, and the link is trying again."""


Incoming = ServerMessage | Dropped
