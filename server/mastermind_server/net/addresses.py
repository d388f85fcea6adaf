"""Opens the listening socket, and finds the addresses at which others can reach it."""

import asyncio
import errno
import logging
import socket
from contextlib import suppress
from typing import Any

from mastermind_shared.address import host_port, is_loopback, short_address
from mastermind_shared.errors import MastermindError

log = logging.getLogger("mastermind")

WILDCARDS = ("0.0.0.0", "::")
LOOK_EVERY = 3  # seconds


class _ListeningSocket(socket.socket):
    def accept(self) -> tuple[socket.socket, Any]:
        """Accepts quietly.

        On Windows it can fail because the caller hung up, and asyncio would print that.
        """
        try:
            return super().accept()
        except OSError as error:
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from error
            raise


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        sock = socket.create_server((host.strip("[]"), port), family=family, dualstack_ipv6=host == "::")
        return _ListeningSocket(family, socket.SOCK_STREAM, fileno=sock.detach())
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
    """Returns the addresses to give to others, the likeliest first."""
    if bound not in WILDCARDS:
        return [bound]
    import ifaddr

    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # sends nothing: it only asks which address has the default route
        own.insert(0, probe.getsockname()[0])
    return [address for address in dict.fromkeys(own) if not is_loopback(address)] or ["127.0.0.1"]


def url(host: str, port: int) -> str:
    return f"ws://{host_port(host, port)}/ws"


class Addresses:
    """Knows where others can reach the server now. A laptop's addresses change with its Wi-Fi."""

    def __init__(self, bound: str, port: int, public_url: str | None) -> None:
        self.hosts = reachable_at(bound)
        self.port = port
        self.public_url = public_url
        self._bound = bound
        self._changed = asyncio.Event()

    def urls(self) -> list[str]:
        return [self.public_url] if self.public_url else [url(host, self.port) for host in self.hosts]

    async def change_from(self, hosts: list[str]) -> None:
        while self.hosts == hosts:
            await self._changed.wait()

    async def follow(self) -> None:
        while self._bound in WILDCARDS:
            await asyncio.sleep(LOOK_EVERY)
            before = self.hosts, self.urls()[0]
            with suppress(OSError):
                self.hosts = await asyncio.to_thread(
                    reachable_at, self._bound
                )  # the system may be slow to say
            if self.hosts != before[0]:
                self._changed.set()
                self._changed.clear()
            if self.urls()[0] != before[1]:
                log.info("the network changed; players now use --server %s", short_address(self.urls()[0]))
