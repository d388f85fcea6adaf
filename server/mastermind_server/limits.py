"""Limits on what one client can ask of the server."""

from msgspec import Struct

from mastermind_shared.errors import TooFast

MISSES_A_MINUTE = 20
MAX_HANDSHAKE_BYTES = 16 << 10
SPARE_SOCKETS = 200  # for handshakes, pages and refusals while the server is full
FLOOD = 1000  # refused messages in one second, after which the sender is not read for a second


class Limits(Struct, frozen=True):
    rate: int = 1000  # messages a second on one connection; 0 for no limit
    connections: int = 20_000
    handshake: float = 10  # seconds to finish one
    idle: float = 60  # seconds of silence for a connection that neither waits, plays nor watches
    ping: float = 9  # seconds between keepalive checks: the second silent one pings, the third drops
    closing: float = 2  # seconds to finish closing
    backlog: int = 256 << 10  # bytes queued for a slow reader


class Misses:
    """Slows the guessing of rooms and tokens. Counted by address, since connecting again is free."""

    def __init__(self) -> None:
        self._since = 0.0
        self._wrong: dict[str, set[str]] = {}

    def check(self, address: str, now: float) -> None:
        if now - self._since >= 60:
            self._since = now
            self._wrong.clear()
        if len(self._wrong.get(address, ())) >= MISSES_A_MINUTE:
            raise TooFast("too many wrong rooms or tokens from your address; try again in a minute")

    def count(self, address: str, wrong: str, now: float) -> None:
        self.check(address, now)
        self._wrong.setdefault(address, set()).add(wrong)


def make_room_for(connections: int) -> int:
    """Raise the open-file limit, and return how many of those connections fit under it."""
    try:
        import resource
    except ImportError:  # Windows has no such limit
        return connections
    spare = SPARE_SOCKETS + 32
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
