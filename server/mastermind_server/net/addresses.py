"""The listening socket, and the addresses at which others can reach it."""

import errno
import socket
from contextlib import suppress

from mastermind_shared.address import is_loopback
from mastermind_shared.errors import MastermindError

WILDCARDS = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host.strip("[]"), port), family=family, dualstack_ipv6=host == "::")
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise MastermindError(
                f"port {port} is already in use; stop what uses it, or choose another with --port"
                " or MASTERMIND_PORT"
            ) from None
        raise MastermindError(
            f"cannot listen on {host} port {port} ({error}); check --host and --port"
        ) from None


def reachable_at(bound: str) -> list[str]:
    """The addresses to give to others, the likeliest first."""
    if bound not in WILDCARDS:
        return [bound]
    import ifaddr

    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # sends nothing: it only asks which address has the default route
        own.insert(0, probe.getsockname()[0])
    return [address for address in dict.fromkeys(own) if not is_loopback(address)] or ["127.0.0.1"]
