"""Limits what one client can ask of the server."""

import sys

from msgspec import Struct

MAX_HANDSHAKE_BYTES = 16 << 10
SPARE_SOCKETS = 200  # for handshakes, pages and refusals while the server is full
TURN = 8  # frames from one connection in one tick of the loop
FLOOD = 1000  # pings, pongs, fragments and refused messages in a second; then it is not read for a second
WINDOWS_SOCKETS = 512  # all that Python's select() takes there; one more would end the loop


class Limits(Struct, frozen=True):
    rate: int = 1000  # messages a second on one connection; 0 for no limit
    connections: int = 20_000
    handshake: float = 10  # seconds to finish one
    idle: float = 60  # seconds of silence for a connection that neither waits, plays nor watches
    ping: float = 9  # seconds between keepalive checks: the second silent one pings, the third drops
    closing: float = 2  # seconds to finish closing
    backlog: int = 256 << 10  # bytes queued for a slow reader


def make_room_for(connections: int) -> int:
    """Raises the open-file limit, and returns how many of those connections fit under it."""
    spare = SPARE_SOCKETS + 32
    if sys.platform == "win32":
        return min(connections, WINDOWS_SOCKETS - spare)
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in connections + spare, hard, 10_240:  # the last is all that macOS may grant
        if soft == resource.RLIM_INFINITY or soft >= connections + spare:
            return connections
        if wanted > soft:
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            except (ValueError, OSError):
                continue
            soft = wanted
    return max(1, min(connections, soft - spare))
